"""The JSON in which snarkjs, rapidsnark, gnark and ZoKrates write Groth16 keys and proofs."""

import re
from abc import abstractmethod
from collections.abc import Iterator, Mapping
from typing import Annotated, Any, ClassVar

from pydantic import BaseModel, BeforeValidator, Field

from litepair.host.errors import InputError

_MAX_DIGITS = 200
_SHOWN_CHARACTERS = 40
# The numbers of x and then y, with zeros for infinity. None is what no affine point can be.
Point = list[int] | None


def _integer(value: object) -> int:
    """Provers write decimal strings, hex strings and plain numbers."""
    text = str(value).strip().lower()
    digits, base = (text[2:], 16) if text.startswith("0x") else (text, 10)
    if not 0 < len(digits) <= _MAX_DIGITS or digits.strip("0123456789abcdef"[:base]):
        raise ValueError(f"must be a whole number of at most {_MAX_DIGITS} digits, with no sign")
    return int(digits, base)


def _signed_integer(value: object) -> int:
    """gnark writes an element that is just below its modulus as a negative number."""
    text = str(value).strip()
    return int(text) if re.fullmatch(r"-[1-9][0-9]{0,4}", text) else _integer(value)


Number = Annotated[int, BeforeValidator(_integer)]
SignedNumber = Annotated[int, BeforeValidator(_signed_integer)]
_Two = Field(min_length=2, max_length=2)
_Three = Field(min_length=3, max_length=3)
_Pair = Annotated[list[Number], _Two]
_SnarkjsG1 = Annotated[list[Number], _Three]
_SnarkjsG2 = Annotated[list[_Pair], _Three]
_PairOfPairs = Annotated[list[_Pair], _Two]


class Key(BaseModel):
    """A verification key. It decides where the inputs come from, since a proof is not trusted."""

    leaves_inputs_to_proof: ClassVar[bool] = False
    has_nested_inputs: ClassVar[bool] = False
    curve: str | None = None
    inputs: Number | None = Field(default=None, alias="nPublic")

    @abstractmethod
    def points(self) -> Mapping[str, Point]:
        """Return alpha, beta, gamma, delta and then IC, under the file's names."""


class Proof(BaseModel):
    """A proof."""

    curve: str | None = None

    def own_inputs(self) -> list[int]:
        """Return the public inputs that it holds. Only ZoKrates's has any."""
        return []

    @abstractmethod
    def points(self) -> list[Point]:
        """Return A, B and C."""


def _numbered(name: str, points: list[Point]) -> dict[str, Point]:
    return {f"{name}[{index}]": point for index, point in enumerate(points, start=1)}


def _affine(point: list[int] | list[list[int]]) -> Point:
    """snarkjs adds a z, which is 1 or, at infinity, 0."""
    x, y, z = ([part] if isinstance(part, int) else part for part in point)
    zero, one = [0] * len(z), [1] + [0] * (len(z) - 1)
    if (x, y, z) == (zero, one, zero):
        return zero + zero
    return x + y if z == one and any(x + y) else None


class _SnarkjsKey(Key):
    curve: str
    vk_alpha_1: _SnarkjsG1
    vk_beta_2: _SnarkjsG2
    vk_gamma_2: _SnarkjsG2
    vk_delta_2: _SnarkjsG2
    IC: Annotated[list[_SnarkjsG1], Field(min_length=1)]

    def points(self) -> Mapping[str, Point]:
        named = {name: _affine(point) for name, point in self if name.startswith("vk_")}
        return named | _numbered("IC", list(map(_affine, self.IC)))


class _SnarkjsProof(Proof):
    pi_a: _SnarkjsG1
    pi_b: _SnarkjsG2
    pi_c: _SnarkjsG1

    def points(self) -> list[Point]:
        return [_affine(self.pi_a), _affine(self.pi_b), _affine(self.pi_c)]


class _ZokratesKey(Key):
    leaves_inputs_to_proof = True
    alpha: _Pair
    beta: _PairOfPairs
    gamma: _PairOfPairs
    delta: _PairOfPairs
    gamma_abc: Annotated[list[_Pair], Field(min_length=1)]

    def points(self) -> Mapping[str, Point]:
        in_g2 = {name: list(leaves(getattr(self, name))) for name in ("beta", "gamma", "delta")}
        return {"alpha": self.alpha, **in_g2, **_numbered("gamma_abc", [*self.gamma_abc])}


class _ZokratesPoints(BaseModel):
    a: _Pair
    b: _PairOfPairs
    c: _Pair


class _ZokratesProof(Proof):
    proof: _ZokratesPoints
    inputs: list[Number] = Field(default_factory=list)

    def own_inputs(self) -> list[int]:
        return self.inputs

    def points(self) -> list[Point]:
        return [list(leaves(point)) for _, point in self.proof]


class _GnarkFp2(BaseModel):
    A0: SignedNumber
    A1: SignedNumber


class _GnarkG1(BaseModel):
    X: SignedNumber
    Y: SignedNumber


class _GnarkG2(BaseModel):
    X: _GnarkFp2
    Y: _GnarkFp2


class _GnarkKeyG1(BaseModel):
    Alpha: _GnarkG1
    K: Annotated[list[_GnarkG1], Field(min_length=1)]


class _GnarkKeyG2(BaseModel):
    Beta: _GnarkG2
    Gamma: _GnarkG2
    Delta: _GnarkG2


def _flat(point: BaseModel) -> Point:
    return list(leaves(point.model_dump()))


class _GnarkKey(Key):
    has_nested_inputs = True
    G1: _GnarkKeyG1
    G2: _GnarkKeyG2

    def points(self) -> Mapping[str, Point]:
        in_g2 = {f"G2.{name}": _flat(point) for name, point in self.G2}
        weights = _numbered("G1.K", list(map(_flat, self.G1.K)))
        return {"G1.Alpha": _flat(self.G1.Alpha), **in_g2, **weights}


class _GnarkProof(Proof):
    Ar: _GnarkG1
    Bs: _GnarkG2
    Krs: _GnarkG1

    def points(self) -> list[Point]:
        return [_flat(self.Ar), _flat(self.Bs), _flat(self.Krs)]


# By a name that only that layout has.
KEYS: dict[str, type[Key]] = {"IC": _SnarkjsKey, "gamma_abc": _ZokratesKey, "G1": _GnarkKey}
PROOFS: dict[str, type[Proof]] = {"pi_a": _SnarkjsProof, "proof": _ZokratesProof, "Ar": _GnarkProof}


def leaves(data: object) -> Iterator[Any]:
    """Yield the values within lists and tables, in the order that they are written."""
    if isinstance(data, dict | list):
        for each in data.values() if isinstance(data, dict) else data:
            yield from leaves(each)
    else:
        yield data


def refuse_other_systems(data: object, origin: str) -> None:
    """Raise InputError, with its name, for a key or proof of anything but plain Groth16."""
    if not isinstance(data, dict):
        return
    for key, ours in (("protocol", "groth16"), ("scheme", "g16")):
        if (name := str(data.get(key, ours))).lower() != ours:
            raise InputError(
                f"{origin}: its {key} is {name[:_SHOWN_CHARACTERS]!r}; LitePair checks only {ours}"
            )
    if data.keys() & {"Kzg", "LRO"}:
        raise InputError(f"{origin}: is of gnark's PLONK; LitePair checks only Groth16")
    if any(map(data.get, ("Commitments", "CommitmentKeys", "PublicAndCommitmentCommitted"))):
        raise InputError(f"{origin}: uses gnark's commitments, which LitePair does not check")
