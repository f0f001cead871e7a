"""SHA-2's constants, which are the leading bits after the point of roots of the first primes."""

from litepair.gateware.models.sha512 import PRIMES, root_fraction
from litepair.host.flow.codegen.c_source import header

SHA2_HEADER = "litepair_sha2.h"


def sha2_header() -> str:
    """Return the C header with the initial states and round constants of SHA-256, -384 and -512."""
    tables = {
        "SHA256_STATE": (PRIMES[:8], 2, 32),
        "SHA256_ROUNDS": (PRIMES[:64], 3, 32),
        "SHA384_STATE": (PRIMES[8:16], 2, 64),
        "SHA512_STATE": (PRIMES[:8], 2, 64),
        "SHA512_ROUNDS": (PRIMES[:80], 3, 64),
    }
    return header(
        {
            f"LP_{name}": ", ".join(f"{root_fraction(prime, degree, bits):#x}u" for prime in primes)
            for name, (primes, degree, bits) in tables.items()
        }
    )
