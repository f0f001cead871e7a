"""A sweep that is measured on a board."""
