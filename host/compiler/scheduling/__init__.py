"""Gives each operation of a routine its cycle, its unit and its register."""
