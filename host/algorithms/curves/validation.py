"""Checks that a table of parameters is the curve that it claims to be.

This is about correctness. It does not judge whether the curve is secure.
"""

from math import ceil
from random import Random

from litepair.host.algebra.curve import EdwardsCurve, PairingCurve, PrimeCurve
from litepair.host.algebra.field import Element
from litepair.host.algebra.model import IntegerModel
from litepair.host.algebra.tower import Fp2
from litepair.host.algorithms.curves.subgroups import has_order, is_exact_for_g2
from litepair.host.algorithms.curves.twist import twist_equation
from litepair.host.algorithms.curves.weierstrass import Affine
from litepair.host.algorithms.words import Group

MIN_BITS, MAX_BITS = 32, 640
PRIMALITY_ROUNDS = 32


def validate_curve(curve: PrimeCurve) -> None:
    """Raise ValueError, naming the parameter at fault, unless the curve is what it claims to be."""
    p, order = curve.field.modulus, curve.order
    of_subgroup = "" if order % 2 else "; give the subgroup's, and the rest as cofactor"
    for name, value, advice in (("p", p, ""), ("the order", order, of_subgroup)):
        _require(
            value > 0 and MIN_BITS <= value.bit_length() <= MAX_BITS,
            f"{name} must have from {MIN_BITS} to {MAX_BITS} bits",
        )
        _require(is_probable_prime(value), f"{name} = {value:#x} is not prime{advice}")
    _require(
        order.bit_length() <= ceil(p.bit_length() / 8) * 8,
        "LitePair does not support a curve whose order takes more bytes than p",
    )
    if isinstance(curve, EdwardsCurve):
        _require(
            curve.a * curve.d * (curve.a - curve.d) % p != 0, "a and d make the curve singular"
        )
    else:
        _require(curve.b % p != 0, "b must not be 0")
        _require((4 * curve.a**3 + 27 * curve.b**2) % p != 0, "a and b make the curve singular")
    # Hasse's bound. It singles out the cofactor only if the order is large enough.
    _require(
        (p + 1 - order * curve.cofactor) ** 2 <= 4 * p,
        "order times cofactor is not a possible number of points",
    )
    _require(order**2 > 16 * p, "the order must be above 4 * sqrt(p)")

    _require(all(0 <= x < p for x in curve.generator), "generator is out of range")
    group = Group(curve)
    generator, equation = group.generator(), group.equation
    _require(generator.satisfies(equation).handle, "generator is not on the curve")
    is_of_order = has_order(generator, order, equation).unless(generator.is_infinity())
    _require(
        is_of_order.handle, "generator does not have the order; give the subgroup's base point"
    )
    _require(group.has(generator).handle, "the subgroup test does not suit this curve")
    if isinstance(curve, PairingCurve):
        _validate_twist(curve)


def twist_generator_of(curve: PairingCurve) -> Affine[Fp2]:
    """Return G2's generator as values of the integer model, on which algorithms can run."""
    model = IntegerModel(curve.field)
    x, y = (
        Fp2(Element(model, a), Element(model, b), curve.tower) for a, b in curve.twist_generator
    )
    return Affine(x, y)


def _validate_tower(curve: PairingCurve) -> None:
    tower, p = curve.tower, curve.field.modulus
    _require(pow(tower.i_squared, (p - 1) // 2, p) == p - 1, "i_squared must not be a square")
    for root, name in ((2, "square"), (3, "cube")):
        residue = tower.power(tower.xi, (p * p - 1) // root)
        _require(residue not in ((0, 0), (1, 0)), f"xi must not be a {name} in Fp2")


def _validate_twist(curve: PairingCurve) -> None:
    _validate_tower(curve)
    in_range = all(0 <= x < curve.field.modulus for x in curve.twist_coordinates)
    _require(in_range, "twist_generator is out of range")
    generator, equation = twist_generator_of(curve), twist_equation(curve)
    _require(
        generator.satisfies(equation).handle,
        "twist_generator is on neither y^2 = x^3 + b/xi nor y^2 = x^3 + b*xi",
    )
    _require(
        has_order(generator, curve.order, equation).handle, "twist_generator has the wrong order"
    )
    is_exact = is_exact_for_g2(curve.family.g2_relation(curve.u), curve)
    _require(is_exact, "the G2 subgroup test does not suit this u")


def is_probable_prime(n: int) -> bool:
    """Miller and Rabin's test, for n above 3."""
    twos = ((n - 1) & (1 - n)).bit_length() - 1
    rng = Random(n)
    for _ in range(PRIMALITY_ROUNDS):
        x = pow(rng.randrange(2, n - 1), (n - 1) >> twos, n)
        if x != 1 and all(pow(x, 1 << step, n) != n - 1 for step in range(twos)):
            return False
    return True


def _require(condition: bool, problem: str) -> None:
    if not condition:
        raise ValueError(problem)
