"""What the tools need to know of a board and of its FPGA."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

from litepair.gateware.engine.spec import EngineSpec
from litepair.gateware.soc import LitePairSoC, SocOptions


@dataclass(frozen=True)
class Chip:
    """An FPGA's family and capacity. `brams` counts 36 kbit blocks on Artix-7, 18 kbit on ECP5."""

    target: str
    idcode: int  # What it answers over JTAG.
    luts: int
    ffs: int
    dsps: int
    brams: int


CHIPS = {
    "XC7A35T": Chip("artix7", 0x0362D093, 20_800, 41_600, 90, 50),
    "XC7A100T": Chip("artix7", 0x03631093, 63_400, 126_800, 240, 135),
    "LFE5U-12F": Chip("ecp5", 0x21111043, 24_288, 24_288, 28, 56),  # As nextpnr counts it.
    "LFE5U-25F": Chip("ecp5", 0x41111043, 24_288, 24_288, 28, 56),
    "LFE5U-45F": Chip("ecp5", 0x41112043, 43_848, 43_848, 72, 108),
    "LFE5U-85F": Chip("ecp5", 0x41113043, 83_640, 83_640, 156, 208),
    "LFE5UM5G-85F": Chip("ecp5", 0x81113043, 83_640, 83_640, 156, 208),
}


@dataclass(frozen=True, kw_only=True)
class Board:
    """A board that the tools can build for. `make_soc` takes the engines, options and chip name."""

    name: str  # Also openFPGALoader's name for it.
    # The default design for each of the `CHIPS` that it is sold with. The first is the default.
    designs: Mapping[str, str]
    make_soc: Callable[[Sequence[EngineSpec], SocOptions, str], LitePairSoC]
    # By firmware port: the default design's profile, where its whole firmware would not fit.
    profiles: Mapping[str, str] = field(default_factory=dict)
    # By chip: the clock of the default design's engines, which is near what they reach there.
    engine_clocks_hz: Mapping[str, int] = field(default_factory=dict)
    dram_clock_hz: int | None = None  # The system clock for its DRAM, if it has any.
    lowest_dram_clock_hz: int = 0
    bootloader_bytes: int = 0  # The start of its flash, if a bootloader may be there.
