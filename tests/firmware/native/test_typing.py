"""Every command gives the same reply however its line is typed."""

import re
from itertools import takewhile
from random import Random

import pytest

from litepair.host.algebra.curves import CURVES
from support.lines import transcripts, valid_lines
from support.native import build_typist

SPELLINGS = 40  # Of each line.
DECIMAL_PLACES = {"power": 1, "bench": 3, "drand": 3, "expand_xmd": 3}
HEX = re.compile(r"(dst=|address=)?([0-9a-f,]+)")


@pytest.fixture(scope="module")
def typed(tmp_path_factory):
    return build_typist(tmp_path_factory.mktemp("typist"))


def after(typed, line, text):
    """Return the replies to a text that follows a line, which may have prepared a Groth16 key."""
    return typed(f"{line}\n{text}")[len(typed(f"{line}\n")) :]


def hex_places(words):
    """Return the indices of the words that hold hex. `power` has a whole line after its count."""
    if words[0] == "power":
        return [2 + place for place in hex_places(words[2:])]
    decimal = DECIMAL_PLACES.get(words[0])
    return [
        place
        for place, word in enumerate(words)
        if HEX.fullmatch(word) and place not in (0, decimal) and word not in CURVES
    ]


def other_name(curve, rng):
    name = rng.choice([curve.name, *curve.aliases]).replace("_", rng.choice(["_", "-", ""]))
    return re.sub(r"(?<=[a-z])(?=\d)", rng.choice(["", "-", "_"]), name, count=1)


def with_prefixes(word, rng):
    def spelled(digits):
        has_colons = len(digits) % 2 == 0 and len(digits) < 800 and rng.random() < 0.3
        pairs = re.sub("(..)", r"\1:", digits).removesuffix(rng.choice(["", ":"]))
        return rng.choice(["", "0x"]) + (pairs if has_colons else digits)

    key, numbers = HEX.fullmatch(word).groups("")
    return key + ",".join(map(spelled, numbers.split(",")))


def with_slips(text, rng):
    for _ in range(rng.randrange(4)):
        at, slip = rng.randint(0, len(text)), rng.choice(["x", " ", "0,", "\t-"])
        text = text[:at] + slip + rng.choice("\b\x7f") * len(slip) + text[at:]
    return rng.choice(["", "\b"]) + text


def respelled(line, rng):
    def blanks(least):
        return "".join(rng.choices(" \t", k=rng.randint(least, 3)))

    words = line.split()
    for place in hex_places(words):
        words[place] = with_prefixes(words[place], rng)
    words = [other_name(CURVES[word], rng) if word in CURVES else word for word in words]
    text = blanks(0) + "".join(word + blanks(1) for word in words[:-1]) + words[-1] + blanks(0)
    mixed = "".join(rng.choice([letter, letter.upper()]) for letter in text)
    text = with_slips(rng.choice([text, text.upper(), mixed]), rng)
    ending = rng.choice(["\r", "\n", "\r\n", "\n\r"])
    return text + ending + rng.choice(["", blanks(0) + ending, "x\b" + ending])


def test_there_is_a_line_for_all_that_help_lists(typed):
    usages = [line.partition(":")[0].split() for line in typed("help\n")[:-1]]
    starts = [list(takewhile(str.islower, usage)) for usage in usages]
    lines = [line.split() for line in valid_lines()]
    assert len(starts) > 50
    missing = [x for x in starts if not any(words[: len(x)] == x for words in lines)]
    # These change the device's state, or need a plug-in, and have tests of their own.
    assert [x[0] for x in missing] == ["seed", "entropy", "key", "begin", "piece", "end", "call"]


def test_the_stand_in_gives_the_samples_their_answers(typed):
    replies = typed("".join(f"bench {sample}\n" for sample in transcripts()))
    assert [reply.split()[:2] for reply in replies] == [["ok", "runs=1"]] * len(transcripts())


def test_the_stand_in_would_show_any_misread_operand(typed):
    for words in map(str.split, valid_lines()):
        lines = [words]
        for place in hex_places(words):
            word = words[place]
            misread = word[:-1] + f"{int(word[-1], 16) ^ 1:x}"
            lines.append([*words[:place], misread, *words[place + 1 :]])
        if len(lines) > 1:
            text = "".join(" ".join(each) + "\n" for each in lines)
            right, *wrong = after(typed, " ".join(words), text)
            assert len(wrong) == len(lines) - 1
            assert right not in wrong, words


def test_every_line_as_people_type_it(typed):
    rng = Random(0)
    for line in valid_lines():
        expected = after(typed, line, line + "\n")
        assert expected[-1].startswith("ok"), line
        assert "valid=0" not in expected[-1], line
        spellings = [respelled(line, rng) for _ in range(SPELLINGS)]
        replies, size = after(typed, line, "".join(spellings)), len(expected)
        for index, spelling in enumerate(spellings):
            assert replies[index * size : (index + 1) * size] == expected, repr(spelling)
        assert len(replies) == size * SPELLINGS
