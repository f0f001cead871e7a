"""The programs `ladder`, `g2ladder` and `masked_comb`, which depend on an engine's defences.

`multiply` takes a random scale, a blinded scalar's shares and masks and, in a ladder, the point.
Its product leaves in projective coordinates, so nothing in that job is free of a mask. `affine`
then takes the two products of a checked multiplication, which share its inversion.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache, partial
from typing import Any

from litepair.host.algebra.curve import (
    BinaryCurve,
    Curve,
    EdwardsCurve,
    MontgomeryCurve,
    PairingCurve,
    PrimeCurve,
    WeierstrassCurve,
)
from litepair.host.algebra.field import Element, Word
from litepair.host.algebra.inversion import invert_in_few_words, power_in_few_words
from litepair.host.algebra.program import Entry, Program
from litepair.host.algorithms.protected import ladder, masked_comb
from litepair.host.algorithms.protected.blinding import blinding_of
from litepair.host.algorithms.protected.defences import (
    ALL_DEFENCES,
    Defences,
    protects_multiples,
    scale_from,
)
from litepair.host.algorithms.protected.ladder_laws import (
    BinaryLaw,
    EdwardsLaw,
    LadderLaw,
    MontgomeryLaw,
    WeierstrassLaw,
)
from litepair.host.algorithms.registry import program_of, register_algorithm
from litepair.host.algorithms.words import Group, decode, encode

Entries = dict[str, Entry]
Grouping = Callable[[Sequence[Element]], Sequence[Any]]  # From elements to coordinates.
# The program that stands in for each bare one when a secret is at stake.
PROTECTED = {"ecmul": "ladder", "x25519": "ladder", "g2mul": "g2ladder", "comb": "masked_comb"}


def _ladder_entries(curve: Curve, defences: Defences = ALL_DEFENCES, parts: int = 1) -> Entries:
    law: LadderLaw
    grouped: Grouping = list
    if isinstance(curve, BinaryCurve):
        law = BinaryLaw(curve)
    elif isinstance(curve, MontgomeryCurve):
        law = MontgomeryLaw(curve)
    else:
        assert isinstance(curve, PrimeCurve)
        group = Group(curve, parts)
        law = (EdwardsLaw if isinstance(curve, EdwardsCurve) else WeierstrassLaw)(group.equation)
        grouped = group.coordinates

    def multiply(words: Sequence[Word]) -> list[Word]:
        scale, low, high, mask, *point = words
        base, factor = tuple(grouped(decode(point))), scale_from(scale, defences)
        blinding = blinding_of(curve, defences)
        return encode(ladder.multiply((low, high, mask), base, factor, law, blinding, defences))

    # A binary engine has few registers, and b already takes one.
    filler = curve.b if isinstance(curve, BinaryCurve) else 1
    coordinates = len(curve.generator)
    entries = {
        "multiply": Entry(multiply, 4 + coordinates * parts, may_be_paged=False),
        "affine": Entry(partial(_both_affine, grouped, filler), 2 * (coordinates + 1) * parts),
    }
    if isinstance(curve, MontgomeryCurve):
        entries["twist"] = Entry(partial(_is_on_twist, curve), 1)
    return entries


def _comb_entries(curve: PrimeCurve, defences: Defences = ALL_DEFENCES) -> Entries:
    def multiply(words: Sequence[Word]) -> list[Word]:
        scale, blinding = scale_from(words[0], defences), blinding_of(curve, defences)
        return encode(masked_comb.multiply(words[1:], scale, curve, blinding, defences))

    return {
        "multiply": Entry(multiply, 5, may_be_paged=False),
        "affine": Entry(partial(_both_affine, list, 1), 6),
    }


def _both_affine(grouped: Grouping, filler: int, words: Sequence[Word]) -> list[Word]:
    """A point whose denominator is 0 becomes all zeros, and leaves the other as it should be.

    Meanwhile `filler` stands in for that denominator.
    """
    half = len(words) // 2
    (*p, p_bottom), (*q, q_bottom) = (grouped(decode(x)) for x in (words[:half], words[half:]))
    zero, some = p_bottom.constant(0), p_bottom.constant(filler)
    p_is_infinite, q_is_infinite = p_bottom.is_zero(), q_bottom.is_zero()
    p_bottom, q_bottom = p_is_infinite.select(some, p_bottom), q_is_infinite.select(some, q_bottom)
    tops = [x * p_is_infinite.select(zero, q_bottom) for x in p]
    tops += [x * q_is_infinite.select(zero, p_bottom) for x in q]
    bottom = p_bottom * q_bottom
    is_element = isinstance(bottom, Element)
    scale = invert_in_few_words(bottom) if is_element else bottom.inverse(invert_in_few_words)
    return encode(tuple(top * scale for top in tops))


def _is_on_twist(curve: MontgomeryCurve, words: Sequence[Word]) -> list[Word]:
    (u,) = decode(words)
    symbol = power_in_few_words(((u + curve.a) * u + 1) * u, curve.field.modulus // 2)
    return encode((symbol + 1).is_zero())


_BUILDERS: dict[str, Callable[..., Entries]] = {
    "ladder": _ladder_entries,
    "g2ladder": partial(_ladder_entries, parts=2),
    "masked_comb": _comb_entries,
}
for _name, _kinds in (
    ("ladder", (WeierstrassCurve, EdwardsCurve, BinaryCurve, MontgomeryCurve)),
    ("g2ladder", (PairingCurve,)),
    ("masked_comb", (WeierstrassCurve, EdwardsCurve)),
):
    for _kind in _kinds:
        register_algorithm(_name, _kind)(_BUILDERS[_name])


def is_used_with(name: str, defences: Defences) -> bool:
    """Whether a firmware with these defences needs a program. Only secrets ever go to a comb."""
    return name != "comb" if protects_multiples(defences) else name not in _BUILDERS


def program_with(curve: Curve, name: str, defences: Defences) -> Program:
    """Return any program that the curve has, as an engine with these defences runs it."""
    if name not in _BUILDERS or defences == ALL_DEFENCES:
        return program_of(curve, name)
    return _weakened(curve, name, defences)


@cache
def _weakened(curve: Curve, name: str, defences: Defences) -> Program:
    whole = program_of(curve, name)
    label = f"{whole.name} with {', '.join(sorted(defences)) or 'no defence'}"
    return replace(whole, name=label, entries=_BUILDERS[name](curve, defences))
