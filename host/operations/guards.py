"""The known answers by which the firmware finds a lasting fault in an entry that it must trust.

A `confirm` entry has one because a broken engine could pass every claim, as when all its products
are zero. Its claim is false, so that the answer depends on every term of the equation. The other
entries are those that no equation confirms, and their answer comes between two guarded runs.
"""

from functools import cache
from hashlib import shake_256

from litepair.host.algebra.curve import Curve, PairingCurve, PrimeCurve
from litepair.host.algebra.model import evaluate
from litepair.host.algorithms.hashing.programs import HALF_HASH_BITS
from litepair.host.algorithms.registry import find_program, program_of
from litepair.host.algorithms.workloads import WORKLOADS, Sample

_UNCONFIRMED_ENTRIES = {"g2bls": "hash", "pairing": "pair"}


def guarded_entry(curve: Curve, program_name: str) -> str | None:
    """Return the program's entry that has such an answer, if one does."""
    program = find_program(curve, program_name)  # A formula's program is not registered.
    if program and "confirm" in program.entries:
        return "confirm"
    return _UNCONFIRMED_ENTRIES.get(program_name) if isinstance(curve, PairingCurve) else None


@cache
def guard_sample(curve: Curve, program_name: str, entry: str) -> Sample:
    """Return the operands and the answer for a program's `guarded_entry`."""
    if entry in WORKLOADS:
        return WORKLOADS[entry].sample(curve)
    program = program_of(curve, program_name)
    limit = 1 << HALF_HASH_BITS if entry == "hash" else program.field.size
    inputs = _first_inputs(curve, program_name)
    for index in range(len(inputs), program.entries[entry].inputs):
        inputs.append(int.from_bytes(shake_256(f"{entry} {index}".encode()).digest(96)) % limit)
    return Sample(inputs, evaluate(program, entry, inputs))


def _first_inputs(curve: Curve, program_name: str) -> list[int]:
    """Return the operands that cannot be left to chance."""
    if program_name == "response":  # Half of a hash has bits that no element of the field has.
        return [1, (1 << HALF_HASH_BITS) - 1]
    # With a product that is off its curve, `confirm_multiple` would hide the rest of its work.
    if program_name == "g2confirm" and isinstance(curve, PairingCurve):
        return list(curve.twist_coordinates)
    if program_name == "g1confirm" and isinstance(curve, PrimeCurve):
        return list(curve.generator)
    return []
