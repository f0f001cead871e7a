"""The operations of GF(3^m), with the software model that their units are held to."""

from collections.abc import Callable
from itertools import product

from litepair.gateware.engine.operations import Operands, Operation, UnitState
from litepair.gateware.engine.trits import Trinomial

_Model = Callable[[Trinomial, Operands], int]
# Coefficients by their powers of o and s, where o^3 = o + b and s^2 = -1.
_Sextic = dict[tuple[int, int], int]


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


def _times(field: Trinomial, value: int, factor: int) -> int:
    return (0, value, field.negate(value))[factor % 3]


def _shifted_product(field: Trinomial, b: int, f: _Sextic, g: _Sextic) -> list[int]:
    """Multiply term by term, and answer in the basis of the powers of o - b."""
    total = {(o, s): 0 for o in range(5) for s in range(2)}
    for ((o1, s1), left), ((o2, s2), right) in product(f.items(), g.items()):
        key, term = (o1 + o2, s1 ^ s2), field.multiply(left, right)
        total[key] = field.add(total[key], _times(field, term, (-1) ** (s1 & s2)))
    powers_of_o = (1, 0, 0), (b, 1, 0), (1, -b, 1), (-b, 1, 0), (-1, 0, 1)
    return [
        field.add(*(_times(field, total[o, s], each[place]) for o, each in enumerate(powers_of_o)))
        for place, s in product(range(3), range(2))
    ]


def _miller_loop(state: UnitState, x: Operands) -> int:
    field, held, b = _field(state), state.held, state.curve_b
    minus = field.negate
    f = {(0, 0): x.a, (0, 1): held["yq"], (1, 0): held["yp"]}
    for _ in range((field.degree + 1) // 2):
        t, u = field.add(held["xp"], held["xq"]), field.multiply(held["yp"], held["yq"])
        line = {(0, 0): minus(field.multiply(t, t)), (0, 1): u, (1, 0): minus(t), (2, 0): minus(1)}
        shifted = _shifted_product(field, b, f, line)
        f = {
            divmod(at, 2): _times(field, field.cube(c), (-1) ** at) for at, c in enumerate(shifted)
        }
        held["xq"] = field.add(field.cube(held["xq"], 2), _times(field, 1, -b))
        held["yq"] = minus(field.cube(held["yq"], 2))
    held.update((f"f{at}", each) for at, each in enumerate(shifted))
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
