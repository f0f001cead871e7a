"""What a board means for a search: its chip's capacity, and the clocks that its PLL can make."""

from collections.abc import Sequence

from litepair.host.board.choices import Hardware
from litepair.host.design import Design
from litepair.host.power.energy import RESOURCES, Coefficients

CLOCKS_MHZ = range(10, 201, 5)


def for_chip(prices: Coefficients, hardware: Hardware) -> Coefficients:
    """Return the coefficients with the board's part. Static power stays that of their own part."""
    if prices.part == hardware.chip_name:
        return prices
    capacity = {key: getattr(hardware.chip, key) for key in RESOURCES}
    conditions = ", ".join(filter(None, (prices.static_conditions, f"of the {prices.part}")))
    changes = {
        "part": hardware.chip_name,
        "capacity": capacity,
        "static_conditions": conditions[:100],
    }
    return prices.model_validate(prices.model_dump() | changes)


def possible_clocks(hardware: Hardware, design: Design, clocks_mhz: Sequence[float]) -> list[float]:
    """Return those that the engines can have there. Without DRAM, the CPU must keep up too."""
    board = hardware.board
    options = [hardware.options(design.model_copy(update={"clock_mhz": x})) for x in clocks_mhz]
    clocks = board.make_soc([], hardware.options(design), hardware.chip_name).crg
    highest_hz = None if hardware.dram else board.engine_clocks_hz.get(hardware.chip_name)
    return [
        mhz
        for mhz, each in zip(clocks_mhz, options, strict=True)
        if each.engine_hz <= (highest_hz or each.engine_hz) and clocks.can_make(each)
    ]
