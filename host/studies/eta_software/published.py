"""The cycles that Aranha, López and Hankerson give for SSSE3 on a 45 nm Intel Core."""

SOURCE = "Aranha, López and Hankerson, with SSSE3 on an 8-core 45 nm Intel Core"
# They give none for an inverse.
OPERATION_CYCLES = {"multiply": 3785, "square": 108, "root": 140}
# By threads. Their figures for 16 and 32 are left out, since that machine had eight cores.
PAIRING_CYCLES = {1: 17_400_000, 2: 9_340_000, 4: 5_080_000, 8: 3_020_000}
