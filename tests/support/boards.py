"""Stand-ins for a board: the simulated SoC on a pseudo-terminal, and a programmer that logs."""

import os
import subprocess
import sys
import tty
from contextlib import contextmanager
from select import select

from litepair.host.design import load_design
from litepair.host.flow.soc.firmware import BARE_METAL
from litepair.host.flow.soc.sensor_model import parse_sensor_model
from litepair.host.link.console import simulator_console
from support.firmwares import simulator_of

# The slowest clock makes a millisecond cheap to simulate, and is the worst case for the UART.
SLOW_DESIGN = load_design("binary163").changed({"clock_mhz": 10.0}, "a test")
SLOW_DESIGN_FILE = """
name = "binary163"
description = "The GF(2^163) engine with the best area-time product"
clock_mhz = 10
[[engine]]
field = "binary"
degree = 163
digit = 33
registers = 16
"""

# What openFPGALoader 0.10 prints, by its source.
_LOADER = """#!{python}
import os, sys
with open({calls!r}, "a") as calls:
    print(*map(os.path.basename, sys.argv[1:]), file=calls)
if "--detect" in sys.argv:
    print({detected!r})
    sys.exit({detect_status})
if "--dump-flash" in sys.argv:
    with open(sys.argv[-1], "wb") as dump:
        dump.write({held!r} * (int(sys.argv[-2]) // 4))
print({flashed!r} if "--write-flash" in sys.argv else "Loading: [====] 100.00%\\nDone")
sys.exit({flash_status} if "--write-flash" in sys.argv else 0)
"""
VERIFIED = "Writing: [====] 100.00%\nDone\nVerifying write (May take time)\nDone"


def with_sensor(model, *arguments, firmware=BARE_METAL):
    arguments = [*parse_sensor_model(model).arguments, *arguments]
    return simulator_console(simulator_of(SLOW_DESIGN, firmware), arguments)


@contextmanager
def on_pseudo_terminal(simulator, *arguments):
    wire, device = os.openpty()
    tty.setraw(device)
    command = [simulator, *arguments]
    with subprocess.Popen(command, cwd=simulator.parent, stdin=wire, stdout=wire) as process:
        try:
            # LiteX's BIOS stays deaf if input comes in the instant before it starts its UART.
            select([device], [], [])
            yield os.ttyname(device)
        finally:
            process.kill()
            os.close(wire)
            os.close(device)


def fake_loader(
    folder, monkeypatch, *, idcode=0x0362D093, flashed=VERIFIED, flash_status=0, held=b"boot"
):
    """Return a function that lists its calls. With no `idcode`, no cable is plugged in."""
    program, calls = folder / "loader", folder / "calls"
    detected = f"index 0:\n\tidcode {idcode:#x}" if idcode else "unable to open ftdi device: -3"
    program.write_text(
        _LOADER.format(
            python=sys.executable,
            calls=str(calls),
            detected=detected,
            detect_status=int(not idcode),
            flashed=flashed,
            held=held,
            flash_status=flash_status,
        )
    )
    program.chmod(0o755)
    calls.write_text("")
    monkeypatch.setenv("LITEPAIR_OPENFPGALOADER", str(program))
    return lambda: calls.read_text().splitlines()
