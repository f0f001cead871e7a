"""Point multiplications that hide their scalar from a power meter."""
