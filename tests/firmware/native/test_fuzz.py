"""The console's parsers under libFuzzer, AddressSanitizer and UndefinedBehaviorSanitizer."""

import pytest

from litepair.host.algebra.curve import BinaryCurve
from litepair.host.algebra.program import Entry
from litepair.host.algorithms import register_algorithm
from litepair.host.algorithms.registry import unregister_algorithm
from support.fuzzing import console_coverage, fuzz, runs_done
from support.native import LIBRARY, build_fuzzer

BRIEF_RUNS = 50_000
PARSERS = ("arguments.c", "hex.c", "invocation.c", "pieces.c")
CLASSIC = "classic_commands.c"
CALLS = "call_commands.c"


def survive(program, runs):
    result = fuzz(program, runs)
    assert result.returncode == 0, f"The input is in {program.parent}.\n{result.stderr[-6000:]}"
    assert runs_done(result) == runs


@pytest.mark.parametrize(
    ("runs", "least_share"),
    [(BRIEF_RUNS, 0.95), pytest.param(1_000_000, 0.97, marks=pytest.mark.slow)],
    ids=["briefly", "at_length"],
)
def test_no_input_breaks_the_console(tmp_path, runs, least_share):
    program = build_fuzzer(tmp_path)
    survive(program, runs)
    functions, lines = console_coverage(program, lambda file: file not in (CLASSIC, CALLS))
    missed = [place for place, count in lines.items() if not count]
    print(f"{runs:,} inputs missed {len(missed)} of the console's {len(lines)} lines: {missed}")
    assert [name for (_, name), count in functions.items() if not count] == ["lp_console_greet"]
    assert {file for file, _ in lines} >= set(PARSERS)
    assert [place for place in missed if place[0] in PARSERS] == []
    assert len(missed) <= (1 - least_share) * len(lines)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("design", "profile"),
    [
        *((name, None) for name in ("hydra", "binary163", "etat3-97-fast", "etat2-239")),
        *(("default", profile) for profile in ("bls", "bare")),
    ],
)
def test_nor_one_that_lacks_commands_and_curves(tmp_path, design, profile):
    survive(build_fuzzer(tmp_path, design, profile), 4 * BRIEF_RUNS)


def both(words):
    """The stand-in for an engine leaves a user's words as they are."""
    return [word.to_element().to_word() for word in words]


@pytest.mark.slow
def test_nor_the_commands_for_a_users_own_programs(tmp_path):
    register_algorithm("mine", BinaryCurve)(lambda curve: {"both": Entry(both, 2)})
    try:
        program = build_fuzzer(tmp_path, "binary163", "bare")
    finally:
        unregister_algorithm("mine", BinaryCurve)
    survive(program, BRIEF_RUNS)
    functions, lines = console_coverage(program, lambda file: file == CALLS)
    assert all(functions.values())
    assert sum(map(bool, lines.values())) > 0.95 * len(lines) > 0


@pytest.mark.slow
def test_nor_the_yardsticks_commands(tmp_path):
    program = build_fuzzer(tmp_path, "classic")
    survive(program, 4 * BRIEF_RUNS)
    _, lines = console_coverage(program, lambda file: file == CLASSIC)
    # The stand-in fails every known answer, so only the SoC's tests reach what follows a success.
    after_a_success = 10
    assert 0 < len(lines) - after_a_success <= sum(map(bool, lines.values()))


PLANTED = {
    "a_number_without_a_bound": (
        "hex.c",
        ("place < 2 * significant", "place <= 2 * significant"),
        "runtime error: addition of unsigned offset",
    ),
    "an_odd_digit_that_is_read_as_two": (
        "hex.c",
        ("i < all.count / 2;", "2 * i < all.count;"),
        "ERROR: AddressSanitizer",
    ),
    "a_key_too_short_for_its_inputs": (
        "groth16_handlers.c",
        ("if (values[KEY].length != ", "if (false && values[KEY].length != "),
        "ERROR: AddressSanitizer",
    ),
    "a_der_value_that_runs_past_its_end": (
        "encodings.c",
        (" || length > rest->length - header", ""),
        "ERROR: AddressSanitizer",
    ),
    "a_word_that_runs_past_the_line": (
        "line.c",
        ("*at < end && is_blank(**at)", "is_blank(**at)"),
        "ERROR: AddressSanitizer: use-after-poison",
    ),
    "a_limit_that_is_one_too_high": (
        "line.c",
        ("length < LP_MAX_LINE", "length <= LP_MAX_LINE"),
        "runtime error: index 32768 out of bounds",
    ),
    "a_line_that_is_not_wiped": (
        "line.c",
        ("lp_wipe_bytes(text, length)", "lp_wipe_bytes(text, length - 1)"),
        "broken promise: the line is wiped",
    ),
    "a_second_reply": (
        "hex.c",
        ("return length == wanted;", "return length >= wanted;"),
        "broken promise: a line gets only one reply",
    ),
    "a_message_that_repeats_its_argument": (
        "hex.c",
        ('lp_put(" is out of range: it does not fit in ");', "lp_put_bytes(number, length);"),
        "broken promise: no message holds a long hex number",
    ),
}


@pytest.mark.parametrize(("file", "change", "report"), PLANTED.values(), ids=PLANTED)
def test_a_planted_fault_is_found(tmp_path, file, change, report):
    source = next(LIBRARY.rglob(file)).read_text()
    assert source.count(change[0]) == 1
    (tmp_path / file).write_text(source.replace(*change))
    # It stops at the first find, so a high limit costs nothing, and luck matters less.
    result = fuzz(build_fuzzer(tmp_path, replacement=tmp_path / file), 10 * BRIEF_RUNS)
    assert result.returncode != 0
    assert report in result.stderr
