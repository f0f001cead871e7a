"""The Tate pairing of embedding degree 4: Miller's loop in Jacobian coordinates, and its power."""

from collections.abc import Sequence
from dataclasses import dataclass

from litepair.host.algebra.curve import TateCurve
from litepair.host.algebra.field import Bits, Element, Word, call, repeat
from litepair.host.algebra.program import Entry
from litepair.host.algebra.recoding import steps
from litepair.host.algebra.tower import Fp2, Fp4
from litepair.host.algorithms.curves.subgroups import has_order
from litepair.host.algorithms.curves.weierstrass import (
    Affine,
    Equation,
    Jacobian,
    add_distinct,
    double,
)
from litepair.host.algorithms.registry import register_algorithm
from litepair.host.algorithms.words import Group, all_in_range, decode, encode

_Miller = tuple[Fp4, Jacobian[Element]]


@dataclass(frozen=True)
class _Traces:
    """The traces of g^k and g^(k + 1), for a g of norm 1."""

    low: Fp2
    high: Fp2


@register_algorithm("pairing", TateCurve)
def _entries(curve: TateCurve) -> dict[str, Entry]:
    def on_twist(words: Sequence[Word]) -> Affine[Fp2]:
        x0, x1, y0, y1 = decode(words)
        return Affine(Fp2(x0, x1, curve.tower), Fp2(y0, y1, curve.tower))

    def pair(words: Sequence[Word]) -> list[Word]:
        f = miller_loop(Group(curve).affine(words[:2]), on_twist(words[2:]), curve)
        return encode(final_power(f, curve, words[0]))

    def check_g2(words: Sequence[Word]) -> list[Word]:
        """Scaling by xi and xi^2 takes the twist to the usual form of a curve."""
        q, tower = on_twist(words), curve.tower
        point = Affine(q.x.times_xi(), q.y.times_xi().times_xi())
        # Here xi = i, whose square lies in the base field.
        equation = Equation(a=curve.a * tower.i_squared, b=(0, curve.b * tower.i_squared))
        on_curve = point.satisfies(equation)
        return encode((all_in_range(words), on_curve, has_order(point, curve.order, equation)))

    return {
        "pair": Entry(pair, 6),
        "check": Entry(Group(curve).check, 2),
        "check_g2": Entry(check_g2, 4),
    }


def miller_loop(p: Affine[Element], q: Affine[Fp2], curve: TateCurve) -> Fp4:
    """Return the value at q of the Miller function of p.

    The last line, which would bring the multiple to infinity, is vertical and so left out.
    """
    state = Fp4(q.x.constant(1), q.x.constant(0)), Jacobian(p.x, p.y, p.x.constant(1))
    for doublings, bit in steps(map(int, f"{curve.order - 1:b}"[1:])):
        state = repeat(doublings, _doubling, state, p, q, curve)
        state = call(_addition, state, p, q) if bit else state
    return state[0]


def _doubling(state: _Miller, _: Affine[Element], q: Affine[Fp2], curve: TateCurve) -> _Miller:
    """Taking P along keeps it in the registers where the addition expects it."""
    f, t = state
    doubled, zz = double(t, Equation(a=curve.a, b=curve.b)), t.z.square()
    slope = 3 * ((t.x - zz) * (t.x + zz)) + (curve.a + 3) * zz.square()
    line = _line(q, run=doubled.z * zz, rise=slope * zz, offset=slope * t.x - 2 * t.y.square())
    return f.square() * line, doubled


def _addition(state: _Miller, p: Affine[Element], q: Affine[Fp2]) -> _Miller:
    f, t = state
    total = add_distinct(t, Jacobian(p.x, p.y, p.x.constant(1)))
    rise = (p.y * t.z) * t.z.square() - t.y
    return f * _line(q, run=total.z, rise=rise, offset=rise * p.x - total.z * p.y), total


def _line(q: Affine[Fp2], *, run: Element, rise: Element, offset: Element) -> Fp4:
    """Return run * y - rise * x + offset, at the point that q stands for."""
    across = q.x * rise
    return Fp4(Fp2(offset - across.c0, -across.c1, across.tower), q.y * run)


def final_power(f: Fp4, curve: TateCurve, like: Word) -> Fp4:
    """Return g^((p^2 + 1) / r) for g = conj(f) / f, by a ladder on traces, which lie in Fp2.

    One inversion serves both g and the way back from the traces. It needs f0 * f1 != 0, which
    holds unless the pairing is 1.
    """
    low, high, cross = f.c0.square(), f.c1.square().times_xi(), f.c0 * f.c1
    norm = low - high
    scale = (norm * cross).inverse()
    trace = 2 * ((low + high) * (cross * scale))
    # With g = g0 + g1*v, this is 1 / (4 * g1 * xi).
    tower, p = curve.tower, curve.field.modulus
    back = norm.square() * scale * tower.power(tower.multiply(tower.xi, (p - 8, 0)), -1)

    traces, exponent = _Traces(trace.constant(2), trace), (p * p + 1) // curve.order
    word_bits = curve.field.bits
    for low_bit in reversed(range(0, exponent.bit_length(), word_bits)):
        length = min(word_bits, exponent.bit_length() - low_bit)
        bits = like.constant((exponent >> low_bit) % (1 << length)).to_bits(length)
        traces, _ = repeat(length, _climb, (traces, bits), trace)
    return Fp4(traces.low * pow(2, -1, p), (2 * traces.high - trace * traces.low) * back)


def _climb(state: tuple[_Traces, Bits], trace: Fp2) -> tuple[_Traces, Bits]:
    traces, bits = state
    (bit,), rest = bits.take(1)
    odd = traces.low * traces.high - trace
    even = bit.select(traces.high, traces.low).square() - trace.constant(2)
    return bit.select(_Traces(odd, even), _Traces(even, odd)), rest
