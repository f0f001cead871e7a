"""The few primitives that every mapped cell is lowered to."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

# Nets 0 and 1 are the constants. Every other net has one number, whatever names it has.
LOW, HIGH = 0, 1
Bus = tuple[int, ...]

# Truth tables. Bit i is the output when the inputs, lowest first, spell i.
NOT, AND, XOR = 0b01, 0b1000, 0b0110
MUX = 0b11001010  # Inputs: if low, if high, select.


class Lut(NamedTuple):
    """A truth table. Bit i of `table` is the output when the inputs, lowest first, spell i."""

    table: int
    inputs: Bus
    output: int


class Multiply(NamedTuple):
    """A combinational product of two signed operands."""

    a: Bus
    b: Bus
    output: Bus


class Ram(NamedTuple):
    """A memory that is written on the clock and read without it. A block RAM adds flip-flops."""

    write_enable: int
    write_address: Bus
    data: Bus
    read_address: Bus
    output: Bus


class Flop(NamedTuple):
    """A D flip-flop on the one clock. Any enable or reset is logic in front of `d`."""

    d: int
    q: int
    initial: int = 0


class Probe(NamedTuple):
    """Counts the cycles in which any of its nets changes, or without `on_change`, is high."""

    on_change: bool
    nets: Bus


Combinational = Lut | Multiply | Ram


@dataclass
class Circuit:
    """A netlist as primitives, with the methods by which the cells' models build it.

    Nets below `wires` are the netlist's own, and are counted. The rest lie inside cells.
    """

    wires: int
    ports: dict[str, Bus]
    logic: list[Combinational] = field(default_factory=list)
    flops: list[Flop] = field(default_factory=list)
    probes: list[Probe] = field(default_factory=list)
    # Outputs that follow their inputs one step late when glitches are counted.
    delayed: set[int] = field(default_factory=set)
    inner_nets: int = 0
    _shared: dict[tuple[int, Bus], int] = field(default_factory=dict)

    @property
    def net_count(self) -> int:
        return self.wires + self.inner_nets

    def new_nets(self, count: int) -> Bus:
        """Return fresh nets for the inside of a cell, whose toggles are not counted."""
        self.inner_nets += count
        return tuple(range(self.net_count - count, self.net_count))

    def lut(self, table: int, inputs: Sequence[int], output: int | None = None) -> int:
        """Add a truth table and return its output. Without `output`, equal ones are shared."""
        if output is None:
            key = table, tuple(inputs)
            if key in self._shared:
                return self._shared[key]
            output = self._shared[key] = self.new_nets(1)[0]
        self.logic.append(Lut(table, tuple(inputs), output))
        return output

    def mux(self, select: int, if_high: int, if_low: int) -> int:
        """Return the net of a two-way choice. A constant `select` adds no logic."""
        if select in (LOW, HIGH):
            return if_high if select == HIGH else if_low
        return self.lut(MUX, [if_low, if_high, select])

    def flop(
        self,
        d: int,
        q: int,
        *,
        enable: int,
        reset: int = LOW,
        reset_to: int = LOW,
        initial: int = 0,
    ) -> None:
        """Add a flip-flop. Its reset is synchronous, and acts whatever the enable is."""
        self.flops.append(Flop(self.mux(reset, reset_to, self.mux(enable, d, q)), q, initial))

    def register(self, d: Bus, *, enable: int, reset: int = LOW, q: Bus | None = None) -> Bus:
        """Add a flip-flop for each bit of `d`, and return their outputs: `q`, or else new nets."""
        q = self.new_nets(len(d)) if q is None else q
        for pair in zip(d, q, strict=True):
            self.flop(*pair, enable=enable, reset=reset)
        return q

    def add(self, a: Bus, b: Bus, output: Bus) -> None:
        """Drive `output` with a + b, both signed."""
        carry = LOW
        for bit, net in enumerate(output):
            x, y = a[min(bit, len(a) - 1)], b[min(bit, len(b) - 1)]
            differ = self.lut(XOR, [x, y])
            self.lut(XOR, [differ, carry], net)
            carry = self.mux(differ, carry, x)

    def clocked_ram(self, ram: Ram, *, read_enable: int) -> None:
        """Add a RAM whose output is registered, and so shows what was there before a write."""
        word = self.new_nets(len(ram.output))
        self.logic.append(ram._replace(output=word))
        self.register(word, enable=read_enable, q=ram.output)

    def probe(self, nets: Iterable[int], *, on_change: bool) -> None:
        """Add a `Probe`. The probes' counts follow those of the wires, in the order of adding."""
        self.probes.append(Probe(on_change, tuple(dict.fromkeys(nets))))
