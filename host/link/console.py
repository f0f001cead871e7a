"""The console protocol: one line out, one reply back, the same for a simulator and a board."""

import os
import re
import threading
import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, closing, contextmanager, suppress
from pathlib import Path
from secrets import token_hex
from typing import Any

from litepair.gateware.serial_port import BAUD_RATE
from litepair.host.design import Design
from litepair.host.errors import InputError, LinkError, NoReplyError, RefusalError
from litepair.host.flow.progress import note
from litepair.host.flow.soc.sensor_model import SensorModel
from litepair.host.flow.soc.simulator import build_simulator
from litepair.host.link.lines import command_lines
from litepair.host.link.pieces import MAX_LINE_BYTES, lines_for
from litepair.host.link.reply import Reply, as_reply_line
from litepair.host.link.terminal_text import (
    BANNERS,
    BIOS_DRAM_FAILURE,
    BIOS_PROMPT,
    GREETING,
    TerminalText,
)
from litepair.host.link.timeouts import SILENCE_S, SYNCHRONISE_S, reply_timeout_s
from litepair.host.link.transport import SerialTransport, SimulatorTransport, Transport

PROTOCOL_VERSION = 1
SEED_BYTES = 32


def _for_any_shell(line: str) -> str:
    """A shell would complete at a tab, drop or obey other characters, and mind the name's case."""
    # One byte over the limit gets the firmware's refusal as surely as a million, and sooner.
    line = re.sub(r"[^ -~]", "?", line[: MAX_LINE_BYTES + 1].replace("\t", " "))
    return re.sub(r"\S+", lambda name: name[0].lower(), line, count=1)


class Console:
    """Sends command lines to the firmware, and reads its replies.

    Threads may share one: each line has the link to itself until its reply has come.
    """

    def __init__(self, transport: Transport, *, timeout_s: float | None = None) -> None:
        self.info: dict[str, Any] = {}  # The fields of `info`.
        self._text = TerminalText(transport)
        self._timeout_s = timeout_s
        self._echoes = self._ends_in_cr = False
        self._in_step = self._is_closed = False
        self._transport = transport
        self._lock = threading.RLock()
        self._owner = os.getpid()

    def ask(self, line: str) -> Reply:
        """Send one command line, and wait for its reply. A long one goes in pieces.

        After a NoReplyError it may be called again; no late reply will answer the new line.
        """
        if len(lines := command_lines(line)) != 1:
            raise InputError("a command is exactly one line, and not a blank one")
        try:
            *earlier, last = map(_for_any_shell, lines_for(lines[0]))
        except RefusalError as error:
            return Reply((f"err {error.code} {error.message}",))
        # No lock reaches a forked process, which would take its parent's replies.
        if os.getpid() != self._owner:
            raise LinkError(f"another process opened {self._text.name}; connect in this one")
        with self._lock:
            if self._is_closed:
                raise LinkError(f"the link to {self._text.name} is closed")
            if not self._in_step:
                self.synchronise()
            return self._exchange_pieces([*earlier, last]) if earlier else self._exchange(last)

    def _exchange_pieces(self, lines: list[str]) -> Reply:
        try:
            for line in lines:
                if not (reply := self._exchange(line)).succeeded:
                    break
        except BaseException:
            # Any other command makes the firmware wipe the key that the first line may have held.
            self._in_step = False
            with suppress(LinkError):
                self._ping()
            raise
        return reply

    def close(self) -> None:
        """Let a line that is under way finish, and close the transport."""
        if os.getpid() == self._owner:
            with self._lock:
                self._is_closed = True
                self._transport.close()

    def synchronise(self) -> None:
        """Skip any output from before this link, check the protocol, fill `info` and add a seed."""
        self._find_own_reply()
        info = self._exchange("info").fields
        self._in_step = False
        if not info["ok"]:
            raise LinkError(f"{self._text.name}: {info['message']}")
        if (version := info.get("protocol")) != PROTOCOL_VERSION:
            raise LinkError(f"the firmware speaks protocol {version}, not {PROTOCOL_VERSION}")
        if "entropy" in info:  # The source is unqualified, so the firmware's masks need a seed.
            seeded = self._exchange(f"seed {token_hex(SEED_BYTES)}").fields
            info["entropy"] = seeded.get("entropy", info["entropy"])
        if info.get("entropy") == "failed":
            note(f"warning: the entropy source of {self._text.name} has failed a health test")
        self.info, self._in_step = info, True

    def _ping(self) -> str:
        token = token_hex(8)
        self._text.send_line("?")  # This spoils a half-typed line.
        self._text.send_line(f"ping {token}")
        return token

    def _find_own_reply(self) -> None:
        name, dram_failed = self._text.name, False
        self._text.heard_anything = False
        token, self._echoes = self._ping(), False
        deadline = time.monotonic() + SYNCHRONISE_S
        while (line := self._text.next_line()) != f"ok echo={token}":
            if line is None:
                if not self._text.wait(min(time.monotonic() + SILENCE_S, deadline)):
                    raise self._unanswered()
            elif BIOS_PROMPT in line:
                cause = "its DRAM test failed" if dram_failed else "use --load or --flash"
                raise LinkError(
                    f"{name} is at the litex> prompt: the gateware runs, but the firmware is"
                    f" missing; {cause}"
                )
            elif GREETING.search(line):  # The BIOS may have swallowed the first.
                token = self._ping()
            else:
                self._echoes |= f"ping {token}" in line
                dram_failed |= BIOS_DRAM_FAILURE in line
        self._ends_in_cr = self._text.ended_in_cr

    def _unanswered(self) -> NoReplyError:
        if self._text.heard_anything:
            return NoReplyError(
                f"{self._text.name} answers, but not as LitePair's firmware does at"
                f" {BAUD_RATE} baud, or is still busy; press the board's reset button"
            )
        return NoReplyError(
            f"no reply from {self._text.name} within {SILENCE_S} s: it is the wrong port,"
            " no LitePair bitstream is loaded, or the board is still busy"
        )

    def _exchange(self, line: str) -> Reply:
        self._in_step = False
        self._text.catch_up()
        while self._next_line() is not None:  # Nothing that is here already can be the answer.
            pass
        self._text.send_line(line, echoed=self._echoes)

        simulated = bool(self.info.get("simulated"))
        timeout_s = reply_timeout_s(line, simulated=simulated, base_s=self._timeout_s)
        deadline, text = time.monotonic() + timeout_s, list[str]()
        while (last := as_reply_line(received := self._next_line())) is None:
            if received is not None:
                text.append(received)
            elif not self._text.wait(deadline):
                raise NoReplyError(
                    f"no reply from {self._text.name} within {timeout_s:g} s; see --timeout"
                )
        # Before any other reply, text can only be a shell's or a log's.
        has_text = line.split()[:1] == ["help"] or line.split()[:2] == ["sensor", "get"]
        reply = Reply((*text, last) if has_text else (last,))
        # After a reset, the BIOS's first LF would end a reply that was cut short.
        if not reply.is_well_formed or (self._ends_in_cr and not self._text.ended_in_cr):
            raise NoReplyError(
                f"the reply from {self._text.name} is garbled or cut short;"
                " check the cable and the power supply"
            )
        restarts = line.split() == ["reboot"] or reply.fields.get("code") == "cpu_fault"
        self._in_step = not restarts
        return reply

    def _next_line(self) -> str | None:
        line = self._text.next_line()
        if line and (GREETING.search(line) or BANNERS.search(line) or BIOS_PROMPT in line):
            raise NoReplyError(
                f"{self._text.name} has restarted, so the line has no result and `sensor` has its"
                " defaults again; if nobody pressed reset, check the power supply"
            )
        return line


@contextmanager
def simulator_console(
    simulator: Path, arguments: list[str], *, timeout_s: float | None = None
) -> Iterator[Console]:
    """Start a simulator that is already built, and yield its console. Leaving stops it."""
    transport = SimulatorTransport(simulator, arguments, is_timed=bool(timeout_s))
    with closing(Console(transport, timeout_s=timeout_s)) as console:
        console.synchronise()
        yield console


def simulated_console(
    design: Design, *, timeout_s: float | None = None
) -> AbstractContextManager[Console]:
    """Build a design's simulator, or find it in the cache, to run with the default sensor model."""
    return simulator_console(build_simulator(design), SensorModel().arguments, timeout_s=timeout_s)


@contextmanager
def serial_console(port: str, *, timeout_s: float | None = None) -> Iterator[Console]:
    """Open a board's serial port, which may be `auto`, and yield its console once it answers."""
    with closing(Console(SerialTransport(port), timeout_s=timeout_s)) as console:
        console.synchronise()
        yield console
