"""Tables and charts of sweep results."""
