"""Hashing to BLS12-381, and its compressed points."""
