"""Other programs' files and lines, which are not part of the project, with their known results."""

import os
import re
import shlex
from pathlib import Path

import pytest

from support import vectors
from support.commands import litepair

FOLDER = Path(os.environ.get("LITEPAIR_INPUTS", vectors.FOLDER.parent / "inputs"))
# The tests of sweeps have their own copies of what a sweep must refuse to rank.
CASES = [x.parent for x in sorted(FOLDER.glob("*/expected.txt")) if "sweep" not in x.parent.name]
ABSENT = pytest.mark.skip(reason="set LITEPAIR_INPUTS to the folder of other programs' files")


@pytest.mark.slow
@pytest.mark.parametrize(
    "folder", [pytest.param(x, id=x.name) for x in CASES] or [pytest.param(None, marks=ABSENT)]
)
def test_each_gives_its_result(folder):
    facts = dict(
        re.findall(r"^([\w ]+): (.*)", (folder / "expected.txt").read_text(), re.MULTILINE)
    )
    command, _, typed = facts["Command"].partition(" < ")
    stdin = (folder / typed).read_text() if typed else ""
    result = litepair(*shlex.split(command)[1:], stdin=stdin, cwd=folder)
    if facts["Right result"].startswith("exit status 2"):
        assert (result.returncode, "the order is" in result.stderr) == (2, False)
    else:
        wanted = facts["Right result"].removesuffix(", exit status 0")
        assert result.stdout.startswith(f"{wanted} cycles="), result.stderr
        assert result.returncode == ("valid=0" in wanted)
