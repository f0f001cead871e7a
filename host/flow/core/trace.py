"""Runs an entry on a core's RTL, and sets what it does beside the instruction-level simulator."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from litepair.gateware.cores.standalone import TOP, standalone_core
from litepair.host.compiler.image import Image
from litepair.host.compiler.simulator import Executed, Write, simulate
from litepair.host.flow.core.bench import HARNESS, Bench, JobResult, bench_headers
from litepair.host.flow.core.sources import remembered
from litepair.host.flow.tools.verilator import verilate

_TRACING = ("--trace", "--trace-max-width", "65536")
_PORTS_DEPTH, _FULL_DEPTH = 1, 99


@dataclass(frozen=True)
class Difference:
    """The first instruction at which the hardware departs from the simulator, and how."""

    index: int  # Among those that ran.
    what: str


@dataclass(frozen=True, kw_only=True)
class Trace:
    """One run of an entry, on the simulator and on the RTL."""

    expected: list[Executed]
    simulated_outputs: list[int]
    issues: dict[int, int]  # The address that the hardware issued, by cycle.
    writes: dict[int, Write]  # The hardware's, by cycle.
    job: JobResult

    def differences(self) -> Iterator[Difference]:
        """Yield them in the order of issue. The later ones mostly follow from the first."""
        for index, step in enumerate(self.expected):
            if self.issues.get(step.cycle) != step.address:
                yield Difference(index, f"the hardware did not issue it in cycle {step.cycle}")
            elif step.write and self.writes.get(step.write.cycle) != step.write:
                yield Difference(index, self._wrong_write(step.write))

    def _wrong_write(self, expected: Write) -> str:
        found = self.writes.get(expected.cycle)
        seen = f"r{found.register} = {found.value:#x}" if found else "nothing"
        return (
            f"in cycle {expected.cycle} the model writes r{expected.register} ="
            f" {expected.value:#x}, and the hardware writes {seen}"
        )


def trace_entry(
    image: Image,
    entry: str,
    inputs: Sequence[int],
    *,
    waveform: Path,
    cycles: range,
    all_signals: bool,
) -> Trace:
    """Write a VCD file of these `cycles`. It has the core's ports, or all its signals."""
    spec, expected = image.spec, list[Executed]()
    outcome = simulate(image, entry, inputs, expected.append)
    sources = remembered(standalone_core, spec, True, units=spec.units)
    harness = [HARNESS / "trace_main.cpp", *bench_headers()]
    program = verilate(sources.files, top=TOP, harness=harness, label="the core", options=_TRACING)

    bench, issues, writes = Bench(spec), {}, {}
    bench.add_job(image, entry, inputs)
    with TemporaryDirectory() as temporary:
        events, depth = Path(temporary) / "events", _FULL_DEPTH if all_signals else _PORTS_DEPTH
        (job,) = bench.run([program, waveform, events, depth, cycles.start, cycles.stop - 1])
        for kind, cycle, place, *value in map(str.split, events.read_text().splitlines()):
            if kind == "issue":
                issues[int(cycle)] = int(place)
            else:
                writes[int(cycle)] = Write(int(cycle), int(place), int(value[0], 16))
    return Trace(
        expected=expected, simulated_outputs=outcome.outputs, issues=issues, writes=writes, job=job
    )
