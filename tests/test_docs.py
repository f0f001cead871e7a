"""The manual's examples run, and so do those of the released manual."""

import shlex
import subprocess
import sys

import pytest

from litepair.host.curve_file import load_curve
from litepair.host.design import load_design
from litepair.host.sweep.plan import load_plan
from support.commands import litepair, swept
from support.manual import DOCS, examples, released_manual, save_files

RELEASED = released_manual()
needs_history = pytest.mark.skipif(not RELEASED, reason="this copy lacks the release's commit")


def current_and_released(language):
    current = examples(language)
    replaced = (text for text in examples(language, RELEASED) if text not in current)
    return [
        *(pytest.param(text, id="example") for text in current),
        *(pytest.param(text, id="released") for text in replaced),
    ]


def test_the_page_of_registers_is_up_to_date():
    generated = subprocess.check_output([sys.executable, "-m", "litepair.host.export.manual"])
    assert (DOCS / "registers.md").read_bytes() == generated, "its first line says how to renew it"


@pytest.mark.parametrize("code", current_and_released("python"))
def test_python(code):
    assert "assert " in code
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


@pytest.mark.parametrize("text", current_and_released("toml"))
def test_toml(tmp_path, text):
    path = tmp_path / "example.toml"
    path.write_text(text)
    if "[[points]]" in text:
        assert load_plan(str(path)).points
    elif "[[engine]]" in text:
        assert load_design(str(path)).specs
    else:
        assert load_curve(path).order


@pytest.mark.parametrize("text", current_and_released("console"))
def test_console(text):
    command, *expected = text.splitlines()
    replies = litepair(*shlex.split(command)[2:]).stdout.splitlines()
    for reply, shown in zip(replies, expected, strict=True):
        assert reply.startswith(shown.removesuffix("..."))


@pytest.mark.slow
@needs_history
def test_the_released_plug_ins_still_sweep(tmp_path):
    result = swept(save_files(tmp_path, RELEASED), (tmp_path / "mine.toml").read_text())
    assert (result.status, [row["verified"] for row in result.rows]) == (0, [True] * 5)
