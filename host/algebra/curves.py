"""The built-in curves.

The NIST curves are from FIPS 186-4, secp256k1 from SEC 2, curve25519 and edwards25519 from
RFC 7748, bn254 from EIP-196 and EIP-197, and bls12_381 from the CFRG's "Pairing-Friendly Curves".
bn256_hydra is the curve of Chang et al.'s Hydra paper, which gives no generators; neither does
bn254n have standard ones, so those of both are a convention. Marnane's study names no curve for its
Tate pairing, so cp256_k4 is a Cocks-Pinch curve of that size. Its order gives 64 bits of security
at most.
"""

from collections.abc import Iterable

from litepair.host.algebra.curve import (
    BinaryCurve,
    Curve,
    EdwardsCurve,
    MontgomeryCurve,
    TateCurve,
    WeierstrassCurve,
    pairing_curve,
)
from litepair.host.algebra.families import BLS12, BN
from litepair.host.algebra.finite_field import BinaryField, PrimeField
from litepair.host.algebra.supersingular import ETA_CURVES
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

P384 = WeierstrassCurve(
    name="p384",
    aliases=("secp384r1", "nistp384"),
    field=PrimeField(2**384 - 2**128 - 2**96 + 2**32 - 1),
    a=-3,
    b=0xB3312FA7E23EE7E4988E056BE3F82D19181D9C6EFE8141120314088F5013875AC656398D8A2ED19D2A85C8EDD3EC2AEF,
    order=0xFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFC7634D81F4372DDF581A0DB248B0A77AECEC196ACCC52973,
    generator=(
        0xAA87CA22BE8B05378EB1C71EF320AD746E1D3B628BA79B9859F741E082542A385502F25DBF55296C3A545E3872760AB7,
        0x3617DE4A96262C6F5D9E98BF9292DC29F8F41DBD289A147CE9DA3113B5F0B8C00A60B1CE1D7E819D7A431D7C90EA0E5F,
    ),
)

SECP256K1 = WeierstrassCurve(
    name="secp256k1",
    aliases=("k256",),
    field=PrimeField(2**256 - 2**32 - 977),
    a=0,
    b=7,
    order=0xFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFEBAAEDCE6AF48A03BBFD25E8CD0364141,
    generator=(
        0x79BE667EF9DCBBAC55A06295CE870B07029BFCDB2DCE28D959F2815B16F81798,
        0x483ADA7726A3C4655DA4FBFC0E1108A8FD17B448A68554199C47D08FFB10D4B8,
    ),
)

CURVE25519 = MontgomeryCurve(
    name="curve25519",
    aliases=("x25519",),
    field=PrimeField(2**255 - 19),
    a=486662,
    order=2**252 + 0x14DEF9DEA2F79CD65812631A5CF5D3ED,
    cofactor=8,
    generator=(9,),
)

EDWARDS25519 = EdwardsCurve(
    name="edwards25519",
    aliases=("ed25519",),
    field=CURVE25519.field,
    a=-1,
    d=0x52036CEE2B6FFE738CC740797779E89800700A4D4141D8AB75EB4DCA135978A3,
    order=CURVE25519.order,
    cofactor=8,
    generator=(
        0x216936D3CD6E53FEC0A4E231FDD6DC5C692CC7609525A7B2C9562D608F25D51A,
        0x6666666666666666666666666666666666666666666666666666666666666658,
    ),
)

BN254 = pairing_curve(
    name="bn254",
    aliases=("alt_bn128", "bn128"),
    family=BN,
    u=4965661367192848881,
    b=3,
    generator=(1, 2),
    xi=(9, 1),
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

BN254N = pairing_curve(
    name="bn254n",
    aliases=("fp254bnb",),
    family=BN,
    u=-(2**62 + 2**55 + 1),
    b=2,
    generator=(-1, 1),
    xi=(1, 1),
    twist="D",
    twist_generator=(
        (
            0x061A10BB519EB62FEB8D8C7E8C61EDB6A4648BBB4898BF0D91EE4224C803FB2B,
            0x0516AAF9BA737833310AA78C5982AA5B1F4D746BAE3784B70D8C34C1E7D54CF3,
        ),
        (
            0x021897A06BAF93439A90E096698C822329BD0AE6BDBE09BD19F0E07891CD2B9A,
            0x0EBB2B0E7C8B15268F6D4456F5F38D37B09006FFD739C9578A2D1AEC6B3ACE9B,
        ),
    ),
)

BN256_HYDRA = pairing_curve(
    name="bn256_hydra",
    family=BN,
    u=0x6000000000001F2D,
    b=24,
    generator=(1, 5),
    i_squared=-2,
    xi=(1, 1),
    twist="D",
    twist_generator=(
        (
            0x1EBDE3F30C36E09D0DC7842FE0B322C5D32C9CDC1BABB680DFD8A9F8607990DA,
            0x16543EB77814808DE36AA28DE7E0CB44596EF40B0DBAF3C376A0D166E5BD79C9,
        ),
        (
            0x69C5BFBC7CA640A9A9B9EF0A81F0478626B713354EA9ECF5B29D9EA81C5EF486,
            0x5CBFC022B4A8E004F3549BF9A72B68DAACF003D2C6FDC2795B859CC953B45B85,
        ),
    ),
)

BLS12_381 = pairing_curve(
    name="bls12_381",
    family=BLS12,
    u=-0xD201000000010000,
    b=4,
    generator=(
        0x17F1D3A73197D7942695638C4FA9AC0FC3688C4F9774B905A14E3A3F171BAC586C55E83FF97A1AEFFB3AF00ADB22C6BB,
        0x08B3F481E3AAA0F1A09E30ED741D8AE4FCF5E095D5D00AF600DB18CB2C04B3EDD03CC744A2888AE40CAA232946C5E7E1,
    ),
    xi=(1, 1),
    twist="M",
    twist_generator=(
        (
            0x024AA2B2F08F0A91260805272DC51051C6E47AD4FA403B02B4510B647AE3D1770BAC0326A805BBEFD48056C8C121BDB8,
            0x13E02B6052719F607DACD3A088274F65596BD0D09920B61AB5DA61BBDC7F5049334CF11213945D57E5AC7D055D042B7E,
        ),
        (
            0x0CE5D527727D6E118CC9CDC6DA2E351AADFD9BAA8CBDD3A76D429A695160D12C923AC9CC3BACA289E193548608B82801,
            0x0606C4A02EA734CC32ACD2B02BC28B99CB3E287E85A763AF267492AB572E99AB3F370D275CEC1DA1AAA9075FF05F79BE,
        ),
    ),
)

_CP256 = 0xB7D301FBE7256795FEA358CDBD1655EB65B98FCAE15BD5F4AB50D2C359601125
CP256_K4 = TateCurve(
    name="cp256_k4",
    field=PrimeField(_CP256),
    a=-3,
    b=0x0E1DB98AA50B5D6868DB5F844EFE817D88ED47B62176BAEC97FD61EC2EA7C775,
    order=0x8000000000000000000000000002BE8D,
    cofactor=0x16FA603F7CE4ACF2BFD46B19B7A24C9F0,
    generator=(
        0x671675BD7D2623F5372D37C08EB6012CEA738AA676D2C9848EF04F243DFC3F68,
        0x5E5652741E2D92AE4252797CC697EBF2EF2F63D400417DCE08187BAD08BEB534,
    ),
    tower=Tower(p=_CP256, i_squared=-2, xi=(0, 1)),
    twist_generator=(
        (
            0x7DE23FBAA261011A06A0C702FA3176A77C33C3873A7972AA622A9462012E8217,
            0x63E512A367FE4569AEF71FDCE7A53C2A879CC856E32F491BF09BE4BDE6B3F4CB,
        ),
        (
            0x3E1A965AD50ACAA1DF7ECE041182A779CDD5544D5373510875C0B91E83D14012,
            0x1B3160C6055C3C52D5889EF05F22A95876CFC0942637F1E48D76831275DF9C37,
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

K163 = BinaryCurve(
    name="k163",
    aliases=("sect163k1", "nistk163"),
    field=B163.field,
    a=1,
    b=1,
    order=0x4000000000000000000020108A2E0CC0D99F8A5EF,
    cofactor=2,
    generator=(
        0x2FE13C0537BBC11ACAA07D793DE4E6D5E5C94EEE8,
        0x289070FB05D38FF58321F2E800536D538CCDAA3D9,
    ),
)

B233 = BinaryCurve(
    name="b233",
    aliases=("sect233r1", "nistb233"),
    field=BinaryField(2**233 + 2**74 + 1),
    a=1,
    b=0x66647EDE6C332C7F8C0923BB58213B333B20E9CE4281FE115F7D8F90AD,
    order=0x1000000000000000000000000000013E974E72F8A6922031D2603CFE0D7,
    cofactor=2,
    generator=(
        0x0FAC9DFCBAC8313BB2139F1BB755FEF65BC391F8B36F8F8EB7371FD558B,
        0x1006A08A41903350678E58528BEBF8A0BEFF867A7CA36716F7E01F81052,
    ),
)

K233 = BinaryCurve(
    name="k233",
    aliases=("sect233k1", "nistk233"),
    field=B233.field,
    a=0,
    b=1,
    order=0x8000000000000000000000000000069D5BB915BCD46EFB1AD5F173ABDF,
    cofactor=4,
    generator=(
        0x17232BA853A7E731AF129F22FF4149563A419C26BF50A4C9D6EEFAD6126,
        0x1DB537DECE819B7F70F555A67C427A8CD9BF18AEB9B56E0C11056FAE6A3,
    ),
)

CURVES: dict[str, Curve] = {
    curve.name: curve
    for curve in (
        *(P256, P384, SECP256K1, CURVE25519, EDWARDS25519),
        *(BN254, BN254N, BN256_HYDRA, BLS12_381, CP256_K4),
        *(B163, K163, B233, K233),
    )
}
# The broken curves are kept apart, so that no protocol can be given one.
BUILT_IN_CURVES: tuple[Curve, ...] = (*CURVES.values(), *ETA_CURVES.values())


def spelling_key(name: str) -> str:
    """Return what spellings of one name share: `P-256`, `p_256` and `p256` are the same."""
    return name.lower().replace("-", "").replace("_", "")


def find_curve(name: str, among: Iterable[Curve]) -> Curve | None:
    """Return the last curve with this name or alias, ignoring case, hyphens and underscores."""
    for curve in reversed([*among]):
        if spelling_key(name) in map(spelling_key, (curve.name, *curve.aliases)):
            return curve
    return None
