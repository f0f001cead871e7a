"""The built-in curves. NIST's are from FIPS 186-4; bn254 is from EIP-196 and EIP-197."""

from litepair.host.algebra.curve import (
    BinaryCurve,
    Curve,
    PairingCurve,
    WeierstrassCurve,
    bn_modulus,
    bn_order,
)
from litepair.host.algebra.finite_field import BinaryField, PrimeField
from litepair.host.algebra.tower import Tower

P256 = WeierstrassCurve(
    name="p256",
    aliases=("secp256r1", "prime256v1", "nistp256"),
    field=PrimeField(2**256 - 2**224 + 2**192 + 2**96 - 1),
    a=-3,
    b=0x5AC635D8AA3A93E7B3EBBD55769886BC651D06B0CC53B0F63BCE3C3E27D2604B,
    order=0xFFFFFFFF00000000FFFFFFFFFFFFFFFFBCE6FAADA7179E84F3B9CAC2FC632551,
    generator=(
        0x6B17D1F2E12C4247F8BCE6E563A440F277037D812DEB33A0F4A13945D898C296,
        0x4FE342E2FE1A7F9B8EE7EB4A7C0F9E162BCE33576B315ECECBB6406837BF51F5,
    ),
)

_BN254_U = 4965661367192848881
BN254 = PairingCurve(
    name="bn254",
    aliases=("alt_bn128", "bn128"),
    family="bn",
    u=_BN254_U,
    field=PrimeField(bn_modulus(_BN254_U)),
    a=0,
    b=3,
    order=bn_order(_BN254_U),
    generator=(1, 2),
    tower=Tower(p=bn_modulus(_BN254_U), i_squared=-1, xi=(9, 1)),
    twist="D",
    twist_generator=(
        (
            0x1800DEEF121F1E76426A00665E5C4479674322D4F75EDADD46DEBD5CD992F6ED,
            0x198E9393920D483A7260BFB731FB5D25F1AA493335A9E71297E485B7AEF312C2,
        ),
        (
            0x12C85EA5DB8C6DEB4AAB71808DCB408FE3D1E7690C43D37B4CE6CC0166FA7DAA,
            0x090689D0585FF075EC9E99AD690C3395BC4B313370B38EF355ACDADCD122975B,
        ),
    ),
)

B163 = BinaryCurve(
    name="b163",
    aliases=("sect163r2", "nistb163"),
    field=BinaryField(2**163 + 2**7 + 2**6 + 2**3 + 1),
    a=1,
    b=0x20A601907B8C953CA1481EB10512F78744A3205FD,
    order=0x40000000000000000000292FE77E70C12A4234C33,
    cofactor=2,
    generator=(
        0x3F0EBA16286A2D57EA0991168D4994637E8343E36,
        0x0D51FBC6C71A0094FA2CDD545B11C5C0C797324F1,
    ),
)

CURVES: dict[str, Curve] = {curve.name: curve for curve in (P256, BN254, B163)}


def spelling_key(name: str) -> str:
    """Return what spellings of one name share: `P-256`, `p_256` and `p256` are the same."""
    return name.lower().replace("-", "").replace("_", "")


def find_curve(name: str) -> Curve | None:
    for curve in CURVES.values():
        if spelling_key(name) in map(spelling_key, (curve.name, *curve.aliases)):
            return curve
    return None
