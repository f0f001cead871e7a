"""Names clocks that would work, when those asked for do not."""

from dataclasses import replace
from math import isclose

from litepair.gateware.soc import LitePairSoC
from litepair.host.board.choices import LOWEST_HZ, Hardware

_STEP_HZ = 5_000_000
# Another run places the design a little differently.
_MARGIN = 0.97


def after_missing(hardware: Hardware, soc: LitePairSoC, missed: dict[float, float]) -> str:
    """Advise slower clocks after timing failed. `missed` maps the MHz needed to those reached."""

    def ceiling(hertz: int) -> float:
        reached = (x for needed, x in missed.items() if isclose(needed * 1e6, hertz, rel_tol=0.005))
        return min(reached, default=hertz / 1e6 / _MARGIN) * 1e6 * _MARGIN

    return _advice(hardware, soc, ceiling(soc.options.clock_hz), ceiling(soc.options.engine_hz))


def nearest_possible(hardware: Hardware, soc: LitePairSoC) -> str:
    """Advise clocks that the PLL can make, in steps of 5 MHz and no faster than those asked for."""
    return _advice(hardware, soc, soc.options.clock_hz, soc.options.engine_hz)


def _advice(hardware: Hardware, soc: LitePairSoC, system_hz: float, engine_hz: float) -> str:
    shared = not soc.options.has_engine_clock and not hardware.lowest_clock_hz
    for system in _at_most(system_hz, max(LOWEST_HZ, hardware.lowest_clock_hz)):
        for engine in [system] if shared else _at_most(engine_hz, LOWEST_HZ):
            options = replace(soc.options, clock_hz=system, engine_clock_hz=engine)
            if options != soc.options and soc.crg.can_make(options):
                own = "" if shared else f" --engine-clk-freq {engine / 1e6:g}e6"
                return f"Try --sys-clk-freq {system / 1e6:g}e6{own}"
    return "No slower clock suits this board; try a smaller design"


def _at_most(hertz: float, lowest: float) -> range:
    return range(round(hertz) // _STEP_HZ * _STEP_HZ, int(lowest) - 1, -_STEP_HZ)
