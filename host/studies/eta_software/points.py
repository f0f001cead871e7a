"""The pairing's input: a user's points, or the two that are timed."""

import re
from collections.abc import Sequence

from litepair.host.algebra.field import Element
from litepair.host.algebra.model import IntegerModel
from litepair.host.algebra.supersingular import ETA_CURVES
from litepair.host.errors import InputError

CURVE = ETA_CURVES["etat2_1223"]
COORDINATES = ("PX", "PY", "QX", "QY")


def timed_points() -> list[int]:
    """Return xP, yP, xQ and yQ of the two timed points: the generator and a fixed hashed one."""
    return [*CURVE.generator, *CURVE.hashed_point("baseline")]


def parse_points(texts: Sequence[str]) -> list[int]:
    """Read xP, yP, xQ and yQ in hex. Raises InputError unless both points are on the curve.

    The pairing is bilinear on the whole curve, so the subgroup is not checked.
    """
    if len(texts) != len(COORDINATES):
        raise InputError(f"two points are four numbers, {' '.join(COORDINATES)}; got {len(texts)}")
    words = [_coordinate(name, text) for name, text in zip(COORDINATES, texts, strict=True)]
    xp, yp, xq, yq = (Element(IntegerModel(CURVE.field), word) for word in words)
    for name, x, y in (("P", xp, yp), ("Q", xq, yq)):
        if CURVE.defect(x, y).handle:
            raise InputError(f"not_on_curve: {name} is not on the curve y^2 + y = x^3 + x")
    return words


def _coordinate(name: str, text: str) -> int:
    if not re.fullmatch(r"(0[xX])?[0-9a-fA-F]+", text):
        raise InputError(f"{name} is not a hex number: {text!r}")
    value = int(text, 16)
    if value >= CURVE.field.size:
        raise InputError(
            f"out_of_range: {name} is outside the field GF(2^{CURVE.field.degree}):"
            f" it has {value.bit_length()} bits"
        )
    return value
