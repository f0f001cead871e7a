#!/usr/bin/env python3
"""Builds the LitePair SoC for a board. The same as `litepair build`."""

import os
import sys
from importlib.util import find_spec
from pathlib import Path

ENVIRONMENT = Path(__file__).absolute().parent / ".venv"

if __name__ == "__main__":
    if find_spec("litepair") is None:
        python = ENVIRONMENT / "bin" / "python"
        if not python.exists() or Path(sys.prefix) == ENVIRONMENT:
            sys.exit("error: LitePair is not installed; run `make setup` first")
        os.execv(python, [str(python), *sys.argv])

    from litepair.host.cli.main import litex_build

    litex_build()
