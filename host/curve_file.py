"""Curve files: a short Weierstrass, twisted Edwards, BN or BLS12 curve that a design adds."""

import re
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from litepair.host.algebra.curve import EdwardsCurve, PrimeCurve, WeierstrassCurve, pairing_curve
from litepair.host.algebra.curves import BUILT_IN_CURVES, find_curve, spelling_key
from litepair.host.algebra.families import FAMILIES
from litepair.host.algebra.finite_field import PrimeField
from litepair.host.algorithms.curves.twist import twist_equation
from litepair.host.algorithms.curves.validation import twist_generator_of, validate_curve
from litepair.host.errors import InputError
from litepair.host.inputs import (
    LongInteger,
    Table,
    locate,
    preset_names,
    read_toml,
    respell,
    validate,
)

_FAMILIES = ("weierstrass", "edwards", *FAMILIES)
# A file may take this other name of edwards25519, for its Weierstrass form.
_FREE_ALIAS = "ed25519"


def _curve_name(name: str) -> str:
    if not re.fullmatch(r"[A-Za-z][A-Za-z0-9_-]{0,31}", name):
        raise ValueError("must be a letter and then up to 31 letters, digits, - or _")
    if find_curve(name, BUILT_IN_CURVES) and spelling_key(name) != _FREE_ALIAS:
        raise ValueError("must not be that of a built-in curve")
    return name.lower().replace("-", "_")


_Name = Annotated[str, AfterValidator(_curve_name)]
_Pair = Annotated[list[LongInteger], Field(min_length=2, max_length=2)]


class _CurveFile(Table):
    name: _Name
    aliases: Annotated[list[_Name], Field(max_length=8)] = Field(default_factory=list)
    generator: _Pair


class _FileWithOrder(_CurveFile):
    p: LongInteger
    a: LongInteger
    order: LongInteger
    cofactor: LongInteger = 1


class _EdwardsFile(_FileWithOrder):
    family: Literal["edwards"]
    d: LongInteger

    def curve(self) -> EdwardsCurve:
        x, y = self.generator
        return EdwardsCurve(
            name=self.name,
            field=PrimeField(self.p),
            a=-1 if self.a == self.p - 1 else self.a,
            d=self.d,
            order=self.order,
            cofactor=self.cofactor,
            generator=(x, y),
        )


class _WeierstrassFile(_FileWithOrder):
    family: Literal["weierstrass"]
    b: LongInteger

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
    b: LongInteger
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


def locate_curve(name: str, relative_to: Path = Path()) -> Path:
    """Return the file that the name is a path to, or else the one that ships under that name."""
    if (path := relative_to / name).is_file():
        return path
    for shipped in map(partial(locate, "curve"), preset_names("curve")):
        if spelling_key(name) in map(
            spelling_key, (shipped.stem, *read_toml(shipped).get("aliases", ()))
        ):
            return shipped
    return locate("curve", name, relative_to)


def load_curve(path: Path) -> PrimeCurve:
    """Load and check a curve. Its name defaults to the file's."""
    data = {"name": path.stem, **read_toml(path)}
    if (family := respell(data.get("family"), _FAMILIES)) not in _FAMILIES:
        stated = "is missing" if family is None else f"= {family!r}"
        choices = f"{', '.join(map(repr, _FAMILIES[:-1]))} or {_FAMILIES[-1]!r}"
        raise InputError(f"{path}: family {stated}: must be {choices}")
    file: _WeierstrassFile | _EdwardsFile | _PairingFile
    if family == "weierstrass":
        file = validate(_WeierstrassFile, data, path)
    elif family == "edwards":
        file = validate(_EdwardsFile, data, path)
    else:
        file = validate(_PairingFile, data | {"family": family}, path)
    try:
        curve = replace(file.curve(), aliases=tuple(file.aliases))
        validate_curve(curve)
    except ValueError as problem:
        raise InputError(f"{path}: {problem}") from None
    return curve
