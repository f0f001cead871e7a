"""Answers from software that LitePair's authors did not write: py_ecc and PARI/GP."""

import subprocess

from py_ecc import optimized_bn128

from litepair.host.algebra.curve import BinaryCurve, EdwardsCurve, MontgomeryCurve, PairingCurve
from litepair.host.algebra.curves import CURVES

POINT_CURVES = [x for x in CURVES.values() if not isinstance(x, MontgomeryCurve | EdwardsCurve)]
PAIRING_CURVES = [curve for curve in CURVES.values() if isinstance(curve, PairingCurve)]


def gp(script):
    """Run PARI/GP, and return the integers that the script prints."""
    result = subprocess.run(
        ["gp", "-q", "-f", "-s", "256M"], input=script, capture_output=True, text=True, check=True
    )
    assert not result.stderr, result.stderr
    return [int(word) for word in result.stdout.split()]


def gp_curve(curve):
    """Define the curve E, and the maps `from` and `to` between integers and its field."""
    if isinstance(curve, BinaryCurve):
        return f"""
            z = ffgen(Mod(1, 2) * Pol(binary({curve.field.polynomial})));
            from(n) = subst(Pol(binary(n)), x, z) + 0 * z;
            to(e) = subst(e.pol, x, 2);
            E = ellinit([1, from({curve.a}), 0, 0, from({curve.b})], z);
        """
    return f"""
        from(n) = Mod(n, {curve.field.modulus});
        to(e) = lift(e);
        E = ellinit([{curve.a}, {curve.b}], {curve.field.modulus});
    """


def multiple(curve, k, point=None):
    """Return k * point as [x, y], or [0, 0] for infinity."""
    x, y = point or curve.generator
    return gp(
        gp_curve(curve)
        + f"""
        P = ellmul(E, [from({x}), from({y})], {k});
        if(#P == 1, print("0 0"), print(to(P[1]), " ", to(P[2])))
        """
    )


def edwards_multiple(curve, k, point=None):
    """Go through the Montgomery form. With k = None, return a point whose order is the cofactor."""
    (x, y), p = point or curve.generator, curve.field.modulus
    return gp(f"""
        a = Mod({curve.a}, {p}); d = Mod({curve.d}, {p});
        A = 2 * (a + d) / (a - d); B = 4 / (a - d);
        E = ellinit([0, A / B, 0, 1 / B^2, 0]); u = (1 + {y}) / Mod(1 - {y}, {p}); setrand(1);
        if({int(k is None)}, until(#ellmul(E, P, {curve.cofactor // 2}) == 2, \
            P = ellmul(E, random(E), {curve.order})), P = ellmul(E, [u, u / {x}] / B, {k or 0}));
        P *= B; if(#P == 1, print("0 1"), if(P[2] == 0, print("0 {p - 1}"), \
            print(lift(P[1] / P[2]), " ", lift((P[1] - 1) / (P[1] + 1)))))
    """)


def point_outside_subgroup(curve):
    return gp(
        gp_curve(curve)
        + f"""
        setrand(1); until(#ellmul(E, P, {curve.order}) == 2, P = random(E));
        print(to(P[1]), " ", to(P[2]))
        """
    )


def cosets(curve, small_point, count):
    """Return (1 + i) * generator + i * small_point, for i from 0."""
    (x, y), (u, v) = curve.generator, small_point
    flat = gp(
        gp_curve(curve)
        + f"""
        P = [from({x}), from({y})]; S = elladd(E, P, [from({u}), from({v})]);
        for(i = 1, {count}, print(to(P[1]), " ", to(P[2])); P = elladd(E, P, S))
        """
    )
    return list(zip(flat[::2], flat[1::2], strict=True))


def gp_twist(curve):
    tower = curve.tower
    return f"""
        p = {tower.p}; i = ffgen(Mod(1, p) * (x^2 - ({tower.i_squared})));
        xi = {tower.xi[0]} + {tower.xi[1]} * i;
        T = ellinit([0, {curve.b} * xi^({curve.twist_exponent})], i);
        show(P) = if(#P == 1, print("0 0 0 0"), \
            for(k = 1, 2, for(j = 0, 1, print(polcoef(P[k].pol, j)))));
    """


def twist_multiple(curve, k, point=None):
    """Return k * point as [x0, x1, y0, y1]."""
    x0, x1, y0, y1 = point or curve.twist_coordinates
    return gp(gp_twist(curve) + f"show(ellmul(T, [{x0} + {x1} * i, {y0} + {y1} * i], {k}))")


def twist_point_outside_g2(curve, *, pure_cofactor=False):
    """Return a point of the twist; if `pure_cofactor`, one with no component in G2."""
    factor = curve.order if pure_cofactor else 1
    return gp(gp_twist(curve) + f"setrand(1); show(ellmul(T, random(T), {factor}))")


def ate_pairing(curve, p_point, q_point):
    """Return the optimal ate pairing, as a power of PARI's Tate pairing (Vercauteren, 2010)."""
    tower, u, p, r = curve.tower, curve.u, curve.field.modulus, curve.order
    relation = (6 * u + 2, 1, -1, 1) if curve.family.name == "bn" else (u, -1)
    m = sum(c * p**i for i, c in enumerate(relation)) // r
    ate_power = pow(12 * p**11, -1, r) * ((p**12 - 1) // r)
    exponent = (m - ate_power * sum(i * c * p ** (i - 1) for i, c in enumerate(relation) if i)) % r
    (xi0, xi1), (x0, x1, y0, y1) = tower.xi, q_point
    flat = gp(f"""
        w = ffgen(Mod(1, {p}) * ((x^6 - {xi0})^2 - ({tower.i_squared}) * {xi1}^2));
        i = (w^6 - {xi0}) / {xi1}; s = w^({-curve.twist_exponent});
        Q = [({x0} + {x1} * i) * s^2, ({y0} + {y1} * i) * s^3];
        e = elltatepairing(ellinit([0, {curve.b}], w), Q, {list(p_point)} * w^0, {r});
        e = e^({(p**12 - 1) // r} * {exponent});
        for(k = 0, 11, print(polcoef(e.pol, k)))
    """)
    return _in_tower_basis(flat, tower.xi, p)


def _gp_tate(curve):
    """Define E over Fp4 = Fp[v], with v^2 = w."""
    return f"""
        p = {curve.field.modulus}; r = {curve.order};
        v = ffgen(Mod(1, p) * (x^4 - ({curve.tower.i_squared}))); w = v^2;
        E = ellinit([{curve.a}, {curve.b}], v);
        show(e, powers) = foreach(powers, k, print(polcoef(e.pol, k)));
    """


def tate_pairing(curve, p_point, q_point):
    (x0, x1), (y0, y1) = q_point
    return gp(
        _gp_tate(curve)
        + f"""
        e = elltatepairing(E, {list(p_point)} * v^0, [{x0} + {x1} * w, ({y0} + {y1} * w) * v], r);
        show(e^((p^4 - 1) / r), [0, 2, 1, 3])
        """
    )


def tate_twist_point_outside_subgroup(curve):
    """A point less its image under the p^2-th power is one of the twist."""
    x0, x1, y0, y1 = gp(
        _gp_tate(curve)
        + """
        setrand(1); P = random(E); Q = ellsub(E, P, [P[1]^(p^2), P[2]^(p^2)]);
        show(Q[1], [0, 2]); show(Q[2], [1, 3])
        """
    )
    return (x0, x1), (y0, y1)


def _in_tower_basis(flat, xi, p):
    """Convert from the powers of w, where w^6 = xi."""
    pairs = ((flat[j] + xi[0] * flat[j + 6], xi[1] * flat[j + 6]) for j in (0, 2, 4, 1, 3, 5))
    return [int(part) % p for pair in pairs for part in pair]


def bn254_pairing(a=1, b=1):
    """Return py_ecc's e(a * G1, b * G2), in the tower's basis."""
    module = optimized_bn128
    value = module.pairing(module.multiply(module.G2, b), module.multiply(module.G1, a))
    return _in_tower_basis(value.coeffs, (9, 1), module.field_modulus)
