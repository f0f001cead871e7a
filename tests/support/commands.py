"""Runs the command line as a user does, and writes console lines."""

import json
import os
import subprocess
import sys
from pathlib import Path
from tempfile import mkdtemp
from types import SimpleNamespace

import pytest

from litepair.host.errors import RefusalError

LITEPAIR = Path(sys.executable).with_name("litepair")


def litepair(*arguments, stdin="", cwd=None, **environment):
    result = subprocess.run(
        [LITEPAIR, *map(str, arguments)],
        input=stdin,
        capture_output=True,
        encoding="utf-8",
        cwd=cwd,
        env=os.environ | environment,
    )
    assert "Traceback" not in result.stderr, result.stderr
    return result


def swept(folder, text, *options, **environment):
    """Run a sweep file, saved in `folder`, into a new folder, and read what it wrote."""
    out = Path(mkdtemp(prefix="out put ", dir=folder))
    (folder / "sweep.toml").write_text(text)
    run = litepair("sweep", folder / "sweep.toml", "--out", out, *options, **environment)
    assert (out / "results.json").exists(), run.stderr
    results = json.loads((out / "results.json").read_text())
    streams = {"status": run.returncode, "stdout": run.stdout, "stderr": run.stderr}
    return SimpleNamespace(out=out, results=results, rows=results["rows"], **streams)


def refusal(method, *arguments, **options):
    """Return the code with which the firmware refuses a call of the Python API."""
    with pytest.raises(RefusalError) as caught:
        method(*arguments, **options)
    return caught.value.code


def hexes(*numbers):
    return " ".join(f"{number:x}" for number in numbers)


def fp2_hexes(x0, x1, y0, y1):
    return f"{x0:x},{x1:x} {y0:x},{y1:x}"


def point_of(reply):
    """Return an `ecmul` reply's coordinates, with zeros for infinity."""
    assert reply["ok"], reply
    return [0, 0] if reply.get("infinity") else [int(reply["x"], 16), int(reply["y"], 16)]


def twist_point_of(reply):
    assert reply["ok"], reply
    return [0] * 4 if reply.get("infinity") else [int(part, 16) for part in reply["x"] + reply["y"]]


def gt_of(reply):
    assert reply["ok"], reply
    return [int(part, 16) for part in reply["gt"]]
