"""Figures from Liu and Baas, Parallel AES Encryption Engines for Many-Core Processor Arrays."""

from typing import NamedTuple


class Figures(NamedTuple):
    """What the paper gives for one copy of a mapping. It has the energy of only two as a number."""

    cores: int
    cycles_per_byte: float
    nj_per_bit: float | None  # At 1.3 V.


# Table 2: cycles per byte, then the cores with online and with offline key expansion.
_TABLE_2 = {
    "small": (167.375, 8, 6),
    "one-task-one-processor": (223.875, 9, 7),
    "parallel-mixcolumns": (136.25, 15, 12),
    "parallel-subbytes-mixcolumns": (84.375, 18, 15),
    "loop-unrolled-three-times": (68.625, 23, 15),
    "loop-unrolled-nine-times": (16.625, 50, 30),
    "no-merge-parallelism": (9.5, 59, 39),
    "full-parallelism": (4.375, 137, 107),
}
# Table 5, and section 6.2's 4.52 W at 2.21 Gbit/s. The paper gives the others only in a chart.
_NJ_PER_BIT = {
    ("no-merge-parallelism", "offline"): 1.55,
    ("full-parallelism", "offline"): 4.52 / 2.21,
}

PUBLISHED = {
    (mapping, expansion): Figures(cores, cycles_per_byte, _NJ_PER_BIT.get((mapping, expansion)))
    for mapping, (cycles_per_byte, online, offline) in _TABLE_2.items()
    for expansion, cores in (("online", online), ("offline", offline))
}
