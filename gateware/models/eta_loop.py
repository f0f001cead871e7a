"""The ternary eta_T loop, term by term: the model that the Miller stage is held to."""

from itertools import product

from litepair.gateware.models.trits import Trinomial

# Coefficients by their powers of o and s, where o^3 = o + b and s^2 = -1.
_Sextic = dict[tuple[int, int], int]
_Point = tuple[int, int]


def miller_loop(
    field: Trinomial, b: int, p: _Point, q: _Point, first: int
) -> tuple[list[int], _Point]:
    """Return the loop's six coefficients, and what has become of Q.

    The curve is y^2 = x^3 - x + b, and `first` is the constant of the first line.
    """
    (xp, yp), (xq, yq), minus = p, q, field.negate
    f = {(0, 0): first, (0, 1): yq, (1, 0): yp}
    for _ in range((field.degree + 1) // 2):
        t, u = field.add(xp, xq), field.multiply(yp, yq)
        line = {(0, 0): minus(field.multiply(t, t)), (0, 1): u, (1, 0): minus(t), (2, 0): minus(1)}
        shifted = _shifted_product(field, b, f, line)
        f = {
            divmod(at, 2): _times(field, field.cube(c), (-1) ** at) for at, c in enumerate(shifted)
        }
        xq, yq = field.add(field.cube(xq, 2), _times(field, 1, -b)), minus(field.cube(yq, 2))
    return shifted, (xq, yq)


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
