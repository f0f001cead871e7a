"""BLS12-381's points and signatures, by arkworks, in the encodings that the protocols use."""

from py_arkworks_bls12381 import G1Point, G2Point, Scalar

from litepair.host.algebra.curves import BLS12_381
from support import oracles

P, ORDER = BLS12_381.field.modulus, BLS12_381.order
TAG = b"BLS_SIG_BLS12381G2_XMD:SHA-256_SSWU_RO_POP_"
GROUPS = {1: G1Point, 2: G2Point}


def times(point, k):
    return point * Scalar(k % ORDER)


def multiple(group, k):
    return times(GROUPS[group](), k)


def compressed(group, k):
    return multiple(group, k).to_compressed_bytes()


def signed(secret, message, tag=TAG, group=2):
    return times(GROUPS[group].hash_to_curve(message, tag), secret)


def signature(secret, message, tag=TAG, group=2):
    return signed(secret, message, tag, group).to_compressed_bytes()


def numbers(point):
    """Return x then y, each with its real part first. Infinity is all zeros."""
    data = point.to_xy_bytes_be()
    return [int.from_bytes(data[at : at + 48]) for at in range(0, len(data), 48)]


def padded(*parts):
    """Write points and field elements as EIP-2537 does."""
    flat = [x for part in parts for x in ([part] if isinstance(part, int) else numbers(part))]
    return b"".join(x.to_bytes(64) for x in flat)


def outside_subgroup(group):
    """Return a point of the curve, or of the twist, whose order divides the cofactor."""
    if group == 1:
        values = oracles.multiple(BLS12_381, ORDER, oracles.point_outside_subgroup(BLS12_381))
    else:
        values = oracles.twist_point_outside_g2(BLS12_381, pure_cofactor=True)
    return GROUPS[group].from_xy_bytes_unchecked_be(b"".join(x.to_bytes(48) for x in values))
