"""The firmware's two ports, as a parameter of tests."""

import os
import subprocess

import pytest

from litepair.host.design import load_design
from litepair.host.flow.soc.firmware import BARE_METAL, ZEPHYR, Firmware
from litepair.host.flow.soc.simulator import build_simulator

needs_zephyr = pytest.mark.skipif(
    not os.environ.get("ZEPHYR_BASE"), reason="ZEPHYR_BASE is not set"
)
FIRMWARES = [BARE_METAL, pytest.param(ZEPHYR, marks=needs_zephyr)]
_simulators = {}


def simulator_of(design, firmware=BARE_METAL, options=None):
    """Under Zephyr, even finding that nothing has changed takes seconds, so it is done once."""
    key = repr(design), firmware, options
    if key not in _simulators:
        _simulators[key] = build_simulator(design, options, Firmware(firmware))
    return _simulators[key]


def printed_by(app, design, typed=""):
    """Return all that a bare-metal application prints on the simulated SoC."""
    simulator = build_simulator(load_design(str(design)), firmware=Firmware(BARE_METAL, app))
    run = subprocess.run(
        [simulator], cwd=simulator.parent, input=typed, capture_output=True, text=True, timeout=600
    )
    return run.stdout


def reply_lines(output):
    """Leave out the greeting, and a shell's banner, prompts and echo."""
    return [line for line in output.splitlines() if line.partition(" ")[0] in ("ok", "err")]
