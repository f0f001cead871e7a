"""Turns a prover's key, public inputs and proof into a `groth16` line."""

from collections.abc import Iterator, Mapping, Sequence
from typing import TypeVar

from pydantic import BaseModel, RootModel

from litepair.host.algebra.curve import Curve, PairingCurve
from litepair.host.algebra.curves import BLS12_381, BN254, find_curve
from litepair.host.algebra.finite_field import encoded_bytes
from litepair.host.algorithms.curves.sums import scalar_bytes
from litepair.host.curve_file import load_curve, locate_curve
from litepair.host.errors import InputError
from litepair.host.inputs import validate
from litepair.host.link import provers
from litepair.host.link.lines import MAX_CHARACTERS
from litepair.host.link.provers import KEYS, PROOFS, Key, Number, Point, Proof, SignedNumber

T = TypeVar("T", bound=BaseModel)
# The console's word for checking a proof although anyone could have forged it.
INSECURE_KEY = "insecure-key"
_NAMES = _KEY, _INPUTS, _PROOF = "the verification key", "the public inputs", "the proof"
_ORDER = "the order is verification_key.json, public.json, proof.json"


def _role_of(data: object) -> str | None:
    if isinstance(data, dict):
        return _KEY if data.keys() & KEYS else _PROOF if data.keys() & PROOFS else None
    return _INPUTS if isinstance(data, list) else None


def _read(layouts: Mapping[str, type[T]], data: object, role: str, origin: str) -> T:
    if (found := _role_of(data)) != role or not isinstance(data, dict):
        advice = _ORDER if found else "LitePair reads the JSON of snarkjs, gnark and ZoKrates"
        raise InputError(f"{origin}: is not {role} of a Groth16 proof; {advice}")
    return validate(next(x for mark, x in layouts.items() if mark in data), data, origin)


def _read_inputs(data: object, key: Key, proof: Proof, origin: str) -> list[int]:
    if data is None:
        return proof.own_inputs() if key.leaves_inputs_to_proof else []
    if not isinstance(data, dict | list) or (isinstance(data, dict) and _role_of(data)):
        raise InputError(f"{origin}: is not {_INPUTS} of a Groth16 proof; {_ORDER}")
    if isinstance(data, list) and not key.has_nested_inputs:
        return validate(RootModel[list[Number]], data, origin).root
    # gnark's witness is in the circuit's order, with null for each item of a secret array.
    values = [each for each in provers.leaves(data) if each is not None]
    return validate(RootModel[list[SignedNumber]], values, origin).root


def _candidates(own: Sequence[Curve]) -> Iterator[PairingCurve]:
    yield from (curve for curve in (*own, BN254, BLS12_381) if isinstance(curve, PairingCurve))
    shipped = load_curve(locate_curve("bls12_377"))  # A board may have it.
    assert isinstance(shipped, PairingCurve)
    yield shipped


def _curve_of(key: Key, own: Sequence[Curve], origin: str) -> PairingCurve:
    """gnark names none, and a user's own curve may have another name in the prover."""
    name, (x, y) = key.curve or "", next(iter(key.points().values())) or (0, 0)
    for curve in _candidates(own):
        has_alpha = (y * y - x**3 - curve.b) % curve.field.size == 0
        if find_curve(name, [curve]) or (has_alpha and (curve in own or not name)):
            return curve
    what = f"curve = {name[:40]!r}" if name else "its curve"
    raise InputError(f"{origin}: {what}: must be bn128, bls12381, or one from a curve file")


def _encoded(point: Point, curve: Curve) -> str | None:
    """Return None unless its coordinates are in range."""
    if point is None or max(map(abs, point)) >= (p := curve.field.size):
        return None
    return b"".join((part % p).to_bytes(encoded_bytes(curve.field)) for part in point).hex()


def _key_text(points: Mapping[str, Point], curve: Curve, origin: str) -> str:
    texts = {name: _encoded(point, curve) for name, point in points.items()}
    for name in (name for name, text in texts.items() if text is None):
        raise InputError(f"{origin}: {name} is not an affine point of {curve.name}")
    return "".join(filter(None, texts.values()))


def max_inputs(curve: PairingCurve) -> int:
    """Return the most public inputs that fit in a line, beside the key and the proof."""
    element = 2 * encoded_bytes(curve.field)
    room = MAX_CHARACTERS - len(f"groth16 {curve.name}    {INSECURE_KEY}") - 24 * element
    return room // (2 * element + 2 * scalar_bytes(curve))


def _inputs_text(inputs: list[int], wanted: int, curve: PairingCurve, origin: str) -> str:
    if len(inputs) != wanted:
        raise InputError(f"{origin}: has {len(inputs)} inputs, and the key is for {wanted}")
    if wanted > max_inputs(curve):
        raise InputError(
            f"{origin}: {wanted} inputs are over the limit of {max_inputs(curve)} on {curve.name}"
        )
    for index, value in enumerate(inputs, start=1):
        if abs(value) >= curve.order:
            raise InputError(f"{origin}: input {index} is not below the order of {curve.name}")
    return b"".join((x % curve.order).to_bytes(scalar_bytes(curve)) for x in inputs).hex() or "-"


def groth16_line(
    key_data: object,
    public_data: object,
    proof_data: object,
    origins: Sequence[str] = _NAMES,
    *,
    curves: Sequence[Curve] = (),
    insecure_key: bool = False,
) -> str:
    """Return the console line that verifies a proof, from the parsed JSON of a prover's files.

    `origins` name the three in errors, and `curves` are the user's own. A proof's point that cannot
    be written goes as one out of range. The firmware then calls the proof invalid, but only after
    it has judged the key.
    """
    provers.refuse_other_systems(key_data, origins[0])
    provers.refuse_other_systems(proof_data, origins[2])
    key, proof = (
        _read(KEYS, key_data, _KEY, origins[0]),
        _read(PROOFS, proof_data, _PROOF, origins[2]),
    )
    inputs = _read_inputs(public_data, key, proof, origins[1])
    curve, points = _curve_of(key, curves, origins[0]), key.points()
    if proof.curve not in (None, key.curve) and not find_curve(str(proof.curve), [curve]):
        other = find_curve(name := str(proof.curve)[:40], _candidates(curves))
        shown = other.name if other else repr(name)
        raise InputError(f"{origins[2]}: is on {shown}, and the key on {curve.name}")
    if key.inputs not in (None, wanted := len(points) - 5):
        raise InputError(f"{origins[0]}: nPublic = {key.inputs}, but IC has {wanted + 1} points")
    inputs_text = _inputs_text(inputs, wanted, curve, origins[1])

    too_large, sizes = (
        "ff" * encoded_bytes(curve.field),
        zip(proof.points(), (2, 4, 2), strict=True),
    )
    proof_text = "".join(_encoded(point, curve) or too_large * words for point, words in sizes)
    line = f"groth16 {curve.name} {_key_text(points, curve, origins[0])} {proof_text} {inputs_text}"
    return f"{line} {INSECURE_KEY}" if insecure_key else line
