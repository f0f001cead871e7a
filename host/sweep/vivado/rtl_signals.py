"""The signals that LiteX's Verilog declares, and a wrapper that brings them all out to a probe."""

import math
import re
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from litepair.gateware.cores.standalone import TOP

WRAPPER = "probed"
CLOCK = "sys_clk"
WORD_BITS = 64

# A memory has a second range after its name, and so does not match.
_DECLARATION = re.compile(
    r"^[ \t]*(?:\(\*.*\*\) *)?(input|output)? *(?:wire|reg) +(?:signed +)?(?:\[(\d+):0\] *)?"
    r"(\w+) *(?:[=,;]|$)",
    re.MULTILINE,
)
_CLOCKED_BLOCK = re.compile(r"^always @\(posedge.*?^end$", re.MULTILINE | re.DOTALL)


class Signal(NamedTuple):
    """A port, wire or register that the top module declares."""

    name: str
    width: int
    is_vector: bool  # Even of one bit.
    direction: str  # "input", "output", or empty inside the module.
    is_register: bool

    @property
    def words(self) -> int:
        """The number of the probe's 64-bit words that the signal takes."""
        return math.ceil(self.width / WORD_BITS)


def signals_of(files: Mapping[str, str]) -> dict[str, Signal]:
    """Return the top module's ports, wires and registers, but for its clock."""
    verilog = next(text for text in files.values() if f"module {TOP} (" in text)
    clocked = "".join(_CLOCKED_BLOCK.findall(verilog))
    registers = set(re.findall(r"^\s*(\w+)(?:\[.*?\])? <= ", clocked, re.MULTILINE))
    return {
        name: Signal(name, int(top_bit or 0) + 1, bool(top_bit), direction, name in registers)
        for direction, top_bit, name in _DECLARATION.findall(verilog)
        if name != CLOCK
    }


def with_own_ports(signals: Mapping[str, Signal]) -> str:
    """Return a wrapper that has the module's ports, and the probe."""
    ports = [each for each in signals.values() if each.direction]
    declared = [f"{each.direction} [{each.width - 1}:0] {each.name}" for each in ports]
    return _wrapper(signals, declared, {each.name: each.name for each in ports})


def with_bit_arrays(
    signals: Mapping[str, Signal], inputs: Sequence[str], outputs: Sequence[str]
) -> str:
    """Return a wrapper with the probe, whose `inputs` and `outputs` hold these ports' bits."""
    declared, connections = [], {}
    for direction, names in (("input", inputs), ("output", outputs)):
        count = 0
        for name in names:
            bits = range(count, count + signals[name].width)
            count = bits.stop
            connections[name] = "{" + ",\n".join(f"{direction}s[{x}]" for x in bits[::-1]) + "}"
        declared.append(f"{direction} {direction}s [0:{count - 1}]")
    return _wrapper(signals, declared, connections)


def _wrapper(
    signals: Mapping[str, Signal], ports: Sequence[str], connections: Mapping[str, str]
) -> str:
    """Each signal starts a word of the probe. The module is left as the vendor's tool gets it."""
    words = [word for signal in signals.values() for word in _words(signal)]
    probe = f"output [{WORD_BITS - 1}:0] probe [0:{len(words) - 1}]"
    pins = (f".{name}({value})" for name, value in {CLOCK: CLOCK, **connections}.items())
    return "\n".join(
        [
            f"module {WRAPPER} (",
            ",\n".join([f"input {CLOCK}", *ports, probe]),
            f");\n{TOP} core (",
            ",\n".join(pins),
            ");",
            *(f"assign probe[{index}] = {word};" for index, word in enumerate(words)),
            "endmodule\n",
        ]
    )


def _words(signal: Signal) -> Iterator[str]:
    for low in range(0, signal.width, WORD_BITS):
        high = min(low + WORD_BITS, signal.width) - 1
        yield f"core.{signal.name}[{high}:{low}]" if signal.is_vector else f"core.{signal.name}"
