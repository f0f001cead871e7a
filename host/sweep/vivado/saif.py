"""Switching activity as a SAIF 2.0 file, laid out as Vivado's own simulator writes one."""

from collections.abc import Iterator

from litepair.host.sweep.vivado.rtl_activity import Switching
from litepair.host.sweep.vivado.rtl_signals import CLOCK, Signal

INSTANCES = ("bench", "core")  # The path to the top module.


def to_saif(switching: Switching, period_ps: int) -> str:
    """Return the file's text for a clock of this period.

    A register is also listed under the names that Vivado is likely to give it.
    """
    duration = switching.cycles * period_ps

    def net(name: str, toggles: int, high_ps: int) -> str:
        times = f"(T0 {duration - high_ps}) (T1 {high_ps}) (TX 0) (TZ 0) (TB 0)"
        return f"            ({name} {times} (TC {toggles}))"

    nets = [net(CLOCK, 2 * switching.cycles, duration // 2)]
    nets += (
        net(rf"{name}\[{index}\]" if signal.is_vector else name, toggles, high * period_ps)
        for signal, index, toggles, high in switching.bits()
        for name in _names(signal)
        if name == signal.name or name not in switching.signals
    )
    lines = [
        "(SAIFILE",
        '   (SAIFVERSION "2.0")',
        '   (DIRECTION "backward")',
        "   (DESIGN )",
        '   (DATE "Thu Jan 01 00:00:00 1970")',  # So that the same run gives the same file.
        '   (VENDOR "LitePair")',
        '   (PROGRAM_NAME "litepair")',
        '   (VERSION "1")',
        "   (DIVIDER /)",
        "   (TIMESCALE 1 ps)",
        f"   (DURATION {duration})",
        f"   (INSTANCE {INSTANCES[0]}",
        f"      (INSTANCE {INSTANCES[1]}",
        "         (NET",
        *nets,
        "         )",
        "      )",
        "   )",
        ")",
    ]
    return "\n".join(lines) + "\n"


def _names(signal: Signal) -> Iterator[str]:
    yield signal.name
    if signal.is_register:
        # Vivado calls the flip-flop NAME_reg, and often names its output net after that.
        yield f"{signal.name}_reg"
        yield f"{signal.name}_reg_n_0_" if signal.is_vector else f"{signal.name}_reg_n_0"
