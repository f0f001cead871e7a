"""The operations of GF(3^m): what each reads and computes."""

from collections.abc import Callable

from litepair.gateware.engine.operations import Operands, Operation, UnitState
from litepair.gateware.models.eta_loop import miller_loop
from litepair.gateware.models.trits import Trinomial

_Model = Callable[[Trinomial, Operands], int]


def _pure(
    name: str, reads: str, summary: str, model: _Model, *, whole_c: bool = False
) -> Operation:
    def evaluate(state: UnitState, x: Operands) -> int:
        return model(_field(state), x)

    return Operation(name, reads, f"{summary} in GF(3^m)", evaluate, whole_c=whole_c)


def _field(state: UnitState) -> Trinomial:
    assert state.trinomial
    return state.trinomial


TRIT_ADD = _pure("trit_add", "ab", "a + b", lambda f, x: f.add(x.a, x.b))
TRIT_SUBTRACT = _pure("trit_subtract", "ab", "a - b", lambda f, x: f.add(x.a, f.negate(x.b)))
TRIT_NEGATE = _pure("trit_negate", "b", "-b", lambda f, x: f.negate(x.b))
TRIT_ADD_ADD = _pure(
    "trit_add_add", "abc", "a + b + c", lambda f, x: f.add(x.a, x.b, x.c), whole_c=True
)
TRIT_ADD_SUBTRACT = _pure(
    "trit_add_subtract",
    "abc",
    "a + b - c",
    lambda f, x: f.add(x.a, x.b, f.negate(x.c)),
    whole_c=True,
)
TRIT_MULTIPLY = _pure("trit_multiply", "ab", "a * b", lambda f, x: f.multiply(x.a, x.b))
CUBE = _pure("cube", "a", "a^3", lambda f, x: f.cube(x.a))
CUBE2 = _pure("cube2", "a", "a^9", lambda f, x: f.cube(x.a, 2))
CUBE8 = _pure("cube8", "a", "a^(3^8)", lambda f, x: f.cube(x.a, 8))
CUBINGS = {CUBE8: 8, CUBE2: 2, CUBE: 1}


def _hold(*names: str) -> Callable[[UnitState, Operands], int]:
    def evaluate(state: UnitState, x: Operands) -> int:
        state.held.update(zip(names, x, strict=False))
        return 0

    return evaluate


def _miller_loop(state: UnitState, x: Operands) -> int:
    held = state.held
    p, q = (held["xp"], held["yp"]), (held["xq"], held["yq"])
    value, (held["xq"], held["yq"]) = miller_loop(_field(state), state.curve_b, p, q, x.a)
    held.update((f"f{at}", each) for at, each in enumerate(value))
    return 0


def _read(first: int) -> Callable[[UnitState, Operands], int]:
    return lambda state, x: state.held[f"f{first + 2 * x.shift}"]


# The Miller stage keeps state. Its operations are put in order by a register that each reads and
# ignores, and by the zero that the one before wrote there.
MILLER_P = Operation("miller_p", "ab", "0; hold (a, b) as P", _hold("xp", "yp"))
MILLER_Q = Operation("miller_q", "abc", "0; hold (a, b) as Q", _hold("xq", "yq"))
MILLER_RE = Operation("miller_re", "as", "the loop's coefficient of (o - b)^s", _read(0))
MILLER_IM = Operation("miller_im", "as", "the same, times the root of -1", _read(1))
MILLER = Operation(
    "miller", "ab", "0; run the eta_T loop, with a as its first line's constant", _miller_loop
)
