"""The base fields, with their arithmetic on plain integers."""

from dataclasses import dataclass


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


@dataclass(frozen=True)
class BinaryField:
    """GF(2)[z] modulo `polynomial`. Bit i of an integer is the coefficient of z^i."""

    polynomial: int

    @property
    def size(self) -> int:
        return 1 << self.bits

    @property
    def bits(self) -> int:
        return self.polynomial.bit_length() - 1

    def reduce(self, value: int) -> int:
        value = abs(value)  # Here -x = x.
        while (excess := value.bit_length() - self.polynomial.bit_length()) >= 0:
            value ^= self.polynomial << excess
        return value

    def add(self, a: int, b: int) -> int:
        return a ^ b

    def negate(self, a: int) -> int:
        return a

    def multiply(self, a: int, b: int) -> int:
        product = 0
        for index in range(a.bit_length()):
            if a >> index & 1:
                product ^= b << index
        return self.reduce(product)


FiniteField = PrimeField | BinaryField


def encoded_bytes(field: FiniteField) -> int:
    return -(-field.bits // 8)
