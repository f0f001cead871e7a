"""What sweeps measure, each kind behind the interface of `sweep.subject`."""
