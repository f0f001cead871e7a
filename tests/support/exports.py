"""Runs an export's files under the tools that users give them to."""

import subprocess
from functools import cache

from litepair.host.design import load_design
from litepair.host.export.hardware import hardware_files

MODULE = "litepair_engine0"


@cache
def _files(design, bus):
    return hardware_files(load_design(design), bus)


def files_of(design, bus="wishbone"):
    """Return the hardware's files, as a copy that a test may change."""
    return dict(_files(design, bus))


def run(folder, *command):
    return subprocess.run(
        command, cwd=folder, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
    )


def simulate(folder, module=MODULE, *more, bench="tb"):
    sources = f"{module}.v", f"{module}_{bench}.v", *more
    built = run(folder, "iverilog", "-g2005", "-o", "tb", *sources)
    assert built.returncode == 0, built.stdout
    return run(folder, "vvp", "tb")
