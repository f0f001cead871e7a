"""Combs, endomorphisms and the programs that do a whole check, on integers and against others."""

from random import Random

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from litepair.host.algebra import lattice
from litepair.host.algebra.curves import BLS12_381, BN254, CURVES, P256
from litepair.host.algebra.field import Word
from litepair.host.algebra.model import IntegerModel, evaluate
from litepair.host.algorithms.curves.decomposition import decomposition
from litepair.host.algorithms.formulas import formulas_for
from litepair.host.algorithms.pairing.miller import checking_miller_loop
from litepair.host.algorithms.registry import program_of
from litepair.host.algorithms.words import Group
from litepair.host.operations.recorder import G2, GT_ONE, Recorder, hashed_words
from support import arkworks, oracles

by_name = {"ids": lambda curve: curve.name}


def forms(curve, name):
    program = program_of(curve, name)
    return list(map(program.in_form, range(1 + len(program.fallbacks))))


def edges(curve):
    return 0, 1, 2, curve.order - 1, Random(0).randrange(curve.order)


@pytest.mark.parametrize("curve", [P256, CURVES["p384"], BLS12_381], **by_name)
def test_each_size_of_comb(curve):
    expected = [oracles.multiple(curve, k) for k in edges(curve)]
    large, small = forms(curve, "comb")
    for program in (large, small):
        assert [evaluate(program, "multiply", [k]) for k in edges(curve)] == expected


@pytest.mark.parametrize("curve", [BN254, BLS12_381], **by_name)
def test_a_split_scalar_and_plain_windows_agree_in_both_groups(curve):
    for name, point, oracle in (
        ("ecmul", curve.generator, oracles.multiple),
        ("g2mul", curve.twist_coordinates, oracles.twist_multiple),
    ):
        expected = [oracle(curve, k) for k in edges(curve)]
        split, plain = forms(curve, name)
        for program in (split, plain):
            assert [evaluate(program, "multiply", [k, *point]) for k in edges(curve)] == expected


@pytest.mark.parametrize("curve", oracles.PAIRING_CURVES, **by_name)
@settings(max_examples=25)
@given(k=st.integers(0, 2**256 - 1))
@example(k=2**256 - 1)
def test_four_short_parts_add_up_to_any_scalar(curve, k):
    p, order = curve.field.modulus, curve.order
    splitter = decomposition(order, p, 4, 256)
    assert splitter.part_bits <= 68
    total = 0
    for power, part in enumerate(splitter.parts_of(Word(IntegerModel(curve.field), k))):
        flags, _ = part.take(splitter.part_bits)
        total += p**power * sum((2 * x.handle - 1) << at for at, x in enumerate(reversed(flags)))
    assert (total - k) % order == 0


def test_a_reduced_basis_is_as_short_as_paris():
    rng = Random(0)
    rows = [[rng.getrandbits(90), *(int(at == x) for x in range(3))] for at in range(-1, 3)]
    basis = lattice.reduced(rows)
    columns = ";".join(",".join(map(str, column)) for column in zip(*rows, strict=True))
    (theirs,) = oracles.gp(f"M = [{columns}]; print(norml2(M * qflll(M)))")
    assert sum(x * x for row in basis for x in row) <= 2 * theirs
    assert all(x.denominator == 1 for row in rows for x in lattice.coordinates(row, basis))


def test_a_sweep_can_still_ask_for_plain_windows():
    def names(curve):
        return [(x.method, bool(x.function)) for x in formulas_for("ecmul", curve)]

    assert names(CURVES["secp256k1"])[:2] == [("glv", False), ("window", True)]
    assert (names(P256)[0], "glv" in dict(names(P256))) == (("window", False), False)
    _, plain = formulas_for("g2mul", BN254)
    product = evaluate(plain.program(BN254), "multiply", [5, *BN254.twist_coordinates])
    assert product == oracles.twist_multiple(BN254, 5)


def twist_point_of_small_order(curve, order):
    """The cofactor has the square of some primes, whose points need not form a cyclic group."""
    return oracles.gp(
        oracles.gp_twist(curve)
        + f"""
        n = ellcard(T); n /= {order}^valuation(n, {order}); setrand(1);
        until(#P == 2, P = ellmul(T, random(T), n));
        while(#ellmul(T, P, {order}) == 2, P = ellmul(T, P, {order})); show(P)
        """
    )


@pytest.mark.parametrize(
    ("curve", "small_order"), [(BN254, 10069), (BLS12_381, 13)], ids=["bn254", "bls12_381"]
)
def test_the_miller_loop_accepts_only_points_of_g2(curve, small_order):
    def is_accepted(q):
        words = [Word(IntegerModel(curve.field), x) for x in (*curve.generator, *q)]
        pair = Group(curve).affine(words[:2]), Group(curve, 2).affine(words[2:])
        return bool(checking_miller_loop([pair], curve)[1].handle)

    assert is_accepted(oracles.twist_multiple(curve, 0xC0FFEE))
    assert not is_accepted(oracles.twist_point_outside_g2(curve))
    assert not is_accepted(oracles.twist_point_outside_g2(curve, pure_cofactor=True))
    assert not is_accepted(twist_point_of_small_order(curve, small_order))


def checked(key, signature):
    """Return the flag, and whether the product is one."""
    words = key + signature + hashed_words(G2, b"abc", arkworks.TAG)
    flag, *product = evaluate(program_of(BLS12_381, "bls"), "product", words)
    return flag, product == GT_ONE


def sign_and_x(point):
    return Recorder(BLS12_381, 0).sign_and_x(arkworks.numbers(point))


@pytest.mark.parametrize("k", [1, -1, 2, 7])
def test_one_job_checks_a_bls_signature(k):
    key = sign_and_x(arkworks.multiple(1, k))
    assert checked(key, sign_and_x(arkworks.signed(k, b"abc"))) == (1, True)
    assert checked(key, sign_and_x(arkworks.signed(-k, b"abc"))) == (1, False)


def test_that_job_refuses_what_the_separate_checks_do():
    key, signature = (sign_and_x(arkworks.multiple(group, 2)) for group in (1, 2))
    p = BLS12_381.field.modulus
    bad_keys = [sign_and_x(arkworks.outside_subgroup(1)), [key[0], key[1] + p]]
    bad_signatures = [sign_and_x(arkworks.outside_subgroup(2)), [*signature[:2], signature[2] + p]]
    # Of these, some are on no curve and the rest are outside the subgroups.
    bad_keys += [[0, x] for x in range(3)]
    bad_signatures += [[0, x, 0] for x in range(4)]
    assert {checked(each, signature)[0] for each in bad_keys} == {0}
    assert {checked(key, each)[0] for each in bad_signatures} == {0}
