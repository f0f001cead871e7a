"""Estimates a core's power in every cycle of its jobs, from the toggles of its netlist."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from tempfile import NamedTemporaryFile, TemporaryDirectory

import numpy as np
from numpy.typing import NDArray

from litepair.gateware.engine.spec import EngineSpec
from litepair.host.compiler.image import Image
from litepair.host.flow.core.bench import Bench, JobResult, run_lanes
from litepair.host.flow.core.sources import core_sources
from litepair.host.netlist.activity import Lowered
from litepair.host.netlist.interpreter import MAX_LANES, netlist_simulator
from litepair.host.netlist.program import serialise
from litepair.host.netlist.targets import Flow, map_design
from litepair.host.power.energy import Coefficients

# A batch of traces takes about 350 bytes a cycle.
MOST_CYCLES = 2_000_000
Samples = NDArray[np.float32]


@dataclass(frozen=True)
class Traces:
    """Dynamic power in mW, with a row for each cycle of the traced jobs."""

    jobs: list[list[JobResult]]  # By lane, the traced ones.
    is_running: NDArray[np.bool_]  # Otherwise the core is loading operands or storing results.
    by_lane: Samples
    by_part: Samples  # Summed over the even lanes and over the odd ones: cycle, parity, part.


@dataclass(frozen=True, kw_only=True)
class PowerMeter:
    """A netlist with the price of each event, as files for the interpreter."""

    parts: list[str]
    units: list[str]  # The parts that are the engine's units, in their order.
    target: str
    clock_mhz: float
    static_mw: float
    folder: Path
    program: Path

    def trace(self, benches: Sequence[Bench]) -> Traces:
        """Run a bench of `add_traced` jobs in each lane. The lanes must take equally long."""
        with NamedTemporaryFile(dir=self.folder) as file:
            files = self.folder / "netlist", self.folder / "prices", file.name
            results = run_lanes(benches, [self.program, *files])
            rows = np.fromfile(file.name, np.float32).reshape(
                -1, 1 + MAX_LANES + 2 * len(self.parts)
            )
        return Traces(
            jobs=[each[1::2] for each in results],
            is_running=rows[:, 0] != 0,
            by_lane=rows[:, 1 : 1 + len(benches)],
            by_part=rows[:, 1 + MAX_LANES :].reshape(len(rows), 2, -1),
        )


def add_traced(bench: Bench, image: Image, entry: str, inputs: Sequence[int]) -> None:
    """Add a job that loads microcode, and a traced one that goes from the inputs to the outputs."""
    *program, operands = bench.loading(image, entry, inputs)
    bench.add_steps(program)
    bench.add_run(image.entries[entry], [operands], whole=True)


@contextmanager
def power_meter(
    spec: EngineSpec, coefficients: Coefficients, clock_mhz: float, label: str
) -> Iterator[PowerMeter]:
    """Synthesise an engine's core for the coefficients' target. `label` names it in messages."""
    sources = core_sources(spec)
    lowered = map_design(sources, Flow(target=coefficients.target), label).lowered
    parts, prices = _prices(lowered, coefficients, clock_mhz)
    with TemporaryDirectory() as temporary:
        folder = Path(temporary)
        (folder / "netlist").write_text(serialise(lowered.circuit))
        (folder / "prices").write_text(prices)
        yield PowerMeter(
            parts=parts,
            units=sources.units,
            target=coefficients.target,
            clock_mhz=clock_mhz,
            static_mw=coefficients.static_mw + lowered.leakage_mw,
            folder=folder,
            program=netlist_simulator("power_trace"),
        )


def _prices(
    lowered: Lowered, coefficients: Coefficients, clock_mhz: float
) -> tuple[list[str], str]:
    """Events that cost the same are counted together, so they are grouped."""

    @cache
    def milliwatts(count: str) -> float:
        return sum(coefficients.picojoules({count: 1}).values()) * clock_mhz / 1000

    terms = lowered.weights.terms
    parts = sorted({part for part, _ in terms})
    by_slot: dict[int, list[float]] = defaultdict(lambda: [0] * len(parts))
    for (part, count), weights in terms.items():
        place = parts.index(part)
        for slot, weight in weights.items():
            by_slot[slot][place] += weight * milliwatts(count)
    classes = defaultdict(list)
    for slot in sorted(by_slot):
        classes[" ".join(f"{each:.5g}" for each in by_slot[slot])].append(slot)
    rows = (f"{len(x)} {' '.join(map(str, x))} {price}" for price, x in classes.items())
    return parts, "\n".join([str(len(parts)), *rows, ""])
