"""Models of the ECP5 cells that Yosys uses, in the modes that it uses them.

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


def _setting(cell: Cell, name: str, default: str) -> str:
    # Yosys adds a space to text that would otherwise read as a number.
    return cell.parameters.get(name, default).strip()


def _numbered(pins: dict[str, Bus], prefix: str, count: int) -> Bus:
    return tuple(pins[f"{prefix}{index}"][0] for index in range(count))


def _lut(circuit: Circuit, cell: Cell) -> None:
    circuit.lut(cell.number("INIT"), [cell.pin(pin) for pin in "ABCD"], *cell.output_nets)


def _carry(circuit: Circuit, cell: Cell) -> None:
    carry = cell.pin("CIN")
    for half in (0, 1):
        cell.require(_setting(cell, f"INJECT1_{half}", "YES") == "NO", "an injected carry")
        table, inputs = cell.number(f"INIT{half}"), [cell.pin(f"{pin}{half}") for pin in "ABCD"]
        propagate, generate = circuit.lut(table, inputs), circuit.lut(table & 0xF, inputs[:2])
        circuit.lut(XOR, [propagate, carry], *cell.outputs[f"S{half}"])
        output = cell.outputs["COUT"] if half else ()
        carry = circuit.lut(MUX, [generate, carry, propagate], *output)


def _flip_flop(circuit: Circuit, cell: Cell) -> None:
    def control(pin: str, default: str) -> int:
        setting, net = _setting(cell, f"{pin}MUX", default), cell.pin(pin)
        if setting == "INV":
            return circuit.lut(NOT, [net])
        return {"0": LOW, "1": HIGH, pin: net}[setting]

    cell.require(_setting(cell, "CLKMUX", "CLK") == "CLK", "an inverted clock")
    cell.require(_setting(cell, "SRMODE", "") != "ASYNC", "an asynchronous reset")
    sets = int(_setting(cell, "REGSET", "RESET") == "SET")
    circuit.flop(
        cell.pin("DI"),
        *cell.output_nets,
        enable=control("CE", "1"),
        reset=control("LSR", "LSR"),
        reset_to=sets,
        initial=sets,
    )


def _distributed_ram(circuit: Circuit, cell: Cell) -> None:
    require_empty(cell)
    plain = all(_setting(cell, f"{pin}MUX", pin) == pin for pin in ("WCK", "WRE"))
    cell.require(plain, "an inverted pin")
    pins = cell.inputs
    circuit.logic.append(
        Ram(cell.pin("WRE"), pins["WAD"], pins["DI"], pins["RAD"], cell.outputs["DO"])
    )


def _multiplier(circuit: Circuit, cell: Cell) -> None:
    is_registered = _setting(cell, "REG_OUTPUT_CLK", "NONE") == "CLK0"
    cell.require(len(cell.parameters) == is_registered, "these registers")
    a, b = (_numbered(cell.inputs, side, 18) for side in "AB")
    a_sign = circuit.lut(AND, [a[-1], cell.pin("SIGNEDA")])
    b_sign = circuit.lut(AND, [b[-1], cell.pin("SIGNEDB")])
    product = output = _numbered(cell.outputs, "P", 36)
    if is_registered:
        product = circuit.new_nets(len(output))
        circuit.register(product, enable=cell.pin("CE0"), reset=cell.pin("RST0"), q=output)
    circuit.logic.append(Multiply((*a, a_sign), (*b, b_sign), product))
    circuit.probe(a + b, on_change=True)


def _block_ram(circuit: Circuit, cell: Cell) -> None:
    """Port A writes, and one port of the same width reads. Each 9-bit lane is a RAM of its own."""
    require_empty(cell)
    inputs, outputs, width = cell.inputs, cell.outputs, cell.number("DATA_WIDTH_A")
    reader = "A" if cell.pin("CEB") == LOW else "B"
    cell.require(cell.pin("WEB") == LOW, "two write ports")
    cell.require(cell.number(f"DATA_WIDTH_{reader}") == width, "ports of different widths")
    cell.require(_setting(cell, f"REGMODE_{reader}", "NOREG") == "NOREG", "an output register")
    cell.require(cell.pin("RSTA") == cell.pin("RSTB") == LOW, "an output reset")
    mode = _setting(cell, "WRITEMODE_A", "NORMAL")
    cell.require(mode != "WRITETHROUGH" or reader == "B", "write-through reads")

    # In its widest mode, the block joins the data pins of both ports.
    data_in, data_out = (
        [net for port in ports for net in _numbered(pins, f"{name}{port}", 18)][:width]
        for pins, name, ports in (
            (inputs, "DI", "AB"),
            (outputs, "DO", "AB" if width == 36 else reader),
        )
    )
    address = {port: _numbered(inputs, f"AD{port}", 14) for port in "AB"}
    lowest = width.bit_length() - 1
    write, read = circuit.lut(AND, [cell.pin("CEA"), cell.pin("WEA")]), cell.pin(f"CE{reader}")
    if reader == "A" and mode == "NORMAL":
        read = circuit.mux(cell.pin("WEA"), LOW, read)
    accesses = [read]
    for lane, low in enumerate(range(0, width, 9)):
        accesses.append(circuit.lut(AND, [write, address["A"][lane]]) if width > 9 else write)
        ram = Ram(
            accesses[-1],
            address["A"][lowest:],
            tuple(data_in[low : low + 9]),
            address[reader][lowest:],
            tuple(data_out[low : low + 9]),
        )
        circuit.clocked_ram(ram, read_enable=read)
    circuit.probe(accesses, on_change=False)


# A carry cell is two LUT4s. A 16 x 4 RAM is four, and blocks two more for its write port.
CELLS: Family = {
    "LUT4": CellKind(_lut, "lut", luts=1),
    "PFUMX": multiplexer("BLUT", "ALUT", "C0"),
    "L6MUX21": multiplexer("D0", "D1", "SD"),
    "CCU2C": CellKind(_carry, "lut", luts=2),
    "TRELLIS_FF": CellKind(_flip_flop, "ff"),
    "TRELLIS_DPR16X4": CellKind(_distributed_ram, "lut", luts=6),
    "MULT18X18D": CellKind(_multiplier, "dsp"),
    "DP16KD": CellKind(_block_ram, "bram", kilobits=18),
}
