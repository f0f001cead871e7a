"""What the firmware really gives an engine in the place of a secret."""

from litepair.host.algebra.curves import B163, P256
from litepair.host.algorithms.protected.blinding import blinding_of
from litepair.host.algorithms.protected.defences import ALL_DEFENCES
from litepair.host.design import load_design
from litepair.host.flow.microcode import install
from support.laboratory import memories
from support.secrets import DIGEST

KEY = 0xC0FFEE
BLINDING = blinding_of(B163, ALL_DEFENCES)


def operands(lab, line, engine, count, after=0):
    """Read the first registers once so many cycles of microcode have run, and finish the line."""
    lab.type(f"{line}\n")
    lab.do("work", after + 1)
    values = memories(lab.soc.cores[engine].engine.registers)[0]
    words = [lab.read(values, at) for at in range(count)]
    assert lab.idle()[0].startswith("ok")
    return words


def masks_of(lab, key):
    """Return the multiple of the order, the projective factor, and the mask of the bits."""
    scale, *shares, mask = operands(lab, f"ecmul b163 {key:x}", 1, 4)
    low, high = (each >> 1 ^ mask for each in shares)
    swaps, blinded = high << BLINDING.high_swaps | low, 0
    for bit in range(BLINDING.bits):
        blinded |= ((swaps ^ blinded << 1) >> bit & 1) << bit
    rest = (blinded + (1 << BLINDING.bits) - key) % B163.order
    assert rest == 0
    return blinded // B163.order, scale, mask


def test_the_masks_depend_on_the_counter_the_key_and_the_seed(lab):
    lab.do("save")
    found = [masks_of(lab, KEY), masks_of(lab, KEY)]
    for lines, key in (([], KEY), ([], KEY + 1), *(([f"seed {x * 32}"], KEY) for x in "01")):
        lab.do("restore")
        assert all(lab.ask(line)["ok"] for line in lines)
        found.append(masks_of(lab, key))
    assert found.pop(2) == found[0]
    lengths = BLINDING.random_bits, 162, BLINDING.mask_bits
    for masks, bits in zip(zip(*found, strict=True), lengths, strict=True):
        assert len(set(masks)) == len(masks)
        assert bits - 4 <= max(masks).bit_length() <= bits


def test_a_signature_is_solved_from_terms_with_one_fresh_factor(lab):
    design, order, digest = load_design("default"), P256.order, int(DIGEST, 16)
    comb, check = (install(design, P256, x).image.entries for x in ("masked_comb", "g1confirm"))
    before = 2 * comb["multiply"].cycles + comb["affine"].cycles + 2 * check["confirm"].cycles
    factors = set()
    for _ in range(2):
        hashed, _, _, key = operands(lab, f"ecdsa sign p256 {KEY:x} {DIGEST}", 0, 4, before)
        factors.add(factor := hashed * pow(digest, -1, order) % order)
        assert key == KEY * factor % order
    assert len(factors - {1}) == 2


def test_bench_says_that_its_bare_operations_are_not_blinded(ask):
    assert ask("bench ecmul b163")["blinded"] == 0
    assert "blinded" not in ask("bench ecdh b163")
