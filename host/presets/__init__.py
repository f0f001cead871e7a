"""Built-in design, sweep and coefficient files."""
