"""The units of an engine whose digits are 133-bit limbs."""
