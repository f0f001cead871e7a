"""SHA-2's constants, which are the leading bits after the point of roots of the first primes."""

from litepair.host.flow.c_source import header

SHA2_HEADER = "litepair_sha2.h"
_PRIMES = [n for n in range(2, 410) if all(n % divisor for divisor in range(2, n))]


def _fraction(prime: int, degree: int, bits: int) -> int:
    root = 0
    for bit in reversed(range(bits + prime.bit_length())):
        if (root | 1 << bit) ** degree <= prime << degree * bits:
            root |= 1 << bit
    return root % (1 << bits)


def sha2_header() -> str:
    tables = {
        "SHA256_STATE": (_PRIMES[:8], 2, 32),
        "SHA256_ROUNDS": (_PRIMES[:64], 3, 32),
        "SHA384_STATE": (_PRIMES[8:16], 2, 64),
        "SHA512_STATE": (_PRIMES[:8], 2, 64),
        "SHA512_ROUNDS": (_PRIMES[:80], 3, 64),
    }
    return header(
        {
            f"LP_{name}": ", ".join(f"{_fraction(prime, degree, bits):#x}u" for prime in primes)
            for name, (primes, degree, bits) in tables.items()
        }
    )
