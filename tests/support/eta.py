"""The eta_T pairings from PARI/GP's Tate pairing, and their public vectors.

Numbers are as on the console: the sum of a_i * p^i.
"""

from typing import NamedTuple

from litepair.host.algebra.supersingular import ETA_CURVES
from support import vectors
from support.commands import hexes
from support.oracles import gp


class Case(NamedTuple):
    curve: str
    points: list[int]
    result: list[int]

    @property
    def line(self):
        return f"pair {self.curve} {hexes(*self.points)}"


def vector_cases(characteristic, **options):
    """`slow` takes a case of the file; give what it yields to `case_of`."""
    return vectors.cases(f"pairing_etat{characteristic}", **options)


def case_of(characteristic, vector):
    numbers = ([int(x, 16) for x in each] for each in (vector["P"] + vector["Q"], vector["result"]))
    return Case(f"etat{characteristic}_{vector['m']}", *numbers)


def _gp_curve(curve):
    p, m = curve.field.characteristic, curve.field.degree
    if p == 2:
        polynomial, equation = f"Pol(binary({curve.field.polynomial}))", "[0, 0, 1, 1, b]"
    else:
        polynomial, equation = f"x^{m} - x^{curve.field.middle} + 1", "[0, 0, 0, -1, b]"
    return f"""
        p = {p}; m = {m}; q = p^m; b = {curve.b}; r = {curve.order}; equation = {equation};
        f = Mod(1, p) * ({polynomial}); z = ffgen(f); E = ellinit(equation, z);
        from(n, root) = subst(Pol(digits(n, p)), x, root) + 0 * root;
        show(P) = for(i = 1, 2, print(subst(P[i].pol, x, p)));
    """


def random_points(curve, seed, *, times=(1, 1), cofactor=True):
    """Return multiples of two random points, as four numbers."""
    a, b = (each * (curve.cofactor if cofactor else 1) for each in times)
    script = f"setrand({seed}); show(ellmul(E, random(E), {a})); show(ellmul(E, random(E), {b}))"
    return gp(_gp_curve(curve) + script)


# Each gives the tower's basis, the distorted Q, and the power of the Tate pairing that eta_T is.
_TOWERS = {
    2: """
        s = lifted(polrootsmod(x^2 + x + g^0)[1]);
        t = lifted(polrootsmod(x^2 + x + polrootsmod(x^2 + x + g^0)[1])[1]);
        basis = [1, s, t, s * t]; Q = [Q[1] + s^2, Q[2] + s * Q[1] + t]; power = -q;
    """,
    3: """
        s = lifted(sqrt(-g^0)); o = lifted(polrootsmod(x^3 - x - b * g^0)[1]);
        basis = [1, s, o, s * o, o^2, s * o^2]; Q = [o - Q[1], s * Q[2]];
        power = if(m % 12 == 1 || m % 12 == 11, 1, -1) * b * 3^((3 * m + 1) / 2);
    """,
}


def is_the_pairing(curve, points, result):
    """Compare in GF(q^k), which the sum w of a generator of GF(q) and one of GF(p^k) generates."""
    script = f"""
        k = 2 * p; h = ffinit(p, k); g = ffgen(h);
        w = ffgen(polresultant(subst(f, x, y), subst(h, x, x - y), y));
        H = subst(h, x, w - x); X = Mod(x * w^0, H);
        common = gcd(H, lift(sum(i = 0, m, if(polcoef(f, i), polcoef(f, i) * X^i))));
        Z = -polcoef(common, 0) / polcoef(common, 1);
        lifted(e) = subst(e.pol, x, w - Z);
        numbers = [from(n, Z) | n <- {list(points)}]; P = numbers[1..2]; Q = numbers[3..4];
        {_TOWERS[curve.field.characteristic]}
        e = elltatepairing(ellinit(equation, w), P, Q, r)^((q^k - 1) / r);
        print(e != 1 && e^(power % r) == [from(n, Z) | n <- {list(result)}] * basis~)
    """
    return gp(_gp_curve(curve) + script) == [1]


def curve_of(design):
    return ETA_CURVES["_".join(design.split("-")[:2])]


def to_number(field, word):
    """Return what a user writes for an engine's word: in GF(3^m), its coefficients in base 3."""
    if field.characteristic == 2:
        return word
    planes = field.unpack(word)
    return int(f"{planes.ones:b}", 3) + 2 * int(f"{planes.twos:b}", 3)
