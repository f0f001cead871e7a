"""The `confirm` entries pass every right result, and no kind of wrong one that a fault gives."""

from itertools import product
from random import Random

import pytest

from litepair.gateware.models.aes import expand_key
from litepair.host.algebra.curves import B163, BN254, CURVES, EDWARDS25519, P256
from litepair.host.algebra.model import evaluate
from litepair.host.algorithms import programs_for
from litepair.host.algorithms.curves.confirmations import (
    CONFIRMER,
    related_scalar,
    related_x25519_scalar,
)
from litepair.host.design import load_design
from litepair.host.flow.codegen.contents import Contents
from litepair.host.flow.microcode import install
from litepair.host.studies.yardsticks.aes import Aes
from support import oracles

GROUPS = {
    "p256": (P256, "ecmul", oracles.multiple),
    "bn254": (BN254, "ecmul", oracles.multiple),
    "bn254's twist": (BN254, "g2mul", oracles.twist_multiple),
    "b163": (B163, "ecmul", oracles.multiple),
    "k233": (CURVES["k233"], "ecmul", oracles.multiple),
    "edwards25519": (EDWARDS25519, "ecmul", oracles.edwards_multiple),
}
CURVE25519 = CURVES["curve25519"]


def passes(curve, program, *words):
    echo = evaluate(programs_for(curve)[CONFIRMER.get(program, program)], "confirm", words)
    return echo == list(words[-len(echo) :])


@pytest.mark.parametrize(("curve", "program", "times"), GROUPS.values(), ids=GROUPS)
def test_just_the_right_product_passes_even_where_points_meet(curve, program, times):
    """A fault can make both products P itself, and any two equal points lie on one line."""
    n = curve.order
    fractions = (0, 1), (1, 1), (2, 1), (3, 1), (1, 2), (1, 3), (1, 4)
    scalars = {sign * a * pow(b, -1, n) % n for a, b in fractions for sign in (1, -1)}
    scalars |= {Random(1).randrange(n), n - 4, 254, n - 258}
    points = {k: times(curve, k) for k in scalars | {related_scalar(k, n) for k in scalars}}
    pairs = ((k, second) for k in scalars for second in (related_scalar(k, n), k, 0, 1, n - 1))
    for k, second in pairs:
        verdict = passes(curve, program, *points[k], *points[second], *points[1])
        assert verdict == (second == related_scalar(k, n)), (k, second)


def test_a_product_fails_with_a_point_of_order_two_added():
    """On an Edwards curve that only takes a negated denominator, and on K-233 an exchanged one."""
    k, curve = 0xC0FFEE, EDWARDS25519
    q, r, p = (oracles.edwards_multiple(curve, x) for x in (k, related_scalar(k, curve.order), 1))
    assert not passes(curve, "ecmul", *(curve.field.size - x for x in q), *r, *p)

    curve = CURVES["k233"]
    _, moved = oracles.cosets(curve, (0, 1), 2)  # 2P, with that point added.
    r = oracles.multiple(curve, related_scalar(2, curve.order))
    assert not passes(curve, "ecmul", *moved, *r, *curve.generator)


SCALAR_FAULTS = {
    "negated": lambda k: -k,
    "doubled": lambda k: 2 * k,
    "ignored": lambda k: 5,
    "taken for 1": lambda k: 1,
    "taken for 2": lambda k: 2,
    "one more": lambda k: k + 1,
    "a step short": lambda k: k >> 1,
    "infinite": lambda k: 0,
    "made odd": lambda k: k | 1,
    "low bits set": lambda k: k | 0xFF,
    "low bits cleared": lambda k: k & ~0xFF,
    "a bit inverted": lambda k: k ^ 1 << 150,
}


@pytest.mark.parametrize("fault", SCALAR_FAULTS.values(), ids=SCALAR_FAULTS)
@pytest.mark.parametrize(("curve", "program", "times"), GROUPS.values(), ids=GROUPS)
def test_a_wrong_point_of_the_curve_fails_whether_the_fault_lasts_or_not(
    curve, program, times, fault
):
    n = curve.order
    k = Random(2).randrange(n >> 8) << 8 | 0xA6
    wrong, related = times(curve, fault(k) % n), related_scalar(k, n)
    for second in (related, fault(related) % n):
        assert not passes(curve, program, *wrong, *times(curve, second), *times(curve, 1))


@pytest.mark.parametrize(("curve", "program", "times"), GROUPS.values(), ids=GROUPS)
def test_a_changed_or_unreduced_coordinate_fails(curve, program, times):
    for k in (0, 12345, curve.order - 1):
        right = times(curve, k)
        rest = times(curve, related_scalar(k, curve.order)) + times(curve, 1)
        modulus = getattr(curve.field, "polynomial", curve.field.size)
        for at, value in enumerate(right):
            unreduced = value + modulus if modulus == curve.field.size else value ^ modulus
            for wrong in (value ^ 1, unreduced):
                assert not passes(curve, program, *right[:at], wrong, *right[at + 1 :], *rest)


@pytest.mark.parametrize("steps", [1, 2, 4])
def test_a_ladder_that_stops_short_fails_however_the_blinded_scalars_end(steps):
    """It gives either of its two points, with either sign. The check is exact, so sums will do."""
    n, k = B163.order, Random(4).randrange(B163.order)
    ends = product(range(2**steps), repeat=2)
    for (first, second), sign, offset in product(ends, (1, -1), product((0, 1), repeat=2)):
        blinded = k + first * n, related_scalar(k, n) + second * n
        q, r = (sign * ((x >> steps) + more) for x, more in zip(blinded, offset, strict=True))
        assert related_scalar(q, n) != r % n


def test_errors_in_the_last_bits_of_both_scalars_do_not_cancel():
    n, k = B163.order, Random(5).randrange(B163.order)
    errors = [each for each in range(-255, 256) if each]
    wanted = {related_scalar(k + error, n) for error in errors}
    assert wanted.isdisjoint(related_scalar(k, n) + error for error in (0, *errors))


def x25519(k, u):
    return evaluate(programs_for(CURVE25519)["x25519"], "multiply", [k % 2**255, u])[0]


@pytest.mark.parametrize("u", [9, 2], ids=["on the curve", "on its twist"])
def test_x25519(u):
    k = 1 << 254 | Random(3).getrandbits(246) << 8 | 0xA8
    related = related_x25519_scalar(k)
    assert passes(CURVE25519, "x25519", x25519(k, u), x25519(related, u), u)
    assert not passes(CURVE25519, "x25519", x25519(k, u + 1), x25519(related, u + 1), u)
    for name, fault in SCALAR_FAULTS.items():
        for second in (related, fault(related)):
            assert not passes(CURVE25519, "x25519", x25519(fault(k), u), x25519(second, u), u), name


@pytest.mark.parametrize("low_bits", range(0, 32, 8))
def test_x25519_with_a_low_bit_of_both_scalars_stuck(low_bits):
    k = 1 << 254 | 0xC0FFEE00 | low_bits
    for bit, value in product((1, 2, 4, 8, 16, 32), (0, 1)):
        first, second = (x & ~bit | bit * value for x in (k, related_x25519_scalar(k)))
        assert first == k or not passes(
            CURVE25519, "x25519", x25519(first, 9), x25519(second, 9), 9
        )


@pytest.mark.parametrize("u", [0, 1, CURVE25519.field.size - 1])
def test_x25519_gives_zero_for_a_point_of_small_order(u):
    second = x25519(related_x25519_scalar(1 << 254), u)
    assert passes(CURVE25519, "x25519", 0, second, u)
    assert not passes(CURVE25519, "x25519", 9, second, u)


def test_a_binary_ordinate_comes_with_the_bit_that_chose_it():
    x, y = B163.generator
    roots = [evaluate(programs_for(B163)["sec1"], "ordinate", [bit, x])[3:] for bit in (0, 1)]
    assert ({root for root, _ in roots}, [z & 1 for _, z in roots]) == ({y, x ^ y}, [0, 1])


def test_a_signature_passes_only_with_the_numbers_that_made_it():
    digest, r, nonce, key = given = [Random(seed).randrange(P256.order) for seed in range(4)]
    words = [(digest + r * key) * pow(nonce, -1, P256.order) % P256.order, *given]
    assert passes(P256, "scalar", *words)
    for at, word in enumerate(words):
        assert not passes(P256, "scalar", *words[:at], word ^ 1, *words[at + 1 :])


@pytest.mark.parametrize("bits", [128, 192, 256])
def test_the_trials_of_aes_show_any_stuck_bit_that_a_round_trip_hides(bits):
    kept = []
    for trial in Aes(bits, chains=True, decrypts=False).trials():
        header = b"".join(register.to_bytes(16) for register in trial.inputs[:3])
        keys = expand_key(header[: bits // 8])
        kept.append("".join(f"{byte:08b}" for byte in header + keys[len(keys) // 2]))
    assert all(set(column) == {"0", "1"} for column in zip(*kept, strict=True))


@pytest.mark.parametrize(
    ("curve", "program", "engine"),
    [
        ("k163", "ecmul", 'field = "binary"\ndigit = 1\nregisters = 16'),
        ("curve25519", "x25519", 'field = "prime"\nregisters = 24\nprogram_words = 512'),
        ("p256", "ecmul", 'field = "prime"\nregisters = 72\nprogram_words = 768'),
    ],
    ids=["binary", "x25519", "p256"],
)
def test_an_engine_that_only_just_holds_a_multiplier_holds_its_check(
    tmp_path, curve, program, engine
):
    (tmp_path / "tight.toml").write_text(f"[[engine]]\n{engine}")
    design = load_design(str(tmp_path / "tight.toml"))
    names = program, CONFIRMER[program]
    words = [len(install(design, CURVES[curve], name).image.code) for name in names]
    assert max(words) <= design.specs[0].program_words < sum(words)


def test_an_engine_that_holds_only_the_check_does_not_offer_the_curve(tmp_path):
    (tmp_path / "tiny.toml").write_text('[[engine]]\nfield = "binary"\nprogram_words = 128')
    contents = Contents(load_design(str(tmp_path / "tiny.toml")))
    assert "b163_ecmul needs" in contents.curve_absence(B163)
