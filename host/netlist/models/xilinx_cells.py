"""Models of the 7-series cells that Yosys uses, in the modes that it uses them.

A cell or mode that is not modelled is refused.
"""

from litepair.host.netlist.cells import Cell
from litepair.host.netlist.models.kinds import CellKind, Family, multiplexer, require_empty
from litepair.host.netlist.primitives import (
    AND,
    HIGH,
    LOW,
    MUX,
    NOT,
    XOR,
    Bus,
    Circuit,
    Multiply,
    Ram,
)


def _lut(circuit: Circuit, cell: Cell) -> None:
    inputs = [cell.pin(f"I{index}") for index in range(int(cell.kind[-1]))]
    circuit.lut(cell.number("INIT"), inputs, *cell.outputs["O"])


def _inverter(circuit: Circuit, cell: Cell) -> None:
    circuit.lut(NOT, [cell.pin("I")], *cell.outputs["O"])


def _carry(circuit: Circuit, cell: Cell) -> None:
    cell.require(LOW in (cell.pin("CI"), cell.pin("CYINIT")), "two carry inputs")
    carry = max(cell.pin("CI"), cell.pin("CYINIT"))
    for bit, (generate, propagate) in enumerate(
        zip(cell.inputs["DI"], cell.inputs["S"], strict=True)
    ):
        circuit.lut(XOR, [propagate, carry], cell.outputs["O"][bit])
        carry = circuit.lut(MUX, [generate, carry, propagate], cell.outputs["CO"][bit])


def _flip_flop(circuit: Circuit, cell: Cell) -> None:
    sets = int(cell.kind == "FDSE")
    circuit.flop(
        cell.pin("D"),
        *cell.outputs["Q"],
        enable=cell.pin("CE"),
        reset=cell.pin("S" if sets else "R"),
        reset_to=sets,
        initial=cell.number("INIT"),
    )


def _shift_register(circuit: Circuit, cell: Cell) -> None:
    address = cell.inputs.get("A") or tuple(cell.pin(f"A{bit}") for bit in range(4))
    cell.require(set(address) <= {LOW, HIGH}, "a variable length")
    length = 1 + sum(net << bit for bit, net in enumerate(address))
    stages = (cell.pin("D"), *circuit.new_nets(length - 1), *cell.outputs["Q"])
    for index in range(length):
        initial = cell.number("INIT") >> index & 1
        circuit.flop(stages[index], stages[index + 1], enable=cell.pin("CE"), initial=initial)


def _distributed_ram(
    circuit: Circuit, cell: Cell, address: Bus, data: Bus, reads: list[tuple[Bus, Bus]]
) -> None:
    require_empty(cell)
    circuit.logic += (Ram(cell.pin("WE"), address, data, *read) for read in reads)


def _quad_port_ram(circuit: Circuit, cell: Cell) -> None:
    for port in "ABCD":
        if f"DI{port}" in cell.inputs:
            read = cell.inputs[f"ADDR{port}"], cell.outputs[f"DO{port}"]
            _distributed_ram(circuit, cell, cell.inputs["ADDRD"], cell.inputs[f"DI{port}"], [read])


def _one_bit_ram(circuit: Circuit, cell: Cell) -> None:
    def bus(prefix: str) -> Bus:
        pins = sorted(name for name in cell.inputs if name.rstrip("0123456789") == prefix)
        return tuple(net for name in pins for net in cell.inputs[name])

    reads = [(bus("DPRA" if name == "DPO" else "A"), out) for name, out in cell.outputs.items()]
    _distributed_ram(circuit, cell, bus("A"), cell.inputs["D"], reads)


def _dsp(circuit: Circuit, cell: Cell) -> None:
    """P = A*B plus nothing, C, PCIN or PCIN >> 17, with any of the pipeline registers."""

    def constant(name: str) -> int:
        cell.require(set(cell.inputs[name]) <= {LOW, HIGH}, f"a variable {name}")
        return sum(net << bit for bit, net in enumerate(cell.inputs[name]))

    def staged(name: str, value: Bus, q: Bus | None = None) -> Bus:
        enables = [f"CE{name}1", f"CE{name}2"] if name in "AB" else [f"CE{name}"]
        for enable in enables[len(enables) - cell.number(f"{name}REG", 1) :]:
            value = circuit.register(
                value, enable=cell.pin(enable), reset=cell.pin(f"RST{name}"), q=q
            )
        return value

    plain = all(constant(name) == 0 for name in ("ALUMODE", "INMODE", "CARRYIN", "CARRYINSEL"))
    direct = all(cell.parameters.get(f"{side}_INPUT", "DIRECT") == "DIRECT" for side in "AB")
    cell.require(plain and direct and set(cell.outputs) <= {"P", "PCOUT"}, "these controls")
    cascaded = cell.inputs["PCIN"]
    addends = {
        0b000_0101: (LOW,),
        0b011_0101: cell.inputs["C"],
        0b001_0101: cascaded,
        0b101_0101: cascaded[17:],
    }
    cell.require(constant("OPMODE") in addends, f"OPMODE {constant('OPMODE'):07b}")
    addend = addends[constant("OPMODE")]
    addend = staged("C", addend) if addend is cell.inputs["C"] else addend

    product = circuit.new_nets(43)
    a, b = staged("A", cell.inputs["A"][:25]), staged("B", cell.inputs["B"])
    circuit.logic.append(Multiply(a, b, product))
    product = staged("M", product)
    for output in cell.outputs.values():
        total = circuit.new_nets(len(output)) if cell.number("PREG", 1) else output
        circuit.add(product, addend, total)
        staged("P", total, output)
    circuit.probe((net for name in "ABC" for net in cell.inputs[name]), on_change=True)


def _block_ram(circuit: Circuit, cell: Cell) -> None:
    """One write port and one read port of the same width, each byte lane a memory of its own."""
    require_empty(cell)
    inputs, outputs = cell.inputs, cell.outputs
    widths = {
        (action, port): cell.number(f"{action}_WIDTH_{port}")
        for action in ("READ", "WRITE")
        for port in "AB"
    }
    used = [key for key, width in widths.items() if width]
    cell.require([action for action, _ in used] == ["READ", "WRITE"], "these ports")
    (_, reader), (_, writer) = used
    width = widths["READ", reader]
    cell.require(width == widths["WRITE", writer], "ports of different widths")
    cell.require(not cell.number(f"DO{reader}_REG"), "an output register")
    mode = cell.parameters[f"WRITE_MODE_{reader}"]
    cell.require(mode != "WRITE_FIRST" or reader != writer, "write-first reads")
    cell.require(cell.pin("RSTRAMARSTRAM") == cell.pin("RSTRAMB") == LOW, "an output reset")

    # In its widest mode, the block joins the data pins of both ports.
    joined = width == (72 if cell.kind == "RAMB36E1" else 36)
    data_in = _byte_lanes(inputs, "DI{0}DI", "DIP{0}DIP", "AB" if joined else writer, width)
    data_out = _byte_lanes(outputs, "DO{0}DO", "DOP{0}DOP", "AB" if joined else reader, width)
    span = slice(width.bit_length() - 1, 15 if cell.kind == "RAMB36E1" else 14)
    address = {"A": inputs["ADDRARDADDR"][span], "B": inputs["ADDRBWRADDR"][span]}
    enable = {"A": cell.pin("ENARDEN"), "B": cell.pin("ENBWREN")}
    byte_enables = inputs["WEA" if writer == "A" else "WEBWE"]

    read = enable[reader]
    if reader == writer and mode == "NO_CHANGE":
        read = circuit.lut(AND, [read, circuit.lut(NOT, byte_enables[:1])])
    accesses = [read]
    for lane_in, lane_out, byte_enable in zip(data_in, data_out, byte_enables, strict=False):
        accesses.append(circuit.lut(AND, [enable[writer], byte_enable]))
        ram = Ram(accesses[-1], address[writer], lane_in, address[reader], lane_out)
        circuit.clocked_ram(ram, read_enable=read)
    circuit.probe(accesses, on_change=False)


def _byte_lanes(pins: dict[str, Bus], data: str, parity: str, ports: str, width: int) -> list[Bus]:
    bits, extra = ([net for p in ports for net in pins[name.format(p)]] for name in (data, parity))
    if width < 9:
        return [tuple(bits[:width])]
    return [(*bits[8 * lane : 8 * lane + 8], extra[lane]) for lane in range(width // 9)]


CELLS: Family = {
    **{f"LUT{inputs}": CellKind(_lut, "lut", luts=1) for inputs in range(1, 7)},
    "INV": CellKind(_inverter, "lut", luts=1),
    "MUXF7": multiplexer("I0", "I1", "S"),
    "MUXF8": multiplexer("I0", "I1", "S"),
    "CARRY4": CellKind(_carry, "link"),
    "FDRE": CellKind(_flip_flop, "ff"),
    "FDSE": CellKind(_flip_flop, "ff"),
    "SRL16E": CellKind(_shift_register, "lut", luts=1),
    "SRLC32E": CellKind(_shift_register, "lut", luts=1),
    "RAM32M": CellKind(_quad_port_ram, "lut", luts=4),
    "RAM64M": CellKind(_quad_port_ram, "lut", luts=4),
    **{
        f"RAM{depth}X1S": CellKind(_one_bit_ram, "lut", luts=max(1, depth // 64))
        for depth in (32, 64, 128, 256)
    },
    **{
        f"RAM{depth}X1D": CellKind(_one_bit_ram, "lut", luts=max(2, depth // 32))
        for depth in (32, 64, 128)
    },
    "DSP48E1": CellKind(_dsp, "dsp"),
    "RAMB18E1": CellKind(_block_ram, "bram", kilobits=18),
    "RAMB36E1": CellKind(_block_ram, "bram", kilobits=36),
}
