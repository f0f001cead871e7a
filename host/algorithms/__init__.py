"""Curve and pairing algorithms, each written once against the field interface."""

from litepair.host.algorithms import (
    binary_methods,
    confirmations,
    ecdsa,
    eta_programs,
    group_programs,
    prime_methods,
    programs,
    tate,
)
from litepair.host.algorithms.formulas import register_formula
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
