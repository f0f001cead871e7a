"""A board's clocks, all from one PLL."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from litex.build.generic_platform import GenericPlatform
from litex.gen import LiteXModule
from migen import ClockDomain, Signal

from litepair.gateware.logic import Expression
from litepair.gateware.soc import ENGINE_DOMAIN, SocOptions

Outputs = Mapping[str, tuple[float, int]]  # Hertz and degrees of phase, by domain.


class Clocks(LiteXModule):
    """Makes `sys`, the engines' clock if they have their own, and what DRAM needs beside `sys`."""

    def __init__(
        self,
        platform: GenericPlatform,
        options: SocOptions,
        *,
        make_pll: Callable[[], Any],
        button: Expression,
        for_dram: Callable[[int], Outputs] = lambda _: {},
    ) -> None:
        # LiteX would take a class that is an attribute for a module with registers.
        self._make_pll, self._for_dram = partial(make_pll), for_dram
        self._oscillator = platform.request(platform.default_clk_name)
        self._oscillator_hz = round(1e9 / platform.default_clk_period)
        self.pll, domains = self._configure(options)
        for domain in domains:
            setattr(self, f"cd_{domain.name}", domain)
        self.rst = Signal()  # LiteX drives this from the SoC's reset register.
        self.comb += self.pll.reset.eq(button | self.rst)

    def can_make(self, options: SocOptions) -> bool:
        """Return whether the PLL can give exactly the clocks that `options` ask for."""
        try:
            self._configure(options)[0].compute_config()
        except (ValueError, AssertionError):  # LiteX asserts the range of each frequency.
            return False
        return True

    def _configure(self, options: SocOptions) -> tuple[Any, list[ClockDomain]]:
        outputs: dict[str, tuple[float, int]] = {"sys": (options.clock_hz, 0)}
        if options.dram:
            outputs |= self._for_dram(options.clock_hz)
        if options.has_engine_clock:
            outputs[ENGINE_DOMAIN] = (options.engine_hz, 0)
        pll, domains = self._make_pll(), [ClockDomain(name) for name in outputs]
        pll.register_clkin(self._oscillator, self._oscillator_hz)
        for domain, (hertz, degrees) in zip(domains, outputs.values(), strict=True):
            # Cycles are turned into time, so a clock that is only near will not do.
            pll.create_clkout(domain, hertz, phase=degrees, margin=1e-9)
        return pll, domains
