"""Square roots in any prime field, by Tonelli and Shanks, in constant time and few instructions."""

from dataclasses import dataclass
from itertools import count
from math import ceil

from litepair.host.algebra.field import Bits, Element, Word, call, repeat
from litepair.host.algebra.inversion import Elements
from litepair.host.algorithms.curves.windowed import pick

_WINDOW_BITS = 2


@dataclass(frozen=True)
class _Powers:
    totals: Elements
    exponent: Bits


@dataclass(frozen=True)
class _Guess:
    """`root` squared is the value times `error`, whose order is a power of 2 below `unit`'s."""

    root: Element
    error: Element
    unit: Element


def square_roots(*values: Element) -> list[Element]:
    """Return a root of each value that has one. For any other, the result's square differs."""
    p = values[0].evaluator.field.size
    twos = ((p - 1) & (1 - p)).bit_length() - 1
    odd = (p - 1) >> twos
    non_square = next(x for x in count(2) if pow(x, (p - 1) // 2, p) != 1)
    roots = []
    for value, factor in zip(values, _powers(values, odd // 2), strict=True):
        root = value * factor
        guess = _Guess(root, root * factor, value.constant(pow(non_square, odd, p)))
        for squarings in reversed(range(twos - 1)):
            guess = call(_corrected, guess, repeat(squarings, Element.square, guess.error))
        roots.append(guess.root)
    return roots


def _corrected(guess: _Guess, sign: Element) -> _Guess:
    unit = guess.unit.square()
    other = guess.root * guess.unit, guess.error * unit
    return _Guess(*(sign - 1).is_zero().select((guess.root, guess.error), other), unit)


def _powers(values: Elements, exponent: int) -> Elements:
    """`inversion.powers` is a third quicker, but takes an instruction for every product."""
    tables = tuple(tuple(x**digit for digit in range(1 << _WINDOW_BITS)) for x in values)
    evaluator, windows = values[0].evaluator, ceil(exponent.bit_length() / _WINDOW_BITS)
    bits = Word(evaluator, evaluator.word(exponent)).to_bits(windows * _WINDOW_BITS)
    return repeat(windows, _window, _Powers(tuple(x[0] for x in tables), bits), tables).totals


def _window(progress: _Powers, tables: tuple[Elements, ...]) -> _Powers:
    digit, rest = progress.exponent.take(_WINDOW_BITS)
    pairs = zip(progress.totals, tables, strict=True)
    return _Powers(tuple(x ** (1 << _WINDOW_BITS) * pick(table, digit) for x, table in pairs), rest)
