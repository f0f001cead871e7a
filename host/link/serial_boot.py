"""Hands firmware to LiteX's BIOS over the UART, in the frames of its serial boot.

The BIOS answers each frame with one letter, which does not say what frame it is for. A frame that
loads memory does no harm when it comes twice.
"""

import re
import struct
import time
from binascii import crc_hqx

from litepair.host.errors import LinkError
from litepair.host.flow.progress import note, step
from litepair.host.link.terminal_text import BIOS_DRAM_FAILURE, BIOS_PROMPT, GREETING, plain
from litepair.host.link.transport import Transport

_REQUEST, _ANSWER = "sL5DdSMmkekro\n", b"z6IHG7cYDID6o\n"
_LOAD, _JUMP = b"\x01", b"\x02"
_PROBE = b"??"  # No such command exists. The BIOS needs a byte of payload all the same.
_ACCEPTED, _UNKNOWN_COMMAND = b"K", b"U"
# What the BIOS prints as it starts a program, and the other signs that it takes no more frames.
_STARTING = ("Executing booted program", "Liftoff!")
_LEAVING = re.compile(
    "|".join([*_STARTING, "Build your hardware", "Booting from", "No boot medium", BIOS_PROMPT])
)
_FRAME_BYTES = 248  # With its address, within the 255 that the length byte can count.
_TRIES, _UPLOADS = 5, 3
_REMINDER_S, _BOOT_S, _FRAME_S = 5, 60, 2
_SETTLE_S = 0.6  # The BIOS gives up on an unfinished frame after 0.25 s.


def upload(transport: Transport, image: bytes, address: int) -> None:
    """Restart the SoC, write the image to its DRAM and start it."""
    bodies = [
        _LOAD + struct.pack(">I", address + start) + image[start : start + _FRAME_BYTES]
        for start in range(0, len(image), _FRAME_BYTES)
    ]
    bodies.append(_JUMP + struct.pack(">I", address))
    for _ in range(_UPLOADS):
        _catch_bios(transport)
        with step(f"Sending {len(image) // 1024} KiB of firmware to {transport.name}"):
            if all(_deliver(transport, body) for body in bodies):
                return
        note("The BIOS left its serial boot before it had all of the firmware.")
    raise LinkError(
        f"the upload to {transport.name} broke off {_UPLOADS} times;"
        " check the cable and the power supply"
    )


def _catch_bios(transport: Transport) -> None:
    """The BIOS asks for firmware for a quarter of a second after each reset."""
    # The BIOS and the firmware both know `reboot`. One that is starting ignores it.
    transport.send(b"?\nreboot\n")
    began, heard, reminded = time.monotonic(), b"", False
    while _REQUEST not in (text := plain(heard)):
        if BIOS_DRAM_FAILURE in text:
            raise LinkError("the board's DRAM failed the BIOS's test, so it cannot take firmware")
        if GREETING.search(text) or re.search(rf"No boot medium.*{BIOS_PROMPT}", text, re.DOTALL):
            transport.send(b"?\nreboot\n")
            heard = b""
        waited_s = time.monotonic() - began
        if waited_s > _BOOT_S and transport.is_timed:
            raise LinkError(
                f"LiteX's BIOS did not appear on {transport.name} within {_BOOT_S} s;"
                " check that it is the board's console"
            )
        if waited_s > _REMINDER_S and not reminded:
            note("Waiting for the board's BIOS. If this lasts, press its reset button.")
            reminded = True
        heard = heard[-4096:] + transport.receive(1)
    transport.send(_ANSWER)


def _deliver(transport: Transport, body: bytes) -> bool:
    """Send a frame until it is accepted. False means that the upload must begin again.

    The BIOS leaves its serial boot if it is reset or misses our answer to its request. It may also
    read the remainder of a damaged frame as the command to abort, which is mostly zeros.
    """
    for _ in range(_TRIES):
        transport.send(_frame(body))
        verdict = transport.receive(_FRAME_S)
        if verdict.startswith(_ACCEPTED):
            return True
        if leaving := _skip_late_verdicts(transport, verdict):
            # A jump whose verdict was lost cannot be repeated, but the BIOS announces it.
            return body.startswith(_JUMP) and leaving in _STARTING
    raise _stopped(transport)


def _skip_late_verdicts(transport: Transport, heard: bytes) -> str | None:
    """Read past every verdict that is on its way, so that none is taken for a later frame's.

    Only a probe gets the answer `U`, and answers keep their order. Silence would prove nothing, and
    newer BIOSes report a timeout four times a second. If the BIOS has left its serial boot instead,
    return its first words that show this.
    """
    heard += _listen(transport, _SETTLE_S)
    for _ in range(_TRIES):
        if leaving := _LEAVING.search(plain(heard)):
            return leaving[0]
        transport.send(_frame(_PROBE))
        answer = _listen(transport, _FRAME_S, until=_UNKNOWN_COMMAND)
        answer += _listen(transport, _SETTLE_S)  # That may have answered an earlier probe.
        heard += answer
        if _UNKNOWN_COMMAND in answer and not _LEAVING.search(plain(heard)):
            return None
    raise _stopped(transport)


def _listen(transport: Transport, seconds: float, *, until: bytes | None = None) -> bytes:
    deadline, heard = time.monotonic() + seconds, b""
    while (left_s := deadline - time.monotonic()) > 0 and not (until and until in heard):
        heard += transport.receive(left_s)
    return heard


def _frame(body: bytes) -> bytes:
    return struct.pack(">BH", len(body) - 1, crc_hqx(body, 0)) + body


def _stopped(transport: Transport) -> LinkError:
    return LinkError(f"the BIOS on {transport.name} stopped taking firmware; check the cable")
