"""A netlist lowered to the few primitives that the interpreter in flow/harness/netlist.h runs."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from graphlib import TopologicalSorter
from typing import NamedTuple

# Nets 0 and 1 are the constants. The others keep Yosys's numbers, which have no aliases.
LOW, HIGH = 0, 1
Bus = tuple[int, ...]


class Lut(NamedTuple):
    table: int
    inputs: Bus
    output: int


class Multiply(NamedTuple):
    """Like `Add`, on signed operands."""

    a: Bus
    b: Bus
    output: Bus


class Add(NamedTuple):
    a: Bus
    b: Bus
    output: Bus


class ReadPort(NamedTuple):
    """Asynchronous. A block RAM's is followed by flip-flops."""

    memory: int
    address: Bus
    output: Bus


class WritePort(NamedTuple):
    memory: int
    enable: int
    address: Bus
    data: Bus


class Flop(NamedTuple):
    d: int
    q: int
    enable: int = HIGH
    reset: int = LOW
    reset_value: int = 0
    initial: int = 0


class Memory(NamedTuple):
    depth: int


class Probe(NamedTuple):
    """Counts the cycles in which any of its nets changes, or else is high."""

    on_change: int
    nets: Bus


Combinational = Lut | Multiply | Add | ReadPort


@dataclass
class Circuit:
    net_count: int
    ports: dict[str, Bus]
    logic: list[Combinational] = field(default_factory=list)
    clocked: list[Flop | WritePort] = field(default_factory=list)
    memories: list[Memory] = field(default_factory=list)
    probes: list[Probe] = field(default_factory=list)

    def new_nets(self, count: int) -> Bus:
        """Return nets for the inside of a cell."""
        self.net_count += count
        return tuple(range(self.net_count - count, self.net_count))

    def lut(self, table: int, inputs: Sequence[int], output: int | None = None) -> int:
        output = self.new_nets(1)[0] if output is None else output
        self.logic.append(Lut(table, tuple(inputs), output))
        return output

    def register(self, d: Bus, *, enable: int, reset: int = LOW, q: Bus | None = None) -> Bus:
        q = self.new_nets(len(d)) if q is None else q
        self.clocked += (Flop(*pair, enable, reset) for pair in zip(d, q, strict=True))
        return q

    def new_memory(self, address_bits: int) -> int:
        self.memories.append(Memory(1 << address_bits))
        return len(self.memories) - 1

    def new_probe(self, nets: Iterable[int], *, on_change: bool) -> int:
        self.probes.append(Probe(int(on_change), tuple(nets)))
        return len(self.probes) - 1

    def serialise(self) -> str:
        rows = [f"Port {name} {_text(nets)}" for name, nets in self.ports.items()]
        for item in (*self.memories, *self._levelised(), *self.clocked, *self.probes):
            rows.append(" ".join([type(item).__name__, *map(_text, item)]))
        return "\n".join([str(self.net_count), *rows, ""])

    def _levelised(self) -> list[Combinational]:
        driver = {
            net: index
            for index, cell in enumerate(self.logic)
            for net in ((cell.output,) if isinstance(cell, Lut) else cell.output)
        }
        sources = {
            index: [driver[net] for net in _inputs(cell) if net in driver]
            for index, cell in enumerate(self.logic)
        }
        return [self.logic[index] for index in TopologicalSorter(sources).static_order()]


def _inputs(cell: Combinational) -> Bus:
    if isinstance(cell, Lut):
        return cell.inputs
    return cell.address if isinstance(cell, ReadPort) else cell.a + cell.b


def _text(value: object) -> str:
    return " ".join(map(str, (len(value), *value))) if isinstance(value, tuple) else str(value)
