import pytest

from litepair.host.errors import InputError
from litepair.host.studies.array.assembler import assemble


@pytest.mark.parametrize(
    ("line", "word"),
    [
        ("add r1, [r2], 255", 0b00001_000000001_000001010_111111111),
        ("xor out0|out3, in1, [127]", 0b00110_100001001_000010001_011111111),
        ("set [5], -2", 0b01010_010000101_001111111_111111110),
        ("stop", 0),
    ],
)
def test_encodings(line, word):
    assert word in assemble(line).words


@pytest.mark.parametrize(
    ("short", "spelled_out"),
    [
        ("mov out0, in0", "top: or out0, in0, 0\nbeq 0, 0, top"),
        ("top: jump top", "top: beq 0, 0, top"),
        ("repeat r3, 9\nend\nstop", "set r3, 9\nl: sub r3, r3, 1\nbne r3, 0, l\nstop"),
        ("\r\n  ADD\tR0 , [ 0X10 ],+7 # r9\r\n", "add r0, [16], 7"),
    ],
)
def test_shorthands(short, spelled_out):
    assert assemble(short).words == assemble(spelled_out).words


def test_a_label_after_the_last_line_starts_the_program_again():
    program = assemble("beq in0, 0, done\nstop\ndone:")
    assert program.words[2:] == assemble("top: jump top").words


def test_a_core_may_be_filled_to_its_last_word():
    program = assemble("mov r0, 1\n" * 127 + "data -1, 0x7fff\n" * 64)
    assert (len(program.words), program.data) == (128, (0xFFFF, 0x7FFF) * 64)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("mov r0, 1\n" * 128, "it has 129 instructions, with the jump .* and a core holds 128"),
        ("mov r0, 1\n" * 128 + "stop", "it has 129 instructions, and a core holds 128"),
        ("stop\n" + "data 1\n" * 129, "it has 129 data words, and a core holds 128"),
        ("# Nothing.\ndata 1", "it has no instructions"),
        ("stop\naesenc r0, r1, r2", "line 2, 'aesenc r0, r1, r2': unknown instruction; allowed"),
        ("add r0 r1 r2", "add takes 3 operands, with commas"),
        ("add r8, r1, r2", "'r8' must be r0 to r7"),
        ("mov r0, [r8]", r"'\[r8\]' must be r0 to r7"),
        ("mov r0, in2", "'in2' must be .* in0 or in1"),
        ("mov r0, out0", "'out0' must be .* in0 or in1"),
        ("mov in0, r0", r"'in0' must be .* out0\|out1\|out2\|out3"),
        ("mov out0|r0, 1", r"'out0\|r0' must be"),
        ("mov r0, 256", "from 0 to 255; use set"),
        ("mov r0, -1", "from 0 to 255; use set"),
        ("mov r0, [128]", "from 0 to 127"),
        ("set r0, 65536", "from -32768 to 65535"),
        ("stop\ndata 1 2", "'1 2' must be a number"),
        ("mov r0, 1 2", "'1 2' must be a number"),
        ("jump nowhere", "there is no such label"),
        ("a: stop\nA: stop", "line 2, .* already defined"),
        ("stop\nrepeat r0, 2", "line 2: this repeat has no end"),
        ("end", "there is no repeat to end"),
        ("repeat r0, 0\nend", "from 1 to 65535"),
        ("repeat r0, 2\nrepeat r0, 2\nend\nend", "which no loop around it may use"),
    ],
    ids=lambda text: text[:24],
)
def test_refusals(text, message):
    with pytest.raises(InputError, match=message):
        assemble(text)


@pytest.mark.parametrize(
    ("text", "clearing"),
    [
        ("add r0, r0, in0", "set r0, 0"),
        ("mov [r3], r1", "set r1, 0\nset r3, 0"),
        ("beq in0, 0, skip\nset r7, 1\nskip: mov out0, [r7]", "set r7, 0"),
        ("mov r1, in0\nblt r1, r2, end\nend: mov out0, 1", "set r2, 0"),
    ],
)
def test_a_register_that_may_hold_another_programs_word_is_cleared_once(text, clearing):
    assert assemble(text).words == assemble(f"{clearing}\ntop: {text}\njump top").words


def test_a_register_that_is_set_on_a_later_line_costs_nothing():
    program = assemble("jump begin\nloop: add out0, r0, in0\nbegin: set r0, 1\njump loop")
    assert program.lines == (1, 2, 3, 4)


def test_clearing_counts_among_a_cores_instructions():
    with pytest.raises(InputError, match=r"129 instructions.*counting 1 to clear registers"):
        assemble("add r0, r0, 1\n" * 127)
