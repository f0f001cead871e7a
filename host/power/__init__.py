"""Switching activity of a mapped netlist, and the energy it implies."""
