"""A core with the pins of a standard bus, for use outside LiteX."""
