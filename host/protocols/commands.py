"""The console commands that a firmware may leave out, and the curves' programs that each runs."""

from dataclasses import dataclass

from litepair.host.algebra.curve import Curve
from litepair.host.algebra.curves import BLS12_381, BN254
from litepair.host.algorithms import programs_for


@dataclass(frozen=True)
class Needs:
    """It is of some use with its first program, and then takes those others that a curve has."""

    programs: tuple[str, ...] = ()
    curves: tuple[Curve, ...] = ()  # If not all that have the first program.

    def applies_to(self, curve: Curve) -> bool:
        is_allowed = not self.curves or curve in self.curves
        return bool(self.programs) and is_allowed and self.programs[0] in programs_for(curve)


_SIGNING = Needs(("g1bls", "g2bls", "pairing", "ecmul", "g2mul", "g1confirm", "g2confirm"))

COMMANDS = {
    "ecmul": Needs(("ecmul", "g1confirm")),
    "g2mul": Needs(("g2mul", "g2confirm")),
    "x25519": Needs(("x25519", "g1confirm")),
    "pair": Needs(("pairing",)),
    "ecdh": Needs(("ecmul", "g1confirm")),
    "ecdsa": Needs(("ecdsa", "scalar", "ecmul", "g1confirm")),
    "bls": _SIGNING,
    "drand": Needs(("g2bls", "g1bls", "pairing")),
    "eth": Needs(("ecmul", "pairing", "g1sum", "g2sum", "g1bls", "g2bls"), (BN254, BLS12_381)),
    "groth16": Needs(("g1sum", "pairing")),
    "joux": _SIGNING,
    "ibe": _SIGNING,
    "peks": _SIGNING,
    "aes": Needs(),
    "sha512": Needs(),
    "modexp": Needs(),
    "sha256": Needs(),
    "expand_xmd": Needs(),
}
