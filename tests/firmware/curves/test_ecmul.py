"""`ecmul` on the simulated SoC."""

import re
from random import Random

import pytest
from cryptography.hazmat.primitives.asymmetric import ec, x25519

from litepair.host.algebra.curve import WeierstrassCurve
from litepair.host.algebra.curves import BLS12_381, CURVES, K233
from support import oracles, vectors
from support.commands import fp2_hexes, hexes, point_of, twist_point_of

EVERY_CURVE = pytest.mark.parametrize("curve", oracles.POINT_CURVES, ids=lambda curve: curve.name)
NIST_CURVES = {"P-256", "P-384", "B-163", "K-163", "B-233", "K-233"}


@pytest.fixture
def ask(soc_of):
    """Send a line to a design that has the curve that it names."""
    return lambda line: (
        soc_of("binary233" if re.match(r"(?i)ecmul [bk]-?233 ", line) else "default")
        .ask(line)
        .fields
    )


def all_ones(curve):
    return 256 ** -(-curve.order.bit_length() // 8) - 1


def doubling_scalar(curve):
    """Return a scalar whose last window adds a point to itself, if the order allows one."""
    n = curve.order
    return next((k for k in range(n - 2, n - 32, -2) if (k & 31) - 16 == (k - n) // 2), n - 2)


def narrow_ones_quickly(curves):
    slow = [pytest.mark.slow]
    cases = [pytest.param(x, id=x.name, marks=slow if x.field.bits > 256 else []) for x in curves]
    return pytest.mark.parametrize("curve", cases)


@narrow_ones_quickly(oracles.POINT_CURVES)
def test_edge_scalars_in_constant_time(ask, curve):
    n, point = curve.order, oracles.multiple(curve, 0xC0FFEE)
    scalars = (
        0,
        1,
        2,
        doubling_scalar(curve),
        n - 1,
        n,
        n + 1,
        all_ones(curve),
        Random(1).randrange(n),
    )
    replies = [ask(f"ecmul {curve.name} {hexes(k, *point)}") for k in scalars]
    assert list(map(point_of, replies)) == [oracles.multiple(curve, k, point) for k in scalars]
    assert len({reply["cycles"] for reply in replies}) == 1


@pytest.mark.parametrize(
    "curve",
    [curve for curve in oracles.POINT_CURVES if isinstance(curve, WeierstrassCurve)],
    ids=lambda curve: curve.name,
)
def test_edge_scalars_through_the_comb(ask, curve):
    scalars = 0, 1, curve.order - 1, curve.order, all_ones(curve)
    replies = [ask(f"ecmul {curve.name} {k:x}") for k in scalars]
    assert list(map(point_of, replies)) == [oracles.multiple(curve, k) for k in scalars]
    (cycles,) = {reply["cycles"] for reply in replies}
    assert cycles < ask(f"ecmul {curve.name} 1 {hexes(*curve.generator)}")["cycles"]


@pytest.mark.parametrize(
    ("name", "theirs"),
    [("p256", ec.SECP256R1), ("p384", ec.SECP384R1), ("secp256k1", ec.SECP256K1)],
)
def test_the_generator_against_cryptography(ask, name, theirs):
    key = Random(2).randrange(CURVES[name].order)
    public = ec.derive_private_key(key, theirs()).public_key().public_numbers()
    assert point_of(ask(f"ecmul {name} {key:x}")) == [public.x, public.y]


@narrow_ones_quickly(oracles.PAIRING_CURVES)
def test_edge_scalars_in_g2(ask, curve):
    n, point = curve.order, oracles.twist_multiple(curve, 0xC0FFEE)
    scalars = (0, 1, 2, doubling_scalar(curve), n - 1, n, n + 1, all_ones(curve))
    replies = [ask(f"g2mul {curve.name} {k:x}") for k in scalars]
    assert list(map(twist_point_of, replies)) == [oracles.twist_multiple(curve, k) for k in scalars]
    assert len({reply["cycles"] for reply in replies}) == 1
    reply = ask(f"ecmul {curve.name} 7 {fp2_hexes(*point)}")
    assert twist_point_of(reply) == oracles.twist_multiple(curve, 7, point)
    outside = fp2_hexes(*oracles.twist_point_outside_g2(curve))
    assert ask(f"g2mul {curve.name} 7 {outside}")["code"] == "not_in_subgroup"


def test_x25519_against_cryptography(ask):
    rng, cycles = Random(4), set()
    unreduced = (2**255 - 19 + 9).to_bytes(32, "little")
    for k, u in [
        (bytes(32), rng.randbytes(32)),
        (b"\xff" * 32, b"\xff" * 32),
        (rng.randbytes(32), unreduced),
    ]:
        private = x25519.X25519PrivateKey.from_private_bytes(k)
        reply = ask(f"x25519 {k.hex()} {u.hex()}")
        assert reply["u"] == private.exchange(x25519.X25519PublicKey.from_public_bytes(u)).hex()
        cycles.add(reply["cycles"])
    assert len(cycles) == 1


def test_x25519_refuses_the_points_of_small_order_as_cryptography_does(ask):
    p, k = 2**255 - 19, bytes(range(32))
    of_order_8 = 0xB8495F16056286FDB1329CEB8D09DA6AC49FF1FAE35616AEB8413B7C7AEBE0
    for number in (0, 1, p - 1, p, p + 1, 1 << 255, of_order_8, pow(of_order_8, -1, p)):
        u = number.to_bytes(32, "little")
        peer = x25519.X25519PublicKey.from_public_bytes(u)
        with pytest.raises(ValueError, match="shared key"):
            x25519.X25519PrivateKey.from_private_bytes(k).exchange(peer)
        assert ask(f"x25519 {k.hex()} {u.hex()}")["code"] == "small_order"


@pytest.mark.parametrize(
    "case", vectors.cases("rfc7748_x25519", slow=lambda case: case["iterations"] > 1)
)
def test_rfc7748(ask, case):
    k, u = case["scalar"], case["u"]
    for _ in range(case["iterations"]):
        k, u = ask(f"x25519 {k} {u}")["u"], k
    assert k == case["expect"]


@EVERY_CURVE
def test_bad_points_are_refused(ask, curve):
    x, y = curve.generator
    for point, code in (
        ((x, y ^ 1), "not_on_curve"),
        ((0, 0), "not_on_curve"),
        ((curve.field.size, y), "out_of_range"),
        ((x, y + curve.field.size), "out_of_range"),
        ((x << 512, y), "out_of_range"),
    ):
        assert ask(f"ecmul {curve.name} 1 {hexes(*point)}")["code"] == code


@EVERY_CURVE
def test_too_long_a_scalar_is_refused_but_leading_zeros_never_count(ask, curve):
    assert ask(f"ecmul {curve.name} {all_ones(curve) + 1:x}")["code"] == "out_of_range"
    assert point_of(ask(f"ecmul {curve.name} {1:0200x}")) == list(curve.generator)


@pytest.mark.parametrize("name", ["b163", "k163", "b233", "k233"])
def test_binary_points_outside_the_subgroup_are_refused(ask, name):
    curve = CURVES[name]
    root_of_b = curve.b
    for _ in range(curve.field.bits - 1):
        root_of_b = curve.field.multiply(root_of_b, root_of_b)
    for point in (oracles.point_outside_subgroup(curve), (0, root_of_b)):
        assert ask(f"ecmul {name} 1 {hexes(*point)}")["code"] == "not_in_subgroup"


def test_with_cofactor_4_only_one_coset_is_accepted(ask):
    replies = [ask(f"ecmul k233 1 {hexes(*point)}") for point in oracles.cosets(K233, (1, 0), 12)]
    assert [reply["ok"] for reply in replies] == [True, False, False, False] * 3


def test_points_outside_the_subgroup_are_refused(ask):
    # The second has order 3.
    for point in (oracles.point_outside_subgroup(BLS12_381), (0, 2)):
        assert ask(f"ecmul bls12_381 1 {hexes(*point)}")["code"] == "not_in_subgroup"


@pytest.mark.parametrize(
    "case", vectors.cases("nist_ecc_keypair", curves=NIST_CURVES, quick_share=2)
)
def test_nist_key_pairs(ask, case):
    expected = [int(case["expect"][name], 16) for name in "xy"]
    assert point_of(ask(f"ecmul {case['curve']} {case['d']}")) == expected


@pytest.mark.parametrize("case", vectors.cases("nist_ecc_pkv", curves=NIST_CURVES))
def test_nist_public_key_validation(ask, case):
    reply = ask(f"ecmul {case['curve']} 1 {case['qx']} {case['qy']}")
    if case["expect"] == "accept":
        assert point_of(reply) == [int(case["qx"], 16), int(case["qy"], 16)]
    else:
        assert reply["code"] == ("out_of_range" if "range" in case["reason"] else "not_on_curve")
