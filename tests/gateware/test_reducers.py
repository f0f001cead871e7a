"""The reducers for special primes, against plain integer arithmetic."""

from random import Random

import pytest

from litepair.gateware.engine.datapath import LIMB_BITS
from litepair.gateware.engine.isa import Control, Instruction, InstructionTable
from litepair.gateware.engine.operations import MODULUS, MULTIPLY
from litepair.gateware.units.prime.reducers.additions import Held
from litepair.gateware.units.prime.reducers.plan import GUARD_BITS, reduction_by, signed_bits
from litepair.host.algebra.curves import CURVES
from litepair.host.compiler.scheduling.timetable import Machine, Timetable
from support.engines import awkward_values, image_of, prime_spec, random_image
from support.rtl import check_on_rtl

NAMES = ["p256", "secp256k1", "curve25519"]
PRIMES = {name: CURVES[name].field.modulus for name in (*NAMES, "p384")} | {
    "p224": 2**224 - 2**96 + 1,
    "p521": 2**521 - 1,
    "ed448": 2**448 - 2**224 - 1,
    "poly1305": 2**130 - 5,
    "goldilocks": 2**64 - 2**32 + 1,
}
TWO = prime_spec(multiplier="sum_of_products", divider=True, registers=32, reducers=NAMES)
# The last takes so long that nine products are under way at once.
WIDE_NAMES = ["p256", "curve25519", "p384", hex(2**192 - 2**164 + 2**72 + 1)]
THREE = prime_spec(bits=384, multiplier="sum_of_products", registers=32, reducers=WIDE_NAMES)
SPECS = pytest.mark.parametrize(
    "spec", [TWO, pytest.param(THREE, marks=pytest.mark.slow)], ids=["2", "3"]
)


def awkward_halves(prime, width, rng):
    """Lower halves that carry far, and those whose q does."""
    values = [*awkward_values(width, 67), *(rng.getrandbits(width) for _ in range(20))]
    return [*values, *(-q * prime % (1 << width) for q in values)]


def run_network(reduction, inputs):
    """Work out every register, and check that each bit is read while it shows."""
    values, hold = [], len(reduction.plan.passes)

    def read(bits, cycle):
        held = [bit for bit in bits if isinstance(bit, Held)]
        assert all(bit.ready <= cycle < bit.ready + hold for bit in held)
        digits = (values[x.register] >> x.place & 1 if isinstance(x, Held) else x for x in bits)
        return sum(digit << at for at, digit in enumerate(digits))

    for at, load in enumerate(reduction.loads):
        if load is None:
            values.append(inputs >> LIMB_BITS * (at // 2) + 67 * (at % 2))
        else:
            plus, minus = (sum(read(x, load.cycle) for x in side) for side in load[1:])
            values.append(plus - minus)
    return read(reduction.addend, reduction.done_cycle)


def check_plan(prime, rng):
    assert sum((-1) ** minus << at for at, minus in signed_bits(prime).items()) == prime
    reduction = reduction_by(prime)
    width = reduction.plan.limbs * LIMB_BITS
    for low in awkward_halves(prime, width, rng):
        q = -low * pow(prime, -1, 1 << width) % (1 << width)
        addend = run_network(reduction, low if reduction.trips == 1 else q)
        assert addend + (low >> width - GUARD_BITS) >> GUARD_BITS == low + q * prime >> width


@pytest.mark.parametrize("name", PRIMES)
def test_the_plan_gives_montgomerys_result(name):
    check_plan(PRIMES[name], Random(0))


@pytest.mark.parametrize("seed", range(24))
def test_so_does_that_of_any_sparse_modulus(seed):
    rng = Random(seed)
    bits = rng.choice((40, 130, 255, 259, 260, 392))
    signs = rng.choice(((1,), (-1,), (1, -1)))
    places = [0, *rng.sample(range(2, bits - 2, 2), rng.choice((0, 1, 3, 6)))]
    check_plan((1 << bits - 1) + sum(rng.choice(signs) << at for at in places), rng)


@SPECS
def test_products_back_to_back_on_the_rtl(spec):
    table, datapath, runs = InstructionTable(spec), spec.datapath, []
    for prime in (*spec.units[0].primes, spec.units[0].primes[0] - 2):
        for limbs in range(datapath.digits_for(prime.bit_length()), datapath.digits + 1):
            halves = awkward_halves(prime, limbs * LIMB_BITS, Random(0))
            for batch in (halves[at : at + 28] for at in range(0, len(halves), 28)):
                registers = [prime, datapath.modulus_setting(prime, limbs), 1, 0, *batch]
                timetable = Timetable(Machine(table, limbs, prime))
                slots = [timetable.book_earliest(MULTIPLY, 0) for _ in batch]
                cycles = [*(slot.cycle for slot in slots), slots[-1].ready - 4]
                code = [Instruction(table.offering(MODULUS)[0].code, a=0, b=1)]
                for at, slot in enumerate(slots):
                    wait = min(cycles[at + 1] - slot.cycle - 1, 63)
                    code.append(Instruction(slot.route.opcode.code, wait, d=at + 4, a=at + 4, b=2))
                registers += [0] * (spec.registers - len(registers))
                runs.append(image_of(spec, [*code, Instruction(Control.RETURN, 9)], registers))
    check_on_rtl(spec, runs)


@SPECS
def test_random_programs_agree(spec):
    moduli = [*spec.units[0].primes, None]
    runs = [random_image(Random(x), spec, moduli[x % len(moduli)]) for x in range(24)]
    check_on_rtl(spec, runs)


def test_a_special_prime_makes_fewer_trips():
    table = InstructionTable(TWO)
    timings = [
        table.timing(table.offering(MULTIPLY)[0], 2, x) for x in (*map(PRIMES.get, NAMES), 7)
    ]
    assert [(x.latency, len(x.claims)) for x in timings] == [(30, 3), (42, 6), (41, 6), (56, 9)]
