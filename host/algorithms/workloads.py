"""The operations that `bench` and the sweeps measure, with repeatable operands for them."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from hashlib import shake_256

from litepair.host.algebra.curve import Curve, PairingCurve, TateCurve
from litepair.host.algebra.model import evaluate
from litepair.host.algebra.supersingular import EtaCurve
from litepair.host.algorithms.registry import program_of, registered_builders


@dataclass(frozen=True)
class Sample:
    """An entry's input words, and the output words that the integer model gives for them."""

    inputs: list[int]
    outputs: list[int]


@dataclass(frozen=True, kw_only=True)
class Workload:
    """A bare operation: one entry of one program."""

    program: str
    entry: str
    operands: Callable[[Curve, int], list[int]]

    def sample(self, curve: Curve, seed: int = 0) -> Sample:
        """Return random-looking operands, and the answer that the hardware must give."""
        return _sample(self, curve, seed, tuple(registered_builders().values()))


@cache
def _sample(workload: Workload, curve: Curve, seed: int, builders: object) -> Sample:
    """`builders` ties the answer to the plug-ins that are loaded."""
    inputs = workload.operands(curve, seed)
    return Sample(inputs, evaluate(program_of(curve, workload.program), workload.entry, inputs))


def _scalar(curve: Curve, label: str, seed: int) -> int:
    digest = shake_256(f"{curve.name} {label} {seed}".encode()).digest(96)
    return 1 + int.from_bytes(digest) % (curve.order - 1)


def _g1_point(curve: Curve, seed: int) -> list[int]:
    inputs = [_scalar(curve, "g1", seed), *curve.generator]
    return evaluate(program_of(curve, "ecmul"), "multiply", inputs)


def _g2_point(curve: Curve, seed: int) -> list[int]:
    assert isinstance(curve, PairingCurve)
    inputs = [_scalar(curve, "g2", seed), *curve.twist_coordinates]
    return evaluate(program_of(curve, "g2mul"), "multiply", inputs)


def _ecmul_operands(curve: Curve, seed: int) -> list[int]:
    return [_scalar(curve, "scalar", seed), *_g1_point(curve, seed)]


def _g2mul_operands(curve: Curve, seed: int) -> list[int]:
    return [_scalar(curve, "scalar", seed), *_g2_point(curve, seed)]


def _pair_operands(curve: Curve, seed: int) -> list[int]:
    if isinstance(curve, EtaCurve):
        return [*curve.hashed_point(f"p {seed}"), *curve.hashed_point(f"q {seed}")]
    if isinstance(curve, TateCurve):  # It has no program that multiplies on the twist.
        return [*_g1_point(curve, seed), *curve.twist_coordinates]
    return [*_g1_point(curve, seed), *_g2_point(curve, seed)]


def _x25519_operands(curve: Curve, seed: int) -> list[int]:
    return [_scalar(curve, "scalar", seed), _scalar(curve, "u", seed)]


WORKLOADS = {
    "ecmul": Workload(program="ecmul", entry="multiply", operands=_ecmul_operands),
    "g2mul": Workload(program="g2mul", entry="multiply", operands=_g2mul_operands),
    "pair": Workload(program="pairing", entry="pair", operands=_pair_operands),
    "x25519": Workload(program="x25519", entry="multiply", operands=_x25519_operands),
}
