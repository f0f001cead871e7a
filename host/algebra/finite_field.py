"""The base fields, with their arithmetic on plain integers."""

import math
from dataclasses import dataclass

from litepair.gateware.models.binary import square_root
from litepair.gateware.models.trits import Trinomial


@dataclass(frozen=True)
class PrimeField:
    """GF(p), whose elements are the integers from 0 to `modulus` - 1."""

    modulus: int

    @property
    def size(self) -> int:
        """The number of elements."""
        return self.modulus

    @property
    def bits(self) -> int:
        """The bits that hold an element."""
        return self.modulus.bit_length()

    def reduce(self, value: int) -> int:
        """Return the element that any integer stands for, a negative one included."""
        return value % self.modulus

    def add(self, a: int, b: int) -> int:
        """Return a + b modulo p."""
        return (a + b) % self.modulus

    def negate(self, a: int) -> int:
        """Return -a modulo p."""
        return -a % self.modulus

    def multiply(self, a: int, b: int) -> int:
        """Return a * b modulo p."""
        return a * b % self.modulus

    def to_word(self, number: int) -> int:
        """Return the engine's word for a number that a user writes. Here they are the same."""
        return number


@dataclass(frozen=True)
class BinaryField:
    """GF(2)[z] modulo `polynomial`. Bit i of an integer is the coefficient of z^i."""

    polynomial: int
    characteristic = 2

    @property
    def degree(self) -> int:
        """The m of GF(2^m)."""
        return self.bits

    @property
    def size(self) -> int:
        """The number of elements."""
        return 1 << self.bits

    @property
    def bits(self) -> int:
        """The bits that hold an element, one for each coefficient."""
        return self.polynomial.bit_length() - 1

    def reduce(self, value: int) -> int:
        """Return the remainder of a polynomial of any degree. The integer's sign is ignored."""
        value = abs(value)  # Here -x = x.
        while excess := value >> self.bits:
            value ^= _carryless_product(self.polynomial, excess)
        return value

    def add(self, a: int, b: int) -> int:
        """Return a + b, which is the exclusive or of their bits."""
        return a ^ b

    def negate(self, a: int) -> int:
        """Return a itself, since -a = a in characteristic 2."""
        return a

    def multiply(self, a: int, b: int) -> int:
        """Return the product of two polynomials, modulo the field's."""
        return self.reduce(int(f"{a:b}", 4) if a == b else _carryless_product(a, b))

    def square_root(self, a: int) -> int:
        """Return the one element whose square is a. Every element has one."""
        return square_root(a, self.polynomial)

    def to_word(self, number: int) -> int:
        """Return the engine's word for a number that a user writes. Here they are the same."""
        return number


def _carryless_product(a: int, b: int) -> int:
    product = 0
    while a:
        index = a.bit_length() - 1
        product, a = product ^ b << index, a ^ 1 << index
    return product


@dataclass(frozen=True, kw_only=True)
class TernaryField(Trinomial):
    """GF(3^degree). Its integers are the engine's words, and users write the sum of a_i * 3^i."""

    characteristic = 3

    @property
    def size(self) -> int:
        """The number of elements. A word can be larger than this, since a trit takes two bits."""
        return int(3**self.degree)

    @property
    def bits(self) -> int:
        """The bits that hold an element, two for each coefficient."""
        return 2 * self.degree

    def reduce(self, value: int) -> int:
        """Return the low `bits` bits of a word. A negative integer stands for a negated word."""
        return self.negate(-value) if value < 0 else value % (1 << self.bits)

    def to_word(self, number: int) -> int:
        """Return the engine's word for the number whose digits in base 3 are the coefficients.

        The word's low half marks the coefficients that are 1, and its high half those that are 2.
        """
        word = 0
        for index in range(self.degree):
            number, trit = divmod(number, 3)
            word |= (0, 1, 1 << self.degree)[trit] << index
        return word


FiniteField = PrimeField | BinaryField | TernaryField


def encoded_bytes(field: FiniteField) -> int:
    """Return the whole bytes that an element's word takes."""
    return math.ceil(field.bits / 8)
