"""The whole operations, such as a pairing, that an export's microcode holds."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial

from litepair.gateware.engine.spec import EngineSpec
from litepair.host.algorithms.workloads import WORKLOADS, Sample
from litepair.host.compiler.image import EntryPoint
from litepair.host.design import Design
from litepair.host.export.operands import Operands, bare_operands, numbered_operands, task_operands
from litepair.host.flow.codegen.contents import Contents
from litepair.host.flow.microcode import Installed
from litepair.host.flow.samples import sample_of
from litepair.host.operations.entries import built_in_programs, sample_for
from litepair.host.operations.task import measured_entry

# The first that an engine has is the one that its testbench runs.
_BARE = "pair", "ecmul", "g2mul", "x25519"


@dataclass(frozen=True, kw_only=True)
class WholeOperation:
    """One entry of the microcode. `name` and `on` are what `bench` and the sweeps call it."""

    name: str
    on: str  # A curve, or what stands in its place.
    program: str  # Its key in microcode/index.json.
    entry: str
    installed: Installed
    operands: Operands
    sample: Callable[[], Sample]

    @property
    def point(self) -> EntryPoint:
        return self.installed.image.entries[self.entry]


def whole_operations(design: Design, contents: Contents) -> list[WholeOperation]:
    """Return the bare operations, then the users' own entries, then the tasks, quickest first."""
    tasks = sorted(_tasks(contents), key=lambda each: each.point.cycles)
    return [*_bare(design, contents), *_users(contents), *tasks]


def first_for(spec: EngineSpec, operations: Sequence[WholeOperation]) -> WholeOperation | None:
    """Return the first that was compiled for an engine like this one."""
    return next((each for each in operations if each.installed.image.spec == spec), None)


def _bare(design: Design, contents: Contents) -> Iterator[WholeOperation]:
    # Whoever lists a curve in a design cares most for that one.
    curves = sorted(design.all_curves, key=lambda curve: curve not in design.curves)
    for name in _BARE:
        workload = WORKLOADS[name]
        for curve in (each for each in curves if workload.program in built_in_programs(each)):
            held = contents.program(curve, workload.program)
            if isinstance(held, Installed) and workload.entry in held.image.entries:
                yield WholeOperation(
                    name=name,
                    on=curve.name,
                    program=f"{curve.name}-{workload.program}",
                    entry=workload.entry,
                    installed=held,
                    operands=bare_operands(name, curve, held.image.entries[workload.entry]),
                    sample=partial(sample_of, name, curve),
                )


def _users(contents: Contents) -> Iterator[WholeOperation]:
    for (curve, program), held in contents.own.items():
        if isinstance(held, Installed):
            for entry, point in held.image.entries.items():
                yield WholeOperation(
                    name=f"{program}.{entry}",
                    on=curve.name,
                    program=f"{curve.name}-{program}",
                    entry=entry,
                    installed=held,
                    operands=numbered_operands(point, "The order is that of the entry's function."),
                    sample=partial(sample_for, f"{program}.{entry}", curve, 0, None),
                )


def _tasks(contents: Contents) -> Iterator[WholeOperation]:
    for task, held in contents.tasks.items():
        entry = measured_entry(held.image)
        yield WholeOperation(
            name=task.operation,
            on=task.name,
            program=f"{task.name}-{task.operation}",
            entry=entry,
            installed=held,
            operands=task_operands(task.command, held.image.entries[entry]),
            sample=partial(task.sample, held.image.spec),
        )
