"""Turns snarkjs's verification_key.json, public.json and proof.json into a `groth16` line."""

from collections.abc import Sequence
from typing import Annotated, Any, Literal

from pydantic import BaseModel, BeforeValidator, Field, RootModel

from litepair.host.algebra.curve import Curve
from litepair.host.algebra.curves import BLS12_381, BN254, find_curve
from litepair.host.algebra.finite_field import encoded_bytes
from litepair.host.errors import InputError
from litepair.host.inputs import validate
from litepair.host.link.console import MAX_LINE_BYTES

_INPUT_BYTES = 32
_MAX_DIGITS = 200
# The console's word for checking a proof although anyone could have forged it.
INSECURE_KEY = "insecure-key"
_NAMES = ("the verification key", "the public inputs", "the proof")


def _integer(value: object) -> int:
    """snarkjs writes decimal strings, and also reads hex ones and plain numbers."""
    text = str(value).strip().lower()
    digits, base = (text[2:], 16) if text.startswith("0x") else (text, 10)
    if not 0 < len(digits) <= _MAX_DIGITS or digits.strip("0123456789abcdef"[:base]):
        raise ValueError(f"must be a whole number of at most {_MAX_DIGITS} digits, with no sign")
    return int(digits, base)


def _curve(name: object) -> Curve:
    if (curve := find_curve(str(name), (BN254, BLS12_381))) is None:
        raise ValueError("must be bn128 or bls12381")
    return curve


_Number = Annotated[int, BeforeValidator(_integer)]
_G1 = Annotated[list[_Number], Field(min_length=3, max_length=3)]
_Fp2 = Annotated[list[_Number], Field(min_length=2, max_length=2)]
_G2 = Annotated[list[_Fp2], Field(min_length=3, max_length=3)]
_Curve = Annotated[Any, BeforeValidator(_curve)]


class _Key(BaseModel):
    protocol: Literal["groth16"] = "groth16"
    curve: _Curve
    inputs: _Number | None = Field(default=None, alias="nPublic")
    vk_alpha_1: _G1
    vk_beta_2: _G2
    vk_gamma_2: _G2
    vk_delta_2: _G2
    IC: Annotated[list[_G1], Field(min_length=1)]


class _Proof(BaseModel):
    protocol: Literal["groth16"] = "groth16"
    curve: _Curve = None
    pi_a: _G1
    pi_b: _G2
    pi_c: _G1


def _encoded(point: list[int] | list[list[int]], curve: Curve) -> str | None:
    """Return None unless it is an affine point with coordinates in range, or snarkjs's infinity."""
    x, y, z = ([part] if isinstance(part, int) else part for part in point)
    zero, one = [0] * len(z), [1] + [0] * (len(z) - 1)
    if (x, y, z) == (zero, one, zero):
        y = zero
    elif z != one or max(x + y) >= curve.field.size or x == y == zero:
        return None
    return b"".join(part.to_bytes(encoded_bytes(curve.field)) for part in x + y).hex()


def _key_text(key: _Key, origin: str) -> str:
    points = {name: point for name, point in key if name.startswith("vk_")}
    points |= {f"IC[{index}]": point for index, point in enumerate(key.IC, start=1)}
    text = ""
    for name, point in points.items():
        if (encoded := _encoded(point, key.curve)) is None:
            raise InputError(f"{origin}: {name} is not an affine point of {key.curve.name}")
        text += encoded
    return text


def max_inputs(curve: Curve) -> int:
    """Return the most public inputs that fit in a console line, beside the key and the proof."""
    element = 2 * encoded_bytes(curve.field)
    room = MAX_LINE_BYTES - len(f"groth16 {curve.name}    {INSECURE_KEY}") - 24 * element
    return room // (2 * element + 2 * _INPUT_BYTES)


def _check_inputs(inputs: list[int], key: _Key, origins: Sequence[str]) -> None:
    wanted, curve = len(key.IC) - 1, key.curve
    if key.inputs not in (None, wanted):
        raise InputError(f"{origins[0]}: nPublic = {key.inputs}, but IC has {wanted + 1} points")
    if len(inputs) != wanted:
        raise InputError(f"{origins[1]}: has {len(inputs)} inputs, and the key is for {wanted}")
    if wanted > max_inputs(curve):
        raise InputError(
            f"{origins[1]}: {wanted} inputs are over the limit of {max_inputs(curve)}"
            f" on {curve.name}, which is what a console line holds"
        )
    for index, value in enumerate(inputs, start=1):
        if value >= curve.order:
            raise InputError(f"{origins[1]}: input {index} is not below the order of {curve.name}")


def groth16_line(
    key_data: object,
    public_data: object,
    proof_data: object,
    origins: Sequence[str] = _NAMES,
    *,
    insecure_key: bool = False,
) -> str:
    """Return the console line that verifies a proof, from the parsed JSON of snarkjs's files.

    `origins` name the three in errors. A proof's point that cannot be written goes as one out of
    range. The firmware then calls the proof invalid, but only after it has judged the key.
    """
    shapes = (key_data, dict, "IC"), (public_data, list, ""), (proof_data, dict, "pi_a")
    for origin, role, (data, kind, mark) in zip(origins, _NAMES, shapes, strict=True):
        if not isinstance(data, kind) or (isinstance(data, dict) and mark not in data):
            raise InputError(
                f"{origin}: is not {role} of a Groth16 proof;"
                " the order is verification_key.json, public.json, proof.json"
            )
    key, proof = validate(_Key, key_data, origins[0]), validate(_Proof, proof_data, origins[2])
    inputs = validate(RootModel[list[_Number]], public_data, origins[1]).root
    curve = key.curve
    if proof.curve not in (None, curve):
        raise InputError(f"{origins[2]}: is on {proof.curve.name}, and the key on {curve.name}")
    _check_inputs(inputs, key, origins)

    key_text = _key_text(key, origins[0])
    points = (proof.pi_a, 2), (proof.pi_b, 4), (proof.pi_c, 2)
    too_large = "ff" * encoded_bytes(curve.field)
    proof_text = "".join(_encoded(point, curve) or too_large * words for point, words in points)
    inputs_text = b"".join(value.to_bytes(_INPUT_BYTES) for value in inputs).hex() or "-"
    line = f"groth16 {curve.name} {key_text} {proof_text} {inputs_text}"
    return f"{line} {INSECURE_KEY}" if insecure_key else line
