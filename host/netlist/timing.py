"""Estimates an FPGA netlist's clock limit from its cells' delays and an allowance for wires."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from math import log2
from typing import Literal, NamedTuple

from litepair.host.errors import BuildError
from litepair.host.netlist.cells import Cell, Netlist
from litepair.host.netlist.primitives import HIGH, Bus

LimitSource = Literal["estimated", "routed", "timed"]
# The factor, either way, by which a routed clock may differ from the estimate.
TOLERANCE = 1.25


class Arc(NamedTuple):
    """The delay through a cell from any of some inputs to any of some outputs.

    With no inputs it starts at the clock's edge, and with no outputs it is a setup time.
    """

    inputs: Bus
    outputs: Bus
    ns: float
    dedicated: bool = False  # The inputs come by a carry chain or the like, not by general wires.


class Wires(NamedTuple):
    """The delay of a net on general wires."""

    ns: float
    ns_per_doubling: float  # Of the number of cells that it feeds.
    # Both hold up to so many cells. A larger netlist is spread further, and its wires are longer.
    compact_cells: int = 16_000
    spread_exponent: float = 0.1


# Fitted to the routed ECP5 cores of docs/figures.md. The Artix-7 borrows it.
WIRES = Wires(ns=0.58, ns_per_doubling=0.15)

Delays = Callable[[Cell], Iterable[Arc]]


def pins(side: Mapping[str, Bus], *prefixes: str) -> Bus:
    """Return the nets on those of a cell's inputs, or outputs, whose names start so."""
    return tuple(net for name, bus in side.items() if name.startswith(prefixes) for net in bus)


def estimated_mhz(netlist: Netlist, delays: Mapping[str, Delays], wires: Wires = WIRES) -> float:
    """Return the clock that the longest path allows. A port counts as a register with no delay."""
    readers = Counter(net for cell in netlist.cells for net in set(cell.input_nets))
    spread = max(1, len(netlist.cells) / wires.compact_cells) ** wires.spread_exponent
    wire_ns = {
        net: spread * (wires.ns + wires.ns_per_doubling * log2(n)) for net, n in readers.items()
    }
    arrival_ns: dict[int, float] = defaultdict(float)
    longest_ns = wires.ns
    for arc in _in_order([arc for cell in netlist.cells for arc in delays[cell.kind](cell)]):
        inputs = (net for net in arc.inputs if net > HIGH)
        ready = (arrival_ns[net] + (0 if arc.dedicated else wire_ns[net]) for net in inputs)
        end_ns = max(ready, default=0) + arc.ns
        for net in arc.outputs:
            arrival_ns[net] = max(arrival_ns[net], end_ns)
        if not arc.outputs:
            longest_ns = max(longest_ns, end_ns)
    at_ports = (arrival_ns[net] + wires.ns for bus in netlist.ports.values() for net in bus)
    return 1e3 / max(longest_ns, max(at_ports, default=0))


def _in_order(arcs: Sequence[Arc]) -> list[Arc]:
    """Put each arc after all those that drive its inputs."""
    drivers = Counter(net for arc in arcs for net in arc.outputs if net > HIGH)
    readers: dict[int, list[int]] = defaultdict(list)
    waiting = [0] * len(arcs)
    for index, arc in enumerate(arcs):
        for net in arc.inputs:
            if net in drivers:
                readers[net].append(index)
                waiting[index] += 1

    order = [arc for arc, count in zip(arcs, waiting, strict=True) if not count]
    for arc in order:  # It grows as arcs become ready.
        for net in arc.outputs:
            drivers[net] -= 1
            if drivers[net] == 0:
                for index in readers[net]:
                    waiting[index] -= 1
                    if not waiting[index]:
                        order.append(arcs[index])
    if len(order) < len(arcs):
        raise BuildError("the netlist has a combinational loop, so no clock can be estimated")
    return order
