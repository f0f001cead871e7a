"""Serves a simulated SoC on a pseudo-terminal, where it stands in for a board."""

import os
import subprocess
import tty
from collections.abc import Callable
from pathlib import Path

from litepair.host.errors import LinkError


def serve(simulator: Path, arguments: list[str], announce: Callable[[str], None]) -> None:
    """Give `announce` the terminal's path, and run the simulator on it until interrupted.

    Holding the device open lets clients come and go.
    """
    wire, device = os.openpty()
    try:
        tty.setraw(device)
        announce(os.ttyname(device))
        subprocess.call([simulator, *arguments], cwd=simulator.parent, stdin=wire, stdout=wire)
        raise LinkError("the simulator has stopped")
    finally:
        os.close(wire)
        os.close(device)
