"""A field written out in place of a curve, for comparing bare multipliers."""

import re
from dataclasses import dataclass

from litepair.host.algebra.finite_field import BinaryField, FiniteField, PrimeField
from litepair.host.algorithms.curves.validation import MAX_BITS, MIN_BITS, is_probable_prime

SPELLINGS = (
    "a prime, as 2^255 - 19 or in hex, or a polynomial over GF(2), as z^283 + z^12 + ... + 1"
)
_NUMBER = r"(?:2\^\d{1,4}|0x[0-9a-f]{1,200}|\d{1,200})"
_MONOMIAL = r"(?:[xz](?:\^\d{1,4})?|1)"


@dataclass(frozen=True)
class BareField:
    """A finite field, with the name that stands in a row's `curve` column."""

    name: str
    field: FiniteField


def parse_field(text: str) -> BareField | None:
    """Return None if the text is no field at all. Raise ValueError if it is a wrong one."""
    name = "".join(text.lower().split())
    field: FiniteField
    if re.fullmatch(rf"{_NUMBER}(?:[-+]{_NUMBER})*", name):
        terms = re.findall(rf"([-+]?)({_NUMBER})", name)
        field = PrimeField(max(0, sum(int(f"{sign}1") * _number(term) for sign, term in terms)))
    elif re.fullmatch(rf"{_MONOMIAL}(?:\+{_MONOMIAL})+", name):
        powers = [0 if term == "1" else int(term[2:] or 1) for term in name.split("+")]
        if len(set(powers)) < len(powers):
            raise ValueError("has a term twice")
        field = BinaryField(sum(1 << power for power in powers))
    else:
        return None
    if not MIN_BITS <= field.bits <= MAX_BITS:
        raise ValueError(f"must have from {MIN_BITS} to {MAX_BITS} bits")
    if isinstance(field, PrimeField) and not is_probable_prime(field.modulus):
        raise ValueError("is not prime")
    if isinstance(field, BinaryField) and not _is_irreducible(field):
        raise ValueError("is not irreducible")
    return BareField(name, field)


def _number(term: str) -> int:
    if term.startswith("2^"):
        return 1 << int(term[2:])
    return int(term, 16 if term.startswith("0x") else 10)


def _is_irreducible(field: BinaryField) -> bool:
    """A factor of degree i would divide z^(2^i) - z."""
    power = z = 0b10
    for _ in range(field.bits // 2):
        power = field.multiply(power, power)
        a, b = field.polynomial, power ^ z
        while b:
            a, b = b, BinaryField(b).reduce(a)
        if a != 1:
            return False
    return True
