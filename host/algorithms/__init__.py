"""Curve and pairing algorithms, each written once against the field interface."""

from litepair.host.algorithms import ecdsa
from litepair.host.algorithms.curves import binary_methods, confirmations, prime_methods, programs
from litepair.host.algorithms.curves import sums as group_programs
from litepair.host.algorithms.eta import programs as eta_programs
from litepair.host.algorithms.formulas import register_formula
from litepair.host.algorithms.pairing import tate
from litepair.host.algorithms.registry import programs_for, register_algorithm, registered_builders

# Each program's name and type of curve, before any user's code can register one.
BUILT_IN_PROGRAMS = frozenset(registered_builders())

__all__ = [
    "BUILT_IN_PROGRAMS",
    "binary_methods",
    "confirmations",
    "ecdsa",
    "eta_programs",
    "group_programs",
    "prime_methods",
    "programs",
    "programs_for",
    "register_algorithm",
    "register_formula",
    "tate",
]
