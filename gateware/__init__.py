"""Migen descriptions of the engines, their bus front end and the SoC."""
