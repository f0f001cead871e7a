"""Aranha, López and Hankerson's parallel eta_T pairing over GF(2^1223), in C for the host."""
