"""What the commands say about a plug-in's program, and about the slips in one."""

import json

import pytest

from support.boards import SLOW_DESIGN_FILE
from support.commands import litepair, swept

PLUGIN = """\
from litepair.host.algebra.curve import BinaryCurve
from litepair.host.algebra.program import Entry
from litepair.host.algorithms import register_algorithm

def cube(words):
    x = words[0].to_element()
    return [(x * x * x).to_word()]

@register_algorithm("mine", BinaryCurve)
def entries(curve):
    return {"cube": Entry(cube, 1)} if curve.name == "b163" else {}
"""
SWEEP = """
repeats = 0
[[points]]
design = "own.toml"
operation = "Mine.Cube"
curve = "b163"
"""


def saved(folder, *edits, design=SLOW_DESIGN_FILE):
    text = PLUGIN
    for old, new in edits:
        assert old in text
        text = text.replace(old, new)
    (folder / "mine.py").write_text(text)
    (folder / "own.toml").write_text(f'plugins = ["mine.py"]\n{design}')
    return folder


@pytest.mark.parametrize(
    ("edit", "message"),
    [
        (("x * x * x", "x * y"), "mine.py, line 7: NameError: name 'y' is not defined"),
        (("x * x * x", "x if x.is_zero() else -x"), "mine.py, line 7: a secret reaches a branch"),
        ((".to_word()", ""), "entry cube must return a list of one or more words"),
        (('"cube":', '"cu be":'), "'mine.cu be': the name of a program or an entry must be"),
        (("1)}", '1), "CU_BE": Entry(cube, 1)}'), "mine.cube and mine.CU_BE differ only in"),
        (("cube, 1", "cube, 1, operands=lambda rng: [1, 2]"), "cube takes 1 words, and not 2"),
    ],
)
def test_a_slip_is_named_without_a_traceback(tmp_path, edit, message):
    result = litepair("run", "--design", saved(tmp_path, edit) / "own.toml", "info")
    assert result.returncode
    assert message in result.stderr


@pytest.mark.parametrize(
    ("key", "message"),
    [
        ("operands = [1, 2]", "operands: cube takes 1 words, and not 2"),
        ("operands = [-1]", "word 1 must be from 0 to 2^168 - 1"),
        ('operands = ["ff"]', "must be an integer: decimal, or hex that starts with 0x"),
        ('vary.method = "naf"', "does not apply"),
        (
            '[[points]]\ndesign = "binary163"\noperation = "ecmul"\ncurve = "b163"\noperands = [1]',
            "only a PROGRAM.ENTRY takes them",
        ),
    ],
)
def test_a_bad_sweep_is_refused(tmp_path, key, message):
    (saved(tmp_path) / "sweep.toml").write_text(SWEEP + key)
    result = litepair("sweep", tmp_path / "sweep.toml", "--dry-run")
    assert (result.returncode, message in result.stderr) == (2, True), result.stderr


@pytest.mark.slow
def test_a_sweep_runs_on_the_users_operands(tmp_path):
    points = SWEEP.partition("repeats = 0")[2]
    text = f'{SWEEP}name = "zero"\noperands = [0]\n{points}name = "dense"\noperands = ["{7**57}"]'
    zero, dense = swept(saved(tmp_path), text).rows
    assert [(x["operation"], x["verified"]) for x in (zero, dense)] == [("mine.cube", True)] * 2
    assert (zero["cycles"], zero["energy_uj"] < dense["energy_uj"]) == (dense["cycles"], True)


@pytest.mark.slow
def test_an_entry_of_the_most_words_gets_the_memory_that_it_needs(tmp_path):
    edits = ("[(x * x * x).to_word()]", "words[::-1]"), ("cube, 1", "cube, 128")
    design = '[[engine]]\nfield = "binary"\nregisters = 512\nprogram_words = 1024'
    words = [f"{7**at % 2**163:042x}" for at in range(128)]
    line = f"call mine.cube b163 {' '.join(words)}"
    result = litepair(
        "run", "--json", "--design", "own.toml", line, cwd=saved(tmp_path, *edits, design=design)
    )
    assert json.loads(result.stdout)["out"] == words[::-1]
