"""Curve and pairing algorithms, each written once against the field interface.

Importing this package registers their programs and formulas.
"""

import litepair.host.algorithms.curves.binary_methods
import litepair.host.algorithms.curves.comb
import litepair.host.algorithms.curves.confirmations
import litepair.host.algorithms.curves.decompression
import litepair.host.algorithms.curves.prime_methods
import litepair.host.algorithms.curves.programs
import litepair.host.algorithms.curves.sums
import litepair.host.algorithms.eta.programs
import litepair.host.algorithms.hashing.programs
import litepair.host.algorithms.hashing.svdw
import litepair.host.algorithms.pairing.bls_check
import litepair.host.algorithms.pairing.programs
import litepair.host.algorithms.pairing.tate
import litepair.host.algorithms.protected.programs  # noqa: F401
from litepair.host.algorithms.formulas import register_formula
from litepair.host.algorithms.registry import programs_for, register_algorithm

__all__ = ["programs_for", "register_algorithm", "register_formula"]
