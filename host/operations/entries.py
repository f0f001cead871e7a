"""A program's entry as an operation, written PROGRAM.ENTRY.

A program that no command runs is a user's own. Only such a program's entries can be called.
"""

from collections.abc import Iterable, Sequence
from functools import partial
from random import Random

from litepair.host.algebra.curve import Curve
from litepair.host.algebra.curves import spelling_key
from litepair.host.algebra.finite_field import encoded_bytes
from litepair.host.algebra.model import evaluate
from litepair.host.algebra.program import Program
from litepair.host.algorithms.registry import (
    find_program,
    program_names,
    program_of,
    registered_builders,
)
from litepair.host.algorithms.workloads import WORKLOADS, Sample, Workload
from litepair.host.errors import InputError
from litepair.host.inputs import respell
from litepair.host.operations.catalogue import BUILT_IN_PROGRAMS


def built_in_programs(curve: Curve) -> dict[str, Program]:
    """Return the curve's programs that some command runs, by name."""
    names = (name for name in program_names() if name in BUILT_IN_PROGRAMS)
    return {name: program for name in names if (program := find_program(curve, name))}


def has_only_built_in_code(curve: Curve) -> bool:
    """Whether no user's code stands behind a curve, or in the place of a built-in program."""
    builders = (x for (name, _), x in registered_builders().items() if name in BUILT_IN_PROGRAMS)
    functions = (each.func if isinstance(each, partial) else each for each in builders)
    modules = (getattr(each, "__module__", "") for each in (type(curve), *functions))
    return all(module.startswith("litepair.") for module in modules)


def users_program_names() -> list[str]:
    """Return what plug-ins and scripts have registered, in their order."""
    return [name for name in program_names() if name not in BUILT_IN_PROGRAMS]


def users_programs(curve: Curve) -> dict[str, Program]:
    """Return those of them that the curve has, by name."""
    programs = {name: find_program(curve, name) for name in users_program_names()}
    return {name: program for name, program in programs.items() if program}


def users_operations(curve: Curve) -> list[str]:
    """Return their entries on a curve, each as PROGRAM.ENTRY."""
    programs = users_programs(curve).items()
    return [f"{name}.{entry}" for name, program in programs for entry in program.entries]


def find_workload(operation: str, curve: Curve) -> Workload | None:
    """Return a bare operation, or any program's PROGRAM.ENTRY, if the curve has it."""
    if workload := WORKLOADS.get(spelling_key(operation)):
        return workload if find_program(curve, workload.program) else None
    name, _, entry = operation.rpartition(".")
    program = find_program(curve, name := respell(name, program_names()))
    if not program or (entry := respell(entry, program.entries)) not in program.entries:
        return None
    return entry_workload(curve, name, entry)


def entry_workload(curve: Curve, name: str, entry: str) -> Workload:
    """Return an entry that the curve is known to have, with seeded operands."""
    operands = partial(_operands, program_of(curve, name), entry)
    return Workload(program=name, entry=entry, operands=operands)


def sample_for(operation: str, curve: Curve, seed: int, words: Sequence[int] | None) -> Sample:
    """Return the model's answer for the user's words or, with none, for seeded ones."""
    workload = find_workload(operation, curve)
    assert workload
    if words is None:
        return workload.sample(curve, seed)
    program = program_of(curve, workload.program)
    return Sample(list(words), evaluate(program, workload.entry, words))


def require_operands(program: Program, entry: str, words: object, origin: str) -> list[int]:
    """Return the words if the entry can take them. No message repeats one, as it may be a key."""
    wanted, size = program.entries[entry].inputs, encoded_bytes(program.field)
    if not isinstance(words, list | tuple) or not all(type(word) is int for word in words):
        raise InputError(f"{origin}: must be a list of integers")
    if len(words) != wanted:
        raise InputError(f"{origin}: {entry} takes {wanted} words, and not {len(words)}")
    for place, word in enumerate(words, start=1):
        if not 0 <= word < 1 << 8 * size:
            raise InputError(f"{origin}: word {place} must be from 0 to 2^{8 * size} - 1")
    return list(words)


def _operands(program: Program, name: str, curve: Curve, seed: int) -> list[int]:
    entry, rng, field = program.entries[name], Random(seed), program.field
    if entry.operands is None:
        return [field.to_word(rng.randrange(field.size)) for _ in range(entry.inputs)]
    return require_operands(program, name, entry.operands(rng), f"the operands of {program.name}")


def no_such_operation(operation: str, curve: Curve, choices: Iterable[str]) -> InputError:
    """Return the error for an OP that a curve lacks."""
    own = ". A program of your own needs the --design that lists its plug-in" * ("." in operation)
    return InputError(
        f"{curve.name} has no operation {operation}; OP must be one of {', '.join(choices)}{own}"
    )
