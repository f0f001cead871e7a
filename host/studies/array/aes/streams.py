"""Code that moves the state through a core, a byte to a word, in whatever order each link has.

Bytes are numbered as in FIPS 197, down the columns.
"""

from collections.abc import Callable, Iterable, Sequence

from litepair.gateware.array.isa import MEMORY_WORDS
from litepair.gateware.models.aes import BLOCK_BYTES

Code = list[str]
# Each byte in turn, with the port that it takes.
Traffic = list[tuple[int, str]]
# Given a byte's number, its destination and its source, this returns the code that moves it.
Step = Callable[[int, str, str], Code]

BY_COLUMN = tuple(range(BLOCK_BYTES))
# A core whose memory is full of the S-box can shift the rows if they come one by one.
BY_ROW = tuple(sorted(BY_COLUMN, key=lambda byte: byte % 4))
SPARE_WORDS = tuple(f"[{at}]" for at in range(MEMORY_WORDS - BLOCK_BYTES, MEMORY_WORDS))


def dealt(order: Iterable[int], ports: Sequence[str]) -> Traffic:
    """Give each byte in `order` a port, so that the ports share the four columns equally."""
    return [(byte, ports[byte * len(ports) // BLOCK_BYTES]) for byte in order]


def shifted(traffic: Traffic) -> Traffic:
    """Send in each byte's turn the one that ShiftRows puts there."""
    return [((byte + 4 * (byte % 4)) % BLOCK_BYTES, port) for byte, port in traffic]


def move(_: int, destination: str, source: str) -> Code:
    """Return the code that copies a byte unchanged. This is the plainest `Step`."""
    return [f"mov {destination}, {source}"]


def relay(
    arrivals: Traffic,
    departures: Traffic,
    *,
    on_arrival: Step = move,
    on_departure: Step | None = None,
    spare: Sequence[str] = SPARE_WORDS,
) -> Code:
    """Apply one of the steps to each byte. A byte that comes before its turn waits in `spare`."""
    code: Code = []
    free, due, held = list(spare), list(departures), dict[int, str]()
    for byte, source in arrivals:
        if byte == due[0][0]:
            code += (on_departure or on_arrival)(byte, due.pop(0)[1], source)
        else:
            held[byte] = free.pop()
            code += on_arrival(byte, held[byte], source)
        while due and due[0][0] in held:
            waiting, port = due.pop(0)
            free.append(held.pop(waiting))
            code += (on_departure or move)(waiting, port, free[-1])
    return code


def repeated(count: int, body: Code, counter: str = "r7") -> Code:
    """Return code that runs `body` `count` times. From two on, it is a loop that uses `counter`."""
    if count <= 1:
        return body * count
    return [f"repeat {counter}, {count}", *(f"    {line}" for line in body), "end"]


def data(words: Sequence[int]) -> Code:
    """Return the lines that put these words in a core's data memory, after any earlier data."""
    rows = (words[at : at + 8] for at in range(0, len(words), 8))
    return [f"data {', '.join(f'{word:#06x}' for word in row)}" for row in rows]


def packed(values: Sequence[int]) -> list[int]:
    """Put two bytes in a word, the first one low."""
    return [low | high << 8 for low, high in zip(values[::2], values[1::2], strict=True)]
