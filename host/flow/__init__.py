"""Builds and their cache: the tools, the generated C, and the simulated core and SoC."""
