"""Runs real jobs on a mapped netlist, and counts what switches."""

from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from litepair.host.flow.core_bench import Bench, JobResult, netlist_simulator
from litepair.host.power.artix7 import Lowered


@dataclass(frozen=True, kw_only=True)
class Activity:
    """Exact zero-delay counts over a window of cycles."""

    cycles: int
    lut_toggles: int
    ff_toggles: int
    net_toggles: int
    dsp_cycles: float  # Summed over the DSPs: cycles in which an operand changed.
    bram_cycles: float  # Summed over the RAMs, per 36 kbit: cycles with a read or a write.


@dataclass(frozen=True)
class NetlistRun:
    results: list[JobResult]
    busy: Activity  # While the last job ran its microcode.
    idle: Activity


def run_netlist(lowered: Lowered, bench: Bench) -> NetlistRun:
    with TemporaryDirectory() as temporary:
        description, report = Path(temporary) / "netlist", Path(temporary) / "activity"
        description.write_text(lowered.circuit.serialise())
        results = bench.run([netlist_simulator(), description, report])
        rows = [list(map(int, line.split())) for line in report.read_text().splitlines()]
    return NetlistRun(results, _summarise(lowered, *rows[:3]), _summarise(lowered, *rows[3:]))


def _summarise(
    lowered: Lowered, cycles: list[int], toggles: list[int], active: list[int]
) -> Activity:
    def toggled(net_class: str) -> int:
        return sum(toggles[net] for net in lowered.nets[net_class])

    def active_cycles(wanted: str) -> float:
        probes = zip(lowered.probes, active, strict=True)
        return sum(weight * count for (kind, weight), count in probes if kind == wanted)

    return Activity(
        cycles=cycles[0],
        lut_toggles=toggled("lut"),
        ff_toggles=toggled("ff"),
        net_toggles=toggled("net"),
        dsp_cycles=active_cycles("dsp"),
        bram_cycles=active_cycles("bram"),
    )
