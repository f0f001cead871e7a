"""The base fields, with their arithmetic on plain integers."""

from dataclasses import dataclass

from litepair.gateware.models.binary import square_root
from litepair.gateware.models.trits import Trinomial


@dataclass(frozen=True)
class PrimeField:
    modulus: int

    @property
    def size(self) -> int:
        return self.modulus

    @property
    def bits(self) -> int:
        return self.modulus.bit_length()

    def reduce(self, value: int) -> int:
        return value % self.modulus

    def add(self, a: int, b: int) -> int:
        return (a + b) % self.modulus

    def negate(self, a: int) -> int:
        return -a % self.modulus

    def multiply(self, a: int, b: int) -> int:
        return a * b % self.modulus

    def to_word(self, number: int) -> int:
        return number


@dataclass(frozen=True)
class BinaryField:
    """GF(2)[z] modulo `polynomial`. Bit i of an integer is the coefficient of z^i."""

    polynomial: int
    characteristic = 2

    @property
    def degree(self) -> int:
        return self.bits

    @property
    def size(self) -> int:
        return 1 << self.bits

    @property
    def bits(self) -> int:
        return self.polynomial.bit_length() - 1

    def reduce(self, value: int) -> int:
        value = abs(value)  # Here -x = x.
        while excess := value >> self.bits:
            value ^= _carryless_product(self.polynomial, excess)
        return value

    def add(self, a: int, b: int) -> int:
        return a ^ b

    def negate(self, a: int) -> int:
        return a

    def multiply(self, a: int, b: int) -> int:
        return self.reduce(int(f"{a:b}", 4) if a == b else _carryless_product(a, b))

    def square_root(self, a: int) -> int:
        return square_root(a, self.polynomial)

    def to_word(self, number: int) -> int:
        return number

    def to_number(self, word: int) -> int:
        return word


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
        return int(3**self.degree)

    @property
    def bits(self) -> int:
        return 2 * self.degree

    def reduce(self, value: int) -> int:
        return self.negate(-value) if value < 0 else value % (1 << self.bits)

    def to_word(self, number: int) -> int:
        word = 0
        for index in range(self.degree):
            number, trit = divmod(number, 3)
            word |= (0, 1, 1 << self.degree)[trit] << index
        return word

    def to_number(self, word: int) -> int:
        planes = self.unpack(word)
        return int(f"{planes.ones:b}", 3) + 2 * int(f"{planes.twos:b}", 3)


FiniteField = PrimeField | BinaryField | TernaryField


def encoded_bytes(field: FiniteField) -> int:
    return -(-field.bits // 8)
