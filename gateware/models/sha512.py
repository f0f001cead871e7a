"""SHA-512's steps on integers, after FIPS 180-4: the model that its units are held to."""

from collections.abc import Sequence

WORD_BITS = 64
STATE_WORDS, BLOCK_WORDS, ROUNDS = 8, 16, 80
PRIMES = [n for n in range(2, 410) if all(n % divisor for divisor in range(2, n))]
# The rotations of each mixing function. A negative one is a shift.
SUM0, SUM1, SIGMA0, SIGMA1 = (28, 34, 39), (14, 18, 41), (1, 8, -7), (19, 61, -6)
_MASK = (1 << WORD_BITS) - 1


def root_fraction(prime: int, degree: int, bits: int) -> int:
    """Return the leading bits after the point of a prime's root, which are SHA-2's constants."""
    root = 0
    for bit in reversed(range(bits + prime.bit_length())):
        if (root | 1 << bit) ** degree <= prime << degree * bits:
            root |= 1 << bit
    return root % (1 << bits)


INITIAL_STATE = [root_fraction(prime, 2, WORD_BITS) for prime in PRIMES[:STATE_WORDS]]
ROUND_CONSTANTS = [root_fraction(prime, 3, WORD_BITS) for prime in PRIMES[:ROUNDS]]


def _mixed(word: int, turns: Sequence[int]) -> int:
    x, y, z = ((word | word << WORD_BITS) >> by if by > 0 else word >> -by for by in turns)
    return (x ^ y ^ z) & _MASK


def next_word(window: Sequence[int]) -> int:
    """Return the word of the message schedule that follows these."""
    mixed = _mixed(window[-2], SIGMA1) + _mixed(window[-15], SIGMA0)
    return (mixed + window[-7] + window[-16]) & _MASK


def after_round(working: Sequence[int], index: int, word: int) -> list[int]:
    """Return the working words a to h after round `index`, which takes `word` of the schedule."""
    a, b, c, d, e, f, g, h = working
    first = h + _mixed(e, SUM1) + (e & f | ~e & g) + ROUND_CONSTANTS[index] + word
    second = _mixed(a, SUM0) + (a & b | c & (a | b))
    return [(first + second) & _MASK, a, b, c, (d + first) & _MASK, e, f, g]
