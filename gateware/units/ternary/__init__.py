"""The units of a GF(3^m) engine."""
