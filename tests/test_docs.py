"""The manual's examples run."""

import shlex
import subprocess
import sys

import pytest

from litepair.host.curve_file import load_curve
from litepair.host.design import load_design
from litepair.host.sweep.plan import load_plan
from support.commands import litepair
from support.manual import DOCS, examples


def test_the_page_of_registers_is_up_to_date():
    generated = subprocess.check_output([sys.executable, "-m", "litepair.host.export.manual"])
    assert (DOCS / "registers.md").read_bytes() == generated, "its first line says how to renew it"


@pytest.mark.parametrize("code", examples("python"), ids=lambda _: "example")
def test_python(code):
    assert "assert " in code
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


@pytest.mark.parametrize("text", examples("toml"), ids=lambda _: "example")
def test_toml(tmp_path, text):
    path = tmp_path / "example.toml"
    path.write_text(text)
    if "[[points]]" in text:
        assert load_plan(str(path)).points
    elif "[[engine]]" in text:
        assert load_design(str(path)).specs
    else:
        assert load_curve(path).order


@pytest.mark.parametrize("text", examples("console"), ids=lambda _: "example")
def test_console(text):
    command, *expected = text.splitlines()
    replies = litepair(*shlex.split(command)[2:]).stdout.splitlines()
    for reply, shown in zip(replies, expected, strict=True):
        assert reply.startswith(shown.removesuffix("..."))
