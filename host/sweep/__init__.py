"""Design-space sweeps and their result files."""
