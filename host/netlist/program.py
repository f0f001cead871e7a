"""Turns a circuit into the straight-line program that harness/netlist.h runs."""

from collections.abc import Iterator
from functools import cache
from graphlib import CycleError, TopologicalSorter

from litepair.host.errors import BuildError
from litepair.host.netlist.gates import FIRST_INPUT, Term, decompose
from litepair.host.netlist.primitives import HIGH, LOW, Bus, Circuit, Combinational, Lut, Ram

# A LUT of six inputs takes fewer gates than this, and all LUTs share their inner values.
_SCRATCH_NETS = 64


def serialise(circuit: Circuit, *, glitch_period: int | None = None) -> str:
    """Return a circuit as the text that the interpreter reads.

    Glitches are counted in one cycle of `glitch_period`. Such a cycle costs a pass per level of
    logic, so by default they add about half to the time.
    """
    needed = _needed_nets(circuit)
    logic = _in_order(_merge_rams(circuit.logic, needed))
    period = glitch_period or max(16, 2 * _depth(logic, circuit.delayed))
    rows = [f"{circuit.net_count + _SCRATCH_NETS} {circuit.wires} {period}"]
    rows += (f"Port {name} {_text(nets)}" for name, nets in circuit.ports.items())
    for cell in logic:
        rows += _gate_rows(cell, circuit.net_count) if isinstance(cell, Lut) else [_row(cell)]
    rows += (_row(flop) for flop in circuit.flops if flop.q in needed)
    rows += map(_row, circuit.probes)
    delayed = (net for cell in logic for net in _outputs(cell) if net in circuit.delayed)
    rows.append(f"Delayed {_text(tuple(delayed))}\n")
    return "\n".join(rows)


def _row(item: tuple[object, ...]) -> str:
    return " ".join([type(item).__name__, *map(_text, item)])


def _text(value: object) -> str:
    return " ".join(map(str, (len(value), *value))) if isinstance(value, tuple) else f"{value:d}"


def _inputs(cell: Combinational) -> Bus:
    if isinstance(cell, Lut):
        return cell.inputs
    return cell.read_address if isinstance(cell, Ram) else cell.a + cell.b


def _outputs(cell: Combinational) -> Bus:
    return (cell.output,) if isinstance(cell, Lut) else cell.output


def _needed_nets(circuit: Circuit) -> set[int]:
    """Return the nets that a wire or probe depends on. Hard blocks have many that none does."""
    sources: dict[int, Bus] = {flop.q: (flop.d,) for flop in circuit.flops}
    for cell in circuit.logic:
        if isinstance(cell, Ram):
            controls = (cell.write_enable, *cell.write_address, *cell.read_address)
            sources |= {q: (d, *controls) for d, q in zip(cell.data, cell.output, strict=True)}
        else:
            sources |= dict.fromkeys(_outputs(cell), _inputs(cell))
    pending = [*range(circuit.wires), *(net for probe in circuit.probes for net in probe.nets)]
    needed: set[int] = set()
    while pending:
        if (net := pending.pop()) not in needed:
            needed.add(net)
            pending += sources.get(net, ())
    return needed


def _merge_rams(logic: list[Combinational], needed: set[int]) -> list[Combinational]:
    """Drop what is not needed, and join RAMs with the same controls, to decode addresses once."""
    kept: list[Combinational] = []
    columns: dict[Ram, list[tuple[int, int]]] = {}
    for cell in logic:
        if isinstance(cell, Ram):
            for column in zip(cell.data, cell.output, strict=True):
                if column[1] in needed:
                    columns.setdefault(cell._replace(data=(), output=()), []).append(column)
        elif not needed.isdisjoint(_outputs(cell)):
            kept.append(cell)
    for ram, pairs in columns.items():
        data, output = zip(*pairs, strict=True)
        kept.append(ram._replace(data=data, output=output))
    return kept


def _in_order(logic: list[Combinational]) -> list[Combinational]:
    driver = {net: index for index, cell in enumerate(logic) for net in _outputs(cell)}
    sources = {
        index: [driver[net] for net in _inputs(cell) if net in driver]
        for index, cell in enumerate(logic)
    }
    try:
        return [logic[index] for index in TopologicalSorter(sources).static_order()]
    except CycleError:
        raise BuildError("the netlist has a combinational loop") from None


def _depth(logic: list[Combinational], delayed: set[int]) -> int:
    depth: dict[int, int] = {}
    for cell in logic:
        arrival = max((depth.get(net, 0) for net in _inputs(cell)), default=0)
        depth |= {net: arrival + (net in delayed) for net in _outputs(cell)}
    return max(depth.values(), default=0)


@cache
def _template(table: int, pattern: Bus) -> tuple[tuple[int, ...], ...]:
    """Return the gates of a table whose inputs are constants or repeats, as `pattern` says.

    Operands are positions in a list of the constants, the distinct inputs and the gates' results.
    """
    inputs = max(HIGH, *pattern) - HIGH
    folded = 0
    for row in range(1 << inputs):
        values = row << FIRST_INPUT | 1 << HIGH
        original = sum((values >> operand & 1) << bit for bit, operand in enumerate(pattern))
        folded |= (table >> original & 1) << row
    term, gates = decompose(folded, inputs)
    if isinstance(term, int):
        return ((term, LOW, LOW, LOW),)
    position: dict[Term, int] = {each: each for each in range(FIRST_INPUT + inputs)}
    position |= {gate: at for at, gate in enumerate(gates, start=len(position))}
    return tuple(tuple(position[operand] for operand in gate) for gate in gates)


def _gate_rows(lut: Lut, scratch: int) -> Iterator[str]:
    nets = list(dict.fromkeys((LOW, HIGH, *lut.inputs)))
    gates = _template(lut.table, tuple(map(nets.index, lut.inputs)))
    results = [*range(scratch, scratch + len(gates) - 1), lut.output]
    nets += results
    for (a, b, c, d), result in zip(gates, results, strict=True):
        yield f"Gate {nets[a]} {nets[b]} {nets[c]} {nets[d]} {result}"
