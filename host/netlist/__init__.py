"""Mapped netlists: their area, their clock limit, and an interpreter that counts toggles."""
