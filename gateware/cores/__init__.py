"""Complete cores: an engine behind its bus front end."""
