"""An engine's `reducers`: a list whose items are built-in curves, or primes in hex."""

import re
from typing import Annotated

from pydantic import AfterValidator

from litepair.gateware.units.prime.reducers.plan import MAX_WEIGHT, signed_bits
from litepair.host.algebra.curves import BUILT_IN_CURVES, find_curve
from litepair.host.algebra.finite_field import PrimeField

MAX_REDUCERS = 8
_LEAST_BITS = 32
_BY_CURVE = {
    curve.name: curve.field.modulus
    for curve in BUILT_IN_CURVES
    if isinstance(curve.field, PrimeField) and len(signed_bits(curve.field.modulus)) <= MAX_WEIGHT
}


def prime_of(item: str) -> int:
    """Return the modulus that a checked item stands for."""
    return _BY_CURVE.get(item) or int(item, 16)


def _checked(item: str) -> str:
    if (curve := find_curve(item.strip(), BUILT_IN_CURVES)) and curve.name in _BY_CURVE:
        return curve.name
    if not re.fullmatch(r"0x[0-9a-f]{1,256}", digits := re.sub(r"[\s_]", "", item.lower())):
        raise ValueError(f"must be one of {', '.join(_BY_CURVE)}, or a prime in hex with 0x")
    prime = int(digits, 16)
    if prime % 2 == 0 or prime.bit_length() < _LEAST_BITS:
        raise ValueError(f"must be odd, and have at least {_LEAST_BITS} bits")
    if (weight := len(signed_bits(prime))) > MAX_WEIGHT:
        raise ValueError(f"is a sum of {weight} signed powers of two, and may be of {MAX_WEIGHT}")
    return hex(prime)


SpecialPrime = Annotated[str, AfterValidator(_checked)]
