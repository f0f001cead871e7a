"""The bare operations, which `algorithms.workloads` gives their operands."""

from collections.abc import Sequence
from functools import partial

from litepair.host.algebra.curves import CURVE25519
from litepair.host.algorithms.curves.confirmations import related_x25519_scalar
from litepair.host.operations.declaration import (
    CURVE,
    Argument,
    Command,
    Kind,
    Operation,
    register_command,
)
from litepair.host.operations.recorder import G1, G2, Recorder

_SCALAR = Argument("K", Kind.SCALAR, is_secret=True, is_key=True)


def _point(*names: str) -> list[Argument]:
    return [Argument(name, Kind.COORDINATE, is_optional=True) for name in names]


def _multiplication_for(words: Sequence[str]) -> str:
    """`ecmul` takes a point of G2 too, whose coordinates have a comma."""
    return "g2mul" if words and "," in words[-1] else "ecmul"


def _multiply(group: int, r: Recorder) -> None:
    r.confirmed_times(r.secret_scalar(), r.public(r.random_scalar(), group))


def _x25519(r: Recorder) -> None:
    k = r.secret_scalar() << 3 & (1 << 254) - 1 | 1 << 254
    r.confirmed_products("x25519", (k, related_x25519_scalar(k)), r.generator(G1))


def _register(name: str, programs: list[str], operation: Operation, *shortcuts: str) -> None:
    register_command(
        Command(
            name=name,
            summary=operation.summary,
            operations=[operation],
            programs=programs,
            shortcuts=shortcuts,
            has_own_parser=True,
        )
    )


_register(
    "ecmul",
    ["ecmul", "sec1"],
    Operation(
        summary="multiply a point, or the generator, by K",
        arguments=[CURVE, _SCALAR, *_point("X", "Y")],
        name_for=_multiplication_for,
        secret_work=partial(_multiply, G1),
    ),
    "comb",
)
_register(
    "g2mul",
    ["g2mul"],
    Operation(
        summary="the same in G2; X and Y are c0,c1",
        arguments=[CURVE, _SCALAR, *_point("X", "Y")],
        secret_work=partial(_multiply, G2),
    ),
)
_register(
    "x25519",
    ["x25519"],
    Operation(
        summary="the function of RFC 7748, on its little-endian strings",
        arguments=[Argument("K", size=32, is_secret=True, is_key=True), Argument("U", size=32)],
        curve=CURVE25519,
        secret_work=_x25519,
    ),
)
_register(
    "pair",
    ["pairing", "sec1"],
    Operation(
        summary="pair two points, or the generators; in G2, write c0,c1",
        arguments=[CURVE, *_point("PX", "PY", "QX", "QY")],
    ),
)
