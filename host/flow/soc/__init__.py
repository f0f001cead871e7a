"""Builds of a whole SoC: its firmware, its simulator and its bitstream."""
