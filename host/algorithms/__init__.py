"""Curve and pairing algorithms, each written once against the field interface."""

from litepair.host.algorithms import programs
from litepair.host.algorithms.registry import programs_for, register_algorithm

__all__ = ["programs", "programs_for", "register_algorithm"]
