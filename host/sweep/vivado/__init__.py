"""A sweep whose area, timing and power come from Vivado."""
