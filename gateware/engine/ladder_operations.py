"""The operations of a unit that climbs the Montgomery ladder on a binary curve by itself.

The unit keeps state. Its operations are put in order by a register that each reads and ignores,
and by the zero that the one before wrote there.
"""

from collections.abc import Callable

from litepair.gateware.engine.operations import Operands, Operation, UnitState
from litepair.gateware.models import binary

_COORDINATES = ("x0", "z0", "x1", "z1")


def _hold_curve(state: UnitState, x: Operands) -> int:
    state.held.update(zip(_COORDINATES, (1, 0, 0, 1), strict=True), root=x.a)
    return 0


def _climb(state: UnitState, x: Operands) -> int:
    low, high = binary.ladder(x.a, x.b, root=state.held["root"], polynomial=state.modulus)
    state.held.update(zip(_COORDINATES, (*low, *high), strict=True))
    return 0


def _read(coordinate: str) -> Callable[[UnitState, Operands], int]:
    return lambda state, x: state.held[f"{coordinate}{x.shift}"]


LADDER_CURVE = Operation(
    "ladder_curve",
    "ab",
    "0; hold a as the fourth root of the curve's b, and forget the last ladder",
    _hold_curve,
)
LADDER = Operation(
    "ladder", "abc", "0; climb to k * P, where P has the abscissa a, and k is b", _climb, flushes=0
)
LADDER_X = Operation("ladder_x", "as", "X of (k + s) * P, after a ladder", _read("x"))
LADDER_Z = Operation("ladder_z", "as", "Z of (k + s) * P, after a ladder", _read("z"))
