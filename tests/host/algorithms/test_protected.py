"""The blinded ladders and the masked comb, on integers and as microcode, against others."""

from itertools import combinations, pairwise
from random import Random

import pytest
from cryptography.hazmat.primitives.asymmetric.x25519 import X25519PrivateKey, X25519PublicKey

from litepair.gateware.engine.isa import InstructionTable
from litepair.gateware.engine.operations import SELECT, SHIFT
from litepair.host.algebra.curves import B163, BN254, CURVE25519, CURVES, P256, SECP256K1
from litepair.host.algebra.model import evaluate
from litepair.host.algorithms.protected.blinding import COMB_MASKS, LADDER_MASKS, blinding_of
from litepair.host.algorithms.protected.defences import ALL_DEFENCES, Defence
from litepair.host.algorithms.protected.programs import program_with
from litepair.host.compiler.compile import compile_program
from litepair.host.compiler.simulator import simulate
from litepair.host.design import load_design
from litepair.host.leakage.choices import Choices
from litepair.host.operations.recorder import Job
from support import oracles
from support.engines import binary_spec, prime_spec

by_name = {"ids": lambda curve: curve.name}
RNG = Random(0)


def operands(curve, name, k, r, point, defences=ALL_DEFENCES, **twist):
    blinding = blinding_of(curve, defences)
    r, scale = r % (1 << blinding.random_bits), RNG.getrandbits(blinding.scale_bits) | 1
    masks = [RNG.getrandbits(blinding.mask_bits) for _ in range(2)]
    if name == "masked_comb":
        return [scale, *blinding.for_comb(k, r, masks)]
    return [scale, *blinding.for_ladder(k, r, masks[0], **twist), *point]


def products(curve, name, scalars, point=None, defences=ALL_DEFENCES, **twist):
    """The first is blinded by the largest multiple, and the second by none."""
    program, point = program_with(curve, name, defences), point or curve.generator
    jobs = (
        operands(curve, name, k, r, point, defences, **twist)
        for k, r in zip(scalars, (-1, 0), strict=True)
    )
    both = evaluate(
        program, "affine", [x for job in jobs for x in evaluate(program, "multiply", job)]
    )
    return [both[: len(point)], both[len(point) :]]


def edge_pairs(curve):
    return (0, 1), (curve.order - 1, 0), (RNG.randrange(curve.order), curve.order - 1)


@pytest.mark.parametrize("name", ["p256", "secp256k1", "bls12_381", "b163", "k233"])
def test_the_ladder(name):
    curve = CURVES[name]
    for pair in edge_pairs(curve):
        assert products(curve, "ladder", pair) == [oracles.multiple(curve, k) for k in pair]


@pytest.mark.parametrize("curve", [P256, SECP256K1, CURVES["p384"]], **by_name)
def test_the_comb(curve):
    for pair in edge_pairs(curve):
        assert products(curve, "masked_comb", pair) == [oracles.multiple(curve, k) for k in pair]


@pytest.mark.parametrize("name", ["ladder", "masked_comb"])
def test_an_edwards_curve(name):
    curve = CURVES["edwards25519"]
    for pair in edge_pairs(curve):
        assert products(curve, name, pair) == [oracles.edwards_multiple(curve, k) for k in pair]


def test_the_ladder_in_g2():
    for pair in edge_pairs(BN254):
        expected = [oracles.twist_multiple(BN254, k) for k in pair]
        assert products(BN254, "g2ladder", pair, BN254.twist_coordinates) == expected


def test_a_point_whose_abscissa_is_zero():
    p = P256.field.modulus
    point, pair = (0, pow(P256.b, (p + 1) // 4, p)), (5, P256.order - 2)
    assert products(P256, "ladder", pair, point) == [oracles.multiple(P256, k, point) for k in pair]


@pytest.mark.parametrize(("u", "on_twist"), [(9, False), (2, True)])
def test_x25519_on_the_curve_and_on_its_twist(u, on_twist):
    assert evaluate(program_with(CURVE25519, "ladder", ALL_DEFENCES), "twist", [u]) == [on_twist]
    pair, peer = (2**255 - 8, 2**254), X25519PublicKey.from_public_bytes(u.to_bytes(32, "little"))
    keys = (X25519PrivateKey.from_private_bytes(k.to_bytes(32, "little")) for k in pair)
    expected = [[int.from_bytes(key.exchange(peer), "little")] for key in keys]
    assert products(CURVE25519, "ladder", pair, [u], on_twist=on_twist) == expected


@pytest.mark.parametrize("name", ["ladder", "masked_comb"])
def test_every_choice_of_defences_gives_the_same_product(name):
    pair = 0xC0FFEE, P256.order - 3
    expected = [oracles.multiple(P256, k) for k in pair]
    for count in (1, 2):
        for chosen in combinations(ALL_DEFENCES - {Defence.MASKING}, count):
            assert products(P256, name, pair, defences=frozenset(chosen)) == expected


@pytest.mark.parametrize("name", ["p256", "secp256k1", "edwards25519", "b163", "k233"])
def test_no_bit_of_a_blinded_scalar_follows_the_key(name):
    """These orders have long runs of equal bits, beside which a short multiple changes nothing."""
    curve, draws = CURVES[name], 400
    key = Random(1).randrange(curve.order)

    def worst_bias(random_bits):
        blinded = [key + RNG.getrandbits(random_bits) * curve.order for _ in range(draws)]
        ones = (sum(x >> bit & 1 for x in blinded) for bit in range(curve.order.bit_length()))
        return max(abs(count / draws - 0.5) for count in ones)

    assert worst_bias(blinding_of(curve, ALL_DEFENCES).random_bits) < 0.12
    assert worst_bias(48) > 0.45


@pytest.mark.parametrize(
    ("curve", "name"), [(P256, "masked_comb"), (B163, "ladder")], ids=["comb", "ladder"]
)
def test_no_flag_follows_its_own_mask_on_the_wire(curve, name):
    """The wire would switch by their exclusive or, which is the scalar's bit."""
    spec = load_design("binary163" if curve is B163 else "hydra").specs[0]
    image = compile_program(program_with(curve, name, ALL_DEFENCES), spec)
    words, steps = operands(curve, name, 5, 7, curve.generator), []
    simulate(image, "multiply", words, steps.append)
    job = Job(name, "multiply", words, [], 5, COMB_MASKS if curve is P256 else LADDER_MASKS)
    choices, table = Choices(image, job, steps), InstructionTable(spec)
    code = [table.decode(word) for word in image.code]
    selects = {each.code for each in table.offering(SELECT)}
    reads = [step for step in steps if code[step.address].code in selects]
    choice_at = {step.cycle: at for at, each in enumerate(choices.selects) for step in each}
    shared = [each for each in choices.selects if len({code[x.address].c for x in each}) > 1]
    assert len(shared) >= blinding_of(curve, ALL_DEFENCES).bits
    for before, after in pairwise(reads):
        if code[before.address].c != code[after.address].c and before.cycle in choice_at:
            assert choice_at[before.cycle] != choice_at.get(after.cycle)


@pytest.mark.parametrize(
    ("spec", "curve", "name"),
    [
        (load_design("binary163").specs[0], B163, "ladder"),
        (load_design("binary233").specs[0], CURVES["b233"], "ladder"),
        (binary_spec(read_ports=1), B163, "ladder"),
        (load_design("hydra").specs[0], P256, "masked_comb"),
        (prime_spec(multiplier="full", adders=0, read_ports=1, registers=32), P256, "ladder"),
    ],
    ids=["binary163", "binary233", "one port", "holding adders", "a full unit"],
)
def test_balanced_selects_meet_no_hazard_on_any_engine(spec, curve, name):
    program = program_with(curve, name, ALL_DEFENCES)
    words = operands(curve, name, 0xC0FFEE, RNG.getrandbits(256), curve.generator)
    image, steps = compile_program(program, spec), []
    outcome = simulate(image, "multiply", words, steps.append)
    assert outcome.outputs == evaluate(program, "multiply", words)
    assert outcome.cycles == image.entries["multiply"].cycles
    # Constants are not wiped, so no fence may leave anything among them.
    writes = (step.write for step in steps if step.write)
    assert {each.value for each in writes if each.register >= image.first_constant} <= {0}


@pytest.mark.parametrize(
    ("design", "curve", "name"),
    [
        ("binary163", B163, "ladder"),
        ("dense256", P256, "ladder"),
        ("dense256", P256, "masked_comb"),
    ],
)
def test_no_word_of_shares_follows_its_masks_in_step(design, curve, name):
    """The adder's wires would switch by their exclusive or, which is the rest of the scalar."""
    spec = load_design(design).specs[0]
    image = compile_program(program_with(curve, name, ALL_DEFENCES), spec)
    table, runs = InstructionTable(spec), [[], []]
    for steps in runs:  # The same blinded scalar, under other masks.
        simulate(image, "multiply", operands(curve, name, 5, 7, curve.generator), steps.append)
    opcodes = [table.opcodes.get(table.decode(word).code) for word in image.code]
    (adder,) = {each.unit for each in table.offering(SHIFT)}

    def top_bits(steps):
        own = (x for x in steps if x.write and opcodes[x.address].unit == adder)
        shifts = (x if opcodes[x.address].operation is SHIFT else None for x in own)
        shift = spec.datapath.width - 24
        return [[x.write.value >> shift for x in pair] for pair in pairwise(shifts) if all(pair)]

    pairs = list(zip(*map(top_bits, runs), strict=True))
    assert len(pairs) > 100
    unmasked = [a ^ b for (a, b), (c, d) in pairs if a != c and a ^ b == c ^ d != 0]
    # Setting the words up may line them up a few times. A loop would do so in each round.
    assert len(unmasked) < 16
