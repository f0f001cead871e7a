"""Which part of a core each cell of its flat netlist belongs to.

Registers and memories keep their names through synthesis. Logic does not, so it goes to the units
whose registers it feeds; failing that, to the one unit that feeds it; failing that, to whatever it
feeds.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable

from litepair.gateware.cores.standalone import Sources
from litepair.host.netlist.cells import Cell, Netlist


def owners(
    netlist: Netlist, sources: Sources, is_register: Callable[[Cell], bool]
) -> list[tuple[str, ...]]:
    """Return the parts that share each cell."""
    cells, known = netlist.cells, _named_cells(netlist, sources, is_register)
    drivers: dict[int, list[int]] = defaultdict(list)
    readers: dict[int, list[int]] = defaultdict(list)
    for index, cell in enumerate(cells):
        if index not in known:
            for net in cell.output_nets:
                drivers[net].append(index)
            for net in cell.input_nets:
                readers[net].append(index)
    feeds = _spread(known, lambda at: (x for net in cells[at].input_nets for x in drivers[net]))
    fed_by = _spread(known, lambda at: (x for net in cells[at].output_nets for x in readers[net]))

    def of_logic(index: int) -> tuple[str, ...]:
        after, before = (
            tuple(unit for unit in sources.units if unit in parts[index])
            for parts in (feeds, fed_by)
        )
        if after or len(before) == 1:
            return after or before
        return (min(feeds[index] or fed_by[index] or sources.units),)

    return [(known[index],) if index in known else of_logic(index) for index in range(len(cells))]


def _named_cells(
    netlist: Netlist, sources: Sources, is_register: Callable[[Cell], bool]
) -> dict[int, str]:
    rank = {name: index for index, name in enumerate(sources.parts)}

    def stem(name: str) -> str:
        """Yosys names what was inside a memory or an instance after it."""
        return name.partition(".")[0].partition("[")[0]

    part_of_net: dict[int, str] = {}
    names = (name for name in netlist.names if stem(name) in rank)
    for name in sorted(names, key=lambda name: rank[stem(name)], reverse=True):
        part_of_net |= dict.fromkeys(netlist.names[name], sources.parts[stem(name)])

    named = {}
    for index, cell in enumerate(netlist.cells):
        if is_register(cell):
            part = part_of_net.get(cell.output_nets[0])
        else:
            is_memory = "RAM" in cell.kind or cell.kind in ("DP16KD", "TRELLIS_DPR16X4", "$mem_v2")
            part = sources.parts.get(stem(cell.name)) if is_memory else None
        if part:
            named[index] = part
    return named


def _spread(
    known: dict[int, str], neighbours: Callable[[int], Iterable[int]]
) -> dict[int, set[str]]:
    """Return the parts from whose named cells each other cell can be reached."""
    reached: dict[int, set[str]] = defaultdict(set)
    pending = list(known.items())
    while pending:
        index, part = pending.pop()
        for neighbour in neighbours(index):
            if part not in reached[neighbour]:
                reached[neighbour].add(part)
                pending.append((neighbour, part))
    return reached
