"""The families of pairing-friendly curves with embedding degree 12."""

from litepair.host.algebra.families.bls12 import Bls12
from litepair.host.algebra.families.bn import Bn

BN, BLS12 = Bn(), Bls12()
FAMILIES = {family.name: family for family in (BN, BLS12)}
