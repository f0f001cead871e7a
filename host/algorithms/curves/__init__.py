"""Points of elliptic curves: their sums, their multiples and their checks."""
