"""Square roots and signs in Fp and in Fp2 = Fp[i], for p = 3 mod 4 and i^2 = -1.

All rest on one power, x^((p - 3)/4), whose square is 1/x if x is a square and -1/x if not. It is a
chain of squarings that leaves the multiplier two thirds idle, so several roots are taken at once.
"""

from collections.abc import Sequence
from typing import Any

from litepair.host.algebra.field import Element, Flag, call
from litepair.host.algebra.inversion import powers
from litepair.host.algebra.tower import Fp2, Pair

Coordinate = Element | Fp2


def _modulus(x: Element) -> int:
    return x.evaluator.field.size


def _inverse_roots(values: Sequence[Element]) -> tuple[Element, ...]:
    return call(powers, tuple(values), (_modulus(values[0]) - 3) // 4)


def _constant_root(square: int, p: int) -> int:
    return pow(square, (p + 1) // 4, p)


def invert_by_root(x: Element) -> Element:
    """Return 1/x, or 0 for 0. A program that takes roots needs no further chain for this."""
    (root,) = _inverse_roots([x])
    return root.square().square() * x


def roots_of_ratios(ratios: Sequence[tuple[Any, Any]], non_square: Any) -> list[tuple[Flag, Any]]:
    """For each u/v, return whether it is a square, and a root of it or else of non_square * u/v."""
    if isinstance(ratios[0][0], Element):
        return _roots_in_fp(ratios, non_square)
    return _roots_in_fp2(ratios, non_square)


def _roots_in_fp(
    ratios: Sequence[tuple[Element, Element]], non_square: int
) -> list[tuple[Flag, Element]]:
    roots = []
    for (u, v), factor in zip(ratios, _inverse_roots([u * v for u, v in ratios]), strict=True):
        root = u * factor
        is_square = (root.square() * v - u).is_zero()
        other = root * _constant_root(-non_square, _modulus(u))
        roots.append((is_square, is_square.select(root, other)))
    return roots


def _roots_in_fp2(ratios: Sequence[tuple[Fp2, Fp2]], non_square: Pair) -> list[tuple[Flag, Fp2]]:
    """Write u/v as w/n with n in Fp, and let t = w0 + |w|. Then (t + w1*i)^2 = 2*n*t * w/n."""
    numerators = [u * v.conjugate() for u, v in ratios]
    norms = [w.norm() for w in numerators]
    non_square_norm = non_square[0] ** 2 + non_square[1] ** 2

    verdicts, unscaled, scales = [], [], []
    for (_, v), w, norm, factor in zip(
        ratios, numerators, norms, _inverse_roots(norms), strict=True
    ):
        length = norm * factor
        is_square = (length.square() - norm).is_zero()
        other = w * non_square, length * _constant_root(-non_square_norm, _modulus(norm))
        w, length = is_square.select((w, length), other)
        t = (w.c0 + length).is_zero().select(w.c0 - length, w.c0 + length)
        verdicts.append(is_square)
        unscaled.append(Fp2(t, w.c1, w.tower))
        scales.append(2 * v.norm() * t)

    roots = []
    for direction, scale, factor in zip(unscaled, scales, _inverse_roots(scales), strict=True):
        root = direction * factor
        roots.append((factor.square() * scale - 1).is_zero().select(root, root * (0, 1)))
    return list(zip(verdicts, roots, strict=True))


def is_large(x: Coordinate) -> Flag:
    """Whether x comes after -x, with the imaginary part deciding: a compressed point's sign."""
    if isinstance(x, Fp2):
        return is_large(x.c1.is_zero().select(x.c0, x.c1))
    return ~x.to_word().is_below((_modulus(x) + 1) // 2)


def is_odd(x: Coordinate) -> Flag:
    """RFC 9380's sgn0, where the real part decides. Half of an odd number is a large one."""
    if isinstance(x, Fp2):
        return is_odd(x.c0.is_zero().select(x.c1, x.c0))
    return is_large(x * ((_modulus(x) + 1) // 2))
