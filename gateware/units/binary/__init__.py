"""The units of a GF(2^m) engine."""
