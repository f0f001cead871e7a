"""The `OP CURVE` of the commands that look into one entry of a program."""

from typing import Annotated, NamedTuple

import typer

from litepair.host.algebra.curve import Curve
from litepair.host.algebra.curves import find_curve
from litepair.host.algebra.program import Program
from litepair.host.algorithms.registry import program_of
from litepair.host.algorithms.workloads import WORKLOADS, Workload
from litepair.host.compiler.compile import Compilation, compile_in_detail, supports
from litepair.host.design import Design, Engine
from litepair.host.errors import CompileError, InputError
from litepair.host.flow.codegen.contents import elsewhere
from litepair.host.flow.microcode import install, program_for_engine
from litepair.host.flow.progress import step
from litepair.host.operations.entries import find_workload, no_such_operation, users_operations

OperationArgument = Annotated[
    str, typer.Argument(metavar="OP", help=f"{', '.join(WORKLOADS)}, or PROGRAM.ENTRY.")
]
CurveArgument = Annotated[str, typer.Argument(metavar="CURVE")]


class ChosenEntry(NamedTuple):
    """`program` is as the design's firmware would compile it for `engine`."""

    operation: str
    curve: Curve
    workload: Workload
    engine: Engine
    program: Program


def curve_named(design: Design, name: str) -> Curve:
    """Raises InputError, with the choices, unless the design knows it."""
    if (curve := find_curve(name, design.all_curves)) is None:
        names = ", ".join(each.name for each in design.all_curves)
        raise InputError(f"curve = {name!r}: must be one of {names}")
    return curve


def no_engine(design: Design, curve: Curve) -> InputError:
    """Return the error for a curve that a design cannot run. It names a design that can."""
    return InputError(f"design {design.name} has no engine for {curve.name}{elsewhere([curve])}")


def choose_entry(design: Design, operation: str, curve_name: str) -> ChosenEntry:
    """Raises InputError, with the choices, unless the design can run it."""
    curve = curve_named(design, curve_name)
    if (workload := find_workload(operation, curve)) is None:
        choices = [name for name in WORKLOADS if find_workload(name, curve)]
        choices += users_operations(curve)
        raise no_such_operation(operation, curve, choices)
    field = program_of(curve, workload.program).field
    if not (engines := [engine for engine in design.engine if supports(engine.spec, field)]):
        raise no_engine(design, curve)
    engine = engines[0]
    if len(engines) > 1:
        engine = design.slots[install(design, curve, workload.program).engine]
    bare = [name for name, each in WORKLOADS.items() if each is workload]
    name = bare[0] if bare else f"{workload.program}.{workload.entry}"
    program = program_for_engine(curve, workload.program, engine)
    return ChosenEntry(name, curve, workload, engine, program)


def compile_entry(chosen: ChosenEntry) -> Compilation:
    """Compile its program. Raises CompileError if only a form without the entry fits."""
    with step(f"Compiling {chosen.operation} {chosen.curve.name}"):
        compilation = compile_in_detail(chosen.program, chosen.engine.spec)
    if chosen.workload.entry not in compilation.image.entries:
        raise CompileError(f"in full, {compilation.image.shortfall}")
    return compilation
