"""A stuck bit of microcode spoils both of a check's runs alike, yet no wrong result leaves."""

import pytest

from litepair.gateware.engine.isa import Control, InstructionTable
from litepair.host.algebra.curves import B163
from litepair.host.design import load_design
from litepair.host.flow.microcode import install
from litepair.host.studies.yardsticks.modexp import Modexp
from support.flips import KEY, stuck_microcode
from support.secrets import LINES


@pytest.mark.slow
def test_in_a_ladders_calls_and_the_words_that_make_both_products_affine(laboratory):
    """With some, both ladders stop short, or both products are the generator itself."""
    image = install(load_design("default"), B163, "ladder").image
    entry, code = image.entries["affine"], map(InstructionTable(image.spec).decode, image.code)
    calls = (at for at, word in enumerate(code) if word.code == Control.CALL)
    addresses = sorted({*calls, *range(entry.address, entry.code_end)})
    with laboratory() as lab:
        line = LINES["ecmul b163"](KEY)
        found = stuck_microcode(lab, lab.soc.cores[1], line, image.code, addresses)
    assert set(found) == {"caught", "harmless"}, found.get("wrong")


@pytest.mark.slow
@pytest.mark.parametrize("multipliers", [1, 2], ids=["left to right", "right to left"])
def test_in_the_loop_of_an_exponentiation(laboratory, tmp_path, multipliers):
    """With some, both powers are zero, or lack the top of their exponents."""
    path = tmp_path / "rsa.toml"
    path.write_text(
        f'[[engine]]\nfield = "modular"\nbits = 512\ndigit = 16\nmultipliers = {multipliers}'
    )
    (spec,), task = load_design(str(path)).specs, Modexp(512)
    assert task.goes_right_to_left(spec) == (multipliers == 2)
    image, table = task.assemble(spec), InstructionTable(spec)
    entry, code = image.entries["short"], [table.decode(word) for word in image.code]
    step, ending = (code[entry.address + call].target for call in (1, 2))
    loop = (at for at in range(step, ending) if code[at].code != Control.NOP)
    addresses = [*loop, *range(entry.address, entry.code_end)]
    # Its runs of zeros are where a power can be cut short and keep its relation to the second.
    line = f"modexp {KEY} 80808082 {'c5' * 64}"
    with laboratory(design=str(path)) as lab:
        found = stuck_microcode(lab, lab.soc.cores[0], line, image.code, addresses)
    assert set(found) == {"caught", "harmless"}, found.get("wrong")


def test_no_call_takes_only_the_top_of_the_longest_exponent(tmp_path):
    """A stuck bit in such a call would cut both powers short alike, and let the mark through."""
    (path := tmp_path / "rsa.toml").write_text('[[engine]]\nfield = "modular"\nmultipliers = 2')
    (spec,) = load_design(str(path)).specs
    image = Modexp(2048).assemble(spec)
    code = list(map(InstructionTable(spec).decode, image.code))
    _, loop, _, end = code[image.entries["full"].address :]
    steps, after = code[loop.target : loop.target + 2]
    assert (loop.repeats + 1) * (steps.repeats + 1) == 2048
    assert end.code == after.code == Control.RETURN
