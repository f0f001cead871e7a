"""The operations that `bench` and the sweeps measure, with repeatable operands for them."""

from collections.abc import Callable
from dataclasses import dataclass
from hashlib import shake_256

from litepair.host.algebra.curve import Curve, PairingCurve
from litepair.host.algebra.field import Element, Word
from litepair.host.algebra.model import IntegerModel, evaluate
from litepair.host.algebra.structure import leaves
from litepair.host.algebra.tower import Fp2
from litepair.host.algorithms import windowed
from litepair.host.algorithms.registry import programs_for
from litepair.host.algorithms.twist import twist_equation
from litepair.host.algorithms.weierstrass import Affine


@dataclass(frozen=True)
class Sample:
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
        inputs = self.operands(curve, seed)
        return Sample(inputs, evaluate(programs_for(curve)[self.program], self.entry, inputs))


def _scalar(curve: Curve, label: str, seed: int) -> int:
    digest = shake_256(f"{curve.name} {label} {seed}".encode()).digest(96)
    return 1 + int.from_bytes(digest) % (curve.order - 1)


def _g1_point(curve: Curve, seed: int) -> list[int]:
    inputs = [_scalar(curve, "g1", seed), *curve.generator]
    return evaluate(programs_for(curve)["ecmul"], "multiply", inputs)


def _g2_point(curve: PairingCurve, seed: int) -> list[int]:
    model = IntegerModel(curve.field)
    x, y = (
        Fp2(Element(model, a), Element(model, b), curve.tower) for a, b in curve.twist_generator
    )
    scalar = Word(model, _scalar(curve, "g2", seed))
    point = windowed.multiply(Affine(x, y), scalar, curve.order, twist_equation(curve))
    return [element.handle for element in leaves(point)]


def _ecmul_operands(curve: Curve, seed: int) -> list[int]:
    return [_scalar(curve, "scalar", seed), *_g1_point(curve, seed)]


def _pair_operands(curve: Curve, seed: int) -> list[int]:
    assert isinstance(curve, PairingCurve)
    return [*_g1_point(curve, seed), *_g2_point(curve, seed)]


WORKLOADS = {
    "ecmul": Workload(program="ecmul", entry="multiply", operands=_ecmul_operands),
    "pair": Workload(program="pairing", entry="pair", operands=_pair_operands),
}
