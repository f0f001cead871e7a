"""Puts a finished build on its board, and checks that the board then runs it."""

import time
from contextlib import closing, suppress
from pathlib import Path

from litepair.host.board.build import Build
from litepair.host.board.choices import Hardware
from litepair.host.errors import LinkError
from litepair.host.flow.codegen.design_sources import build_id
from litepair.host.flow.progress import note
from litepair.host.flow.tools.openfpgaloader import Programmer
from litepair.host.link.console import Console
from litepair.host.link.ports import AUTO, resolve_port
from litepair.host.link.serial_boot import upload
from litepair.host.link.transport import SerialTransport

_REAPPEAR_S = 5


def find_board(hardware: Hardware, logs: Path) -> Programmer:
    """Return the board's programmer. Raise LinkError unless one with this chip is plugged in."""
    return Programmer(hardware.board.name, hardware.chip_name, logs)


def load(build: Build, *, port: str | None, to_flash: bool = False) -> None:
    """Put a build on its board, and check through the console that the board runs it.

    Without `port`, the only likely one is used. If there is none, the check is left out, unless the
    firmware must be uploaded through it. A user's own application is not checked.
    """
    dram = build.soc.options.dram
    uploads = dram and not to_flash
    if uploads:
        resolve_port(port or AUTO)  # Fail while the board still runs what it had.
    programmer = find_board(build.hardware, build.project.folder)
    if to_flash:
        if size := build.hardware.board.bootloader_bytes:
            saved = programmer.save_flash(size, build.project.folder)
            note(f"What the flash held, such as a bootloader, is in {saved}")
        # The bitstream goes first: openFPGALoader fails any write after which an ECP5 cannot start.
        programmer.flash(build.project.bitstream)
        if dram:
            programmer.flash(build.flash_image, build.soc.flash_offset)
    # After flashing too, since an Arty's jumper may keep it from configuring itself.
    programmer.load(build.project.bitstream)

    try:
        transport = _reopen(port or AUTO)
    except LinkError as error:
        if uploads or port:
            raise
        note(f"Done, but the console was not checked: {error}")
        return
    with closing(transport):
        if uploads:
            address = build.soc.bus.regions["main_ram"].origin
            upload(transport, build.firmware_image.read_bytes(), address)
        if build.hardware.firmware.app is None:
            _require_running(build, Console(transport))
        note(f"The board runs {build.design.name}, with its console on {transport.name}.")


def _reopen(port: str) -> SerialTransport:
    """A ULX3S's port is also its JTAG cable. It comes back late, and gets its permissions later."""
    deadline = time.monotonic() + _REAPPEAR_S
    while time.monotonic() < deadline:
        with suppress(LinkError):
            return SerialTransport(port)
        time.sleep(0.2)
    return SerialTransport(port)


def _require_running(build: Build, console: Console) -> None:
    console.synchronise()
    if console.info["build"] != build_id(build.design):
        raise LinkError(
            f"the console is that of {console.info['design']}, build {console.info['build']},"
            " which is not what was loaded; with several boards, plug in one at a time"
        )
