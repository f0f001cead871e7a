"""The console protocol: one line out, one reply back, the same for a simulator and a board."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from secrets import token_hex

from litepair.host.design import Design
from litepair.host.errors import InputError, LinkError
from litepair.host.flow.simulated_soc import build_simulator
from litepair.host.link.reply import Reply, ends_reply
from litepair.host.link.transport import SerialTransport, SimulatorTransport, Transport

PROTOCOL_VERSION = 1
MAX_LINE_BYTES = 32768
HANDSHAKE_TIMEOUT_S = 10
REPLY_TIMEOUT_S = 120
# Lines that an earlier user of the port may have left unread.
MAX_STALE_LINES = 200


def command_lines(text: str) -> list[str]:
    """Split text into the lines that the firmware will answer: blank ones get no reply."""
    lines = map(_without_erasures, text.replace("\r", "\n").split("\n"))
    return [line for line in lines if line.strip(" \t")]


def _without_erasures(line: str) -> str:
    kept: list[str] = []
    for character in line:
        if character in "\b\x7f":
            del kept[-1:]
        else:
            kept.append(character)
    return "".join(kept)


class Console:
    def __init__(self, transport: Transport) -> None:
        self._transport = transport

    def ask(self, line: str) -> Reply:
        if command_lines(line) != [line]:
            raise InputError("a command is exactly one line, and not a blank one")
        # One byte over the limit gets the firmware's refusal as surely as a million, and sooner.
        self._transport.send(line.encode(errors="replace")[: MAX_LINE_BYTES + 1] + b"\n")
        lines = [self._next_line(REPLY_TIMEOUT_S)]
        while not ends_reply(lines[-1]):
            lines.append(self._next_line(REPLY_TIMEOUT_S))
        return Reply(tuple(filter(None, lines)))

    def synchronise(self) -> None:
        """Spoil any half-typed line, skip replies meant for others, and check the protocol."""
        token = token_hex(8)
        self._transport.send(f"?\nping {token}\n".encode())
        replies = (self._next_line(HANDSHAKE_TIMEOUT_S) for _ in range(MAX_STALE_LINES))
        if f"ok echo={token}" not in replies:
            raise LinkError("the port answers, but not as LitePair's firmware does")
        if (version := self.ask("info").fields.get("protocol")) != PROTOCOL_VERSION:
            raise LinkError(f"the firmware speaks protocol {version}, not {PROTOCOL_VERSION}")

    def _next_line(self, timeout_s: float) -> str:
        return self._transport.receive_line(timeout_s).decode(errors="replace").rstrip("\r\n")


@contextmanager
def simulated_console(design: Design) -> Iterator[Console]:
    with closing(SimulatorTransport(build_simulator(design))) as transport:
        yield Console(transport)


@contextmanager
def serial_console(port: str) -> Iterator[Console]:
    with closing(SerialTransport(port)) as transport:
        console = Console(transport)
        console.synchronise()
        yield console
