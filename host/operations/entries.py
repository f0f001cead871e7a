"""A program's entry as an operation, written PROGRAM.ENTRY.

A program that no command runs is a user's own. Only such a program's entries can be called.
"""

from functools import partial
from random import Random

from litepair.host.algebra.curve import Curve
from litepair.host.algebra.curves import spelling_key
from litepair.host.algebra.finite_field import encoded_bytes
from litepair.host.algebra.program import Program
from litepair.host.algorithms.registry import find_program, program_names
from litepair.host.algorithms.workloads import WORKLOADS, Workload
from litepair.host.errors import InputError
from litepair.host.inputs import respell
from litepair.host.operations.catalogue import BUILT_IN_PROGRAMS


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
    return Workload(program=name, entry=entry, operands=partial(_operands, program, entry))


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
