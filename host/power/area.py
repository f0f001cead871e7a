"""A core's size on an FPGA."""

from dataclasses import dataclass


@dataclass(frozen=True, kw_only=True)
class Area:
    luts: int  # Those used as RAM, shift register or carry included.
    ffs: int
    dsps: int
    brams: float
