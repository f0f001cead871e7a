"""Curve files: a user's own short Weierstrass, BN or BLS12 curve."""

import re
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from litepair.host.algebra.curve import WeierstrassCurve, pairing_curve
from litepair.host.algebra.curves import BUILT_IN_CURVES, find_curve
from litepair.host.algebra.families import FAMILIES
from litepair.host.algebra.finite_field import PrimeField
from litepair.host.algorithms.curves.twist import twist_equation
from litepair.host.algorithms.curves.validation import twist_generator_of, validate_curve
from litepair.host.errors import InputError
from litepair.host.inputs import LongInteger, Table, read_toml, respell, validate

_FAMILIES = ("weierstrass", *FAMILIES)


def _curve_name(name: str) -> str:
    if not re.fullmatch(r"[A-Za-z][A-Za-z0-9_-]{0,31}", name):
        raise ValueError("must be a letter and then up to 31 letters, digits, - or _")
    if find_curve(name, BUILT_IN_CURVES):
        raise ValueError("must not be that of a built-in curve")
    return name.lower().replace("-", "_")


_Pair = Annotated[list[LongInteger], Field(min_length=2, max_length=2)]


class _CurveFile(Table):
    name: Annotated[str, AfterValidator(_curve_name)]
    b: LongInteger
    generator: _Pair


class _WeierstrassFile(_CurveFile):
    family: Literal["weierstrass"]
    p: LongInteger
    a: LongInteger
    order: LongInteger
    cofactor: LongInteger = 1

    def curve(self) -> WeierstrassCurve:
        x, y = self.generator
        return WeierstrassCurve(
            name=self.name,
            field=PrimeField(self.p),
            # The doubling has a cheaper form for -3, which standards write as p - 3.
            a=-3 if self.a == self.p - 3 else self.a,
            b=self.b,
            order=self.order,
            cofactor=self.cofactor,
            generator=(x, y),
        )


class _PairingFile(_CurveFile):
    family: str
    u: LongInteger
    i_squared: LongInteger = -1
    xi: _Pair
    twist_generator: Annotated[list[_Pair], Field(min_length=2, max_length=2)]

    def curve(self) -> WeierstrassCurve:
        (x, y), (xi0, xi1), ((x0, x1), (y0, y1)) = self.generator, self.xi, self.twist_generator
        if abs(self.u) < 2:
            raise ValueError("u is too small")
        curve = pairing_curve(
            name=self.name,
            family=FAMILIES[self.family],
            u=self.u,
            b=self.b,
            i_squared=self.i_squared,
            xi=(xi0, xi1),
            twist="D",
            generator=(x, y),
            twist_generator=((x0, x1), (y0, y1)),
        )
        on_twist = twist_generator_of(curve).satisfies(twist_equation(curve)).handle
        return curve if on_twist else replace(curve, twist="M")


def load_curve(path: Path) -> WeierstrassCurve:
    """Load and check a curve. Its name defaults to the file's."""
    data = {"name": path.stem, **read_toml(path)}
    if (family := respell(data.get("family"), _FAMILIES)) not in _FAMILIES:
        stated = "is missing" if family is None else f"= {family!r}"
        choices = f"{', '.join(map(repr, _FAMILIES[:-1]))} or {_FAMILIES[-1]!r}"
        raise InputError(f"{path}: family {stated}: must be {choices}")
    try:
        if family == "weierstrass":
            curve = validate(_WeierstrassFile, data, path).curve()
        else:
            curve = validate(_PairingFile, data | {"family": family}, path).curve()
        validate_curve(curve)
    except ValueError as problem:
        raise InputError(f"{path}: {problem}") from None
    return curve
