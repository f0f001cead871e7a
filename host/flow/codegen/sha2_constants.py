"""SHA-2's constants, which are the leading bits after the point of roots of the first primes."""

from collections.abc import Iterable
from hashlib import sha256
from struct import unpack

from litepair.gateware.models.sha512 import PRIMES, root_fraction
from litepair.host.flow.codegen.c_source import header

SHA2_HEADER = "litepair_sha2.h"
# A message that sets and clears each bit of a word.
_TEST = bytes.fromhex("5a3c96e1a5c3691e")


def sha2_header() -> str:
    """Return the C header with the initial states and round constants of SHA-256, -384 and -512."""
    tables = {
        "SHA256_STATE": (PRIMES[:8], 2, 32),
        "SHA256_ROUNDS": (PRIMES[:64], 3, 32),
        "SHA384_STATE": (PRIMES[8:16], 2, 64),
        "SHA512_STATE": (PRIMES[:8], 2, 64),
        "SHA512_ROUNDS": (PRIMES[:80], 3, 64),
    }
    values: dict[str, Iterable[int]] = {
        name: [root_fraction(prime, degree, bits) for prime in primes]
        for name, (primes, degree, bits) in tables.items()
    }
    values["SHA256_TEST_BLOCK"] = (_TEST + b"\x80").ljust(56, b"\0") + (8 * len(_TEST)).to_bytes(8)
    values["SHA256_TEST_STATE"] = unpack(">8I", sha256(_TEST).digest())
    return header({f"LP_{x}": ", ".join(f"{y:#x}u" for y in each) for x, each in values.items()})
