"""Users' own curves: checked when loaded, and then run on the simulated SoC."""

import json
from hashlib import sha256

import pytest
from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.asymmetric import ec, utils

from litepair.host.algebra.curve import WeierstrassCurve
from litepair.host.algebra.curves import BLS12_381, BN254, CURVES, P256
from litepair.host.algorithms.curves.validation import validate_curve
from litepair.host.api import Device
from litepair.host.curve_file import load_curve
from litepair.host.design import load_design
from litepair.host.errors import InputError
from support import oracles, vectors
from support.commands import gt_of, hexes, point_of

PRIME_CURVES = [curve for curve in CURVES.values() if isinstance(curve, WeierstrassCurve)]
SUMS = 'multiplier = "sum_of_products"\ndivider = true\n'
EITHER_MULTIPLIER = pytest.mark.parametrize("keys", ["", SUMS], ids=["montgomery", "sums"])


def write(path, table):
    path.write_text("".join(f"{key} = {json.dumps(value)}\n" for key, value in table.items()))
    return path


def weierstrass(curve):
    numbers = {"p": curve.field.modulus, "a": curve.a % curve.field.modulus, "b": curve.b}
    return {
        "family": "weierstrass",
        **numbers,
        "order": hex(curve.order),
        "generator": curve.generator,
    }


def pairing(curve):
    keys = ("u", "b", "generator", "twist_generator")
    numbers = {key: getattr(curve, key) for key in keys}
    return {"family": curve.family.name, "xi": curve.tower.xi, **numbers}


def design_with(tmp_path, bits, keys="", **curves):
    for name, table in curves.items():
        write(tmp_path / f"{name}.toml", table)
    path = tmp_path / "design.toml"
    files = json.dumps([f"{name}.toml" for name in curves])
    engine = f'[[engine]]\nfield = "prime"\nbits = {bits}\nprogram_words = 8192\n{keys}'
    path.write_text(f"curves = {files}\n{engine}")
    return str(path)


@pytest.mark.parametrize("curve", PRIME_CURVES, ids=lambda curve: curve.name)
def test_the_built_in_curves_pass_the_same_checks(curve):
    if curve.name == "cp256_k4":  # Hasse's bound cannot confirm a cofactor as large as its order.
        with pytest.raises(ValueError, match=r"the order must be above 4 \* sqrt"):
            validate_curve(curve)
    else:
        assert validate_curve(curve) is None


def test_files_describe_the_curves_that_they_came_from(tmp_path):
    assert load_curve(write(tmp_path / "My-Curve.toml", weierstrass(P256))).a == -3
    for curve in (BN254, BLS12_381):
        loaded = load_curve(write(tmp_path / "My-Curve.toml", pairing(curve)))
        assert (loaded.name, loaded.twist, loaded.order) == ("my_curve", curve.twist, curve.order)


@pytest.mark.parametrize(
    ("table", "message"),
    [
        (weierstrass(P256) | {"p": P256.field.modulus + 2}, "p = 0x.* is not prime"),
        (weierstrass(P256) | {"p": 2**1000}, "p must have from 32 to 640 bits"),
        (weierstrass(P256) | {"p": 0}, "p must have from 32"),
        (weierstrass(P256) | {"b": 2}, "singular"),
        (weierstrass(P256) | {"b": 3}, "generator is not on the curve"),
        (weierstrass(P256) | {"b": "5ac635d8"}, "b = '5ac635d8': must be an integer"),
        (weierstrass(P256) | {"b": 1.5}, "must be an integer"),
        (weierstrass(P256) | {"cofactor": 2}, "not a possible number of points"),
        (weierstrass(P256) | {"order": P256.field.modulus}, "does not have the order"),
        (weierstrass(P256) | {"name": "P-256"}, "must not be that of a built-in curve"),
        (weierstrass(P256) | {"name": "a b"}, "must be a letter"),
        (weierstrass(P256) | {"family": "hessian"}, "family = 'hessian': must be 'weierstrass'"),
        (weierstrass(P256) | {"u": 1}, "u = 1: unknown key"),
        (pairing(BN254) | {"u": BN254.u + 1}, "is not prime"),
        (pairing(BN254) | {"u": 0}, "too small"),
        (pairing(BN254) | {"i_squared": 4}, "i_squared must not be a square"),
        (pairing(BN254) | {"xi": [4, 0]}, "xi must not be a square"),
        (pairing(BN254) | {"twist_generator": [[1, 2], [3, 4]]}, "twist_generator is on neither"),
        (pairing(BLS12_381) | {"u": 3 * 2**62}, "1 modulo 3"),
    ],
)
def test_a_bad_file_names_the_parameter(tmp_path, table, message):
    with pytest.raises(InputError, match=message):
        load_curve(write(tmp_path / "mine.toml", table))


def test_a_twist_generator_outside_g2_is_refused(tmp_path):
    x0, x1, y0, y1 = oracles.twist_point_outside_g2(BN254)
    table = pairing(BN254) | {"twist_generator": [[x0, x1], [y0, y1]]}
    with pytest.raises(InputError, match="twist_generator has the wrong order"):
        load_curve(write(tmp_path / "mine.toml", table))


def test_too_narrow_a_design_is_refused(tmp_path):
    with pytest.raises(InputError, match="needs a prime engine with bits = 256 or more"):
        load_design(design_with(tmp_path, 255, mine=weierstrass(P256)))


def small_pairing_curve(family, start):
    """Have PARI find a curve of the family, its tower and its generators."""
    polynomials = {
        "bn": "p = 36*u^4 + 36*u^3 + 24*u^2 + 6*u + 1; r = p - 6*u^2; n = r",
        "bls12": "r = u^4 - u^2 + 1; n = (u - 1)^2 / 3 * r; p = n + u",
    }[family]
    u, b, xi0, *points = oracles.gp(f"""
        setrand(1); u = {start};
        until(denominator(p) == 1 && p % 4 == 3 && isprime(p) && isprime(r), u++; {polynomials});
        b = 0; until(ellcard(E) == n, b++; E = ellinit([0, b], p));
        i = ffgen(Mod(1, p) * (x^2 + 1)); k = 0;
        until(!issquare(xi) && !ispower(xi, 3), k++; xi = k + i);
        T = ellinit([0, b / xi], i); if(ellcard(T) % r, T = ellinit([0, b * xi], i));
        P = ellmul(E, random(E), n / r); Q = ellmul(T, random(T), ellcard(T) / r);
        print(u, " ", b, " ", k, " ", lift(P[1]), " ", lift(P[2]));
        for(k = 1, 2, for(j = 0, 1, print(polcoef(Q[k].pol, j))))
    """)
    generators = {"generator": points[:2], "twist_generator": [points[2:4], points[4:]]}
    return {"family": family, "u": u, "b": b, "xi": [xi0, 1], **generators}


@pytest.mark.slow
def test_small_curves_of_every_family_on_the_soc(tmp_path, soc_of):
    p = 2**61 - 1
    b, order, x, y = oracles.gp(f"""
        setrand(1); b = 0; n = 1;
        until(n % 4 == 0 && isprime(n / 4), b++; E = ellinit([5, b], {p}); n = ellcard(E));
        P = ellmul(E, random(E), 4); print(b, " ", n / 4, " ", lift(P[1]), " ", lift(P[2]))
    """)
    even = {
        "family": "weierstrass",
        "p": p,
        "a": 5,
        "b": b,
        "order": order,
        "cofactor": 4,
        "generator": [x, y],
    }
    bn, bls = small_pairing_curve("bn", -(2**21)), small_pairing_curve("bls12", 2**14)
    path = design_with(tmp_path, 96, even=even, bn=bn, bls=bls)
    console, curves = soc_of(path), load_design(path).curves

    for curve in curves:
        point = oracles.multiple(curve, 3)
        reply = console.ask(f"ecmul {curve.name} {hexes(curve.order - 2, *point)}").fields
        assert point_of(reply) == oracles.multiple(curve, -6)
        if curve.cofactor > 1:
            outside = hexes(*oracles.point_outside_subgroup(curve))
            assert (
                console.ask(f"ecmul {curve.name} 1 {outside}").fields["code"] == "not_in_subgroup"
            )
    for curve in curves[1:]:
        expected = oracles.ate_pairing(curve, curve.generator, curve.twist_coordinates)
        assert gt_of(console.ask(f"pair {curve.name}").fields) == expected
        assert console.ask(f"bench groth16 {curve.name}").succeeded


@pytest.mark.parametrize("case", vectors.cases("cfrg_pairing_bn462"))
@pytest.mark.slow
@EITHER_MULTIPLIER
def test_bn462_on_the_soc(tmp_path, soc_of, case, keys):
    table = {
        "family": "bn",
        "u": hex(2**114 + 2**101 - 2**14 - 1),
        "b": 5,
        "xi": [2, 1],
        "generator": [f"0x{case['g1'][name]}" for name in "xy"],
        "twist_generator": [[f"0x{part}" for part in case["g2"][name]] for name in "xy"],
    }
    reply = soc_of(design_with(tmp_path, 462, keys, bn462=table)).ask("pair BN462").fields
    assert gt_of(reply) == [int(x, 16) for x in case["expect"]]


@pytest.mark.slow
def test_bls12_377_on_the_soc(tmp_path, soc_of):
    u = 0x8508C00000000001
    points = oracles.gp(f"""
        setrand(1); u = {u}; r = u^4 - u^2 + 1; n = (u - 1)^2 / 3 * r; p = n + u;
        i = ffgen(Mod(1, p) * (x^2 + 5)); E = ellinit([0, 1], p); T = ellinit([0, 1 / i], i);
        P = ellmul(E, random(E), n / r); Q = ellmul(T, random(T), ellcard(T) / r);
        print(lift(P[1]), " ", lift(P[2]));
        for(k = 1, 2, for(j = 0, 1, print(polcoef(Q[k].pol, j))))
    """)
    table = {"family": "bls12", "u": hex(u), "b": 1, "i_squared": -5, "xi": [0, 1]}
    table |= {"generator": points[:2], "twist_generator": [points[2:4], points[4:]]}
    path = design_with(tmp_path, 377, SUMS, bls12_377=table)
    (curve,) = load_design(path).curves
    expected = oracles.ate_pairing(curve, curve.generator, curve.twist_coordinates)
    assert gt_of(soc_of(path).ask("pair bls12_377").fields) == expected


@pytest.mark.slow
@pytest.mark.parametrize(
    ("theirs", "keys"),
    [
        pytest.param(ec.SECP192R1(), "", id="p192"),
        pytest.param(ec.SECP521R1(), "", id="p521"),
        pytest.param(ec.SECP521R1(), SUMS, id="p521-sums"),
    ],
)
def test_ecdsa_on_a_curve_of_ones_own(tmp_path, soc_of, theirs, keys):
    p = {192: 2**192 - 2**64 - 1, 521: 2**521 - 1}[theirs.key_size]
    base, key = (ec.derive_private_key(k, theirs) for k in (1, 0xC0FFEE))
    (x, y), public = ((n.x, n.y) for n in (k.public_key().public_numbers() for k in (base, key)))
    table = {"family": "weierstrass", "p": p, "a": -3, "b": (y * y - x**3 + 3 * x) % p}
    table |= {"order": theirs.group_order, "generator": [x, y]}
    device = Device(soc_of(design_with(tmp_path, theirs.key_size, keys, mine=table)))
    scheme = ec.ECDSA(hashes.SHA256(), deterministic_signing=True)
    digest, signature = sha256(b"m").digest(), utils.decode_dss_signature(key.sign(b"m", scheme))
    assert device.ecdsa_sign("mine", 0xC0FFEE, digest) == signature
    assert device.ecdsa_verify("mine", public, digest, signature)
