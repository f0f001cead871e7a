"""The engine: a sequencer, a register file and the units around it, with no hazard logic."""

from migen import Mux, Signal

from litepair.gateware.engine.host_port import HostPort
from litepair.gateware.engine.isa import Control, InstructionTable
from litepair.gateware.engine.operations import MODE_BITS, SHIFT_BITS
from litepair.gateware.engine.register_file import RegisterFile
from litepair.gateware.engine.sequencer import Sequencer
from litepair.gateware.engine.unit import Controls, UnitPort
from litepair.gateware.engine.write_back import DeepWriteBack, SharedWriteBack
from litepair.gateware.logic import Expression, Logic, any_of


class Engine(Logic):
    """An instruction issues, reads its registers a cycle later and goes through its unit.

    A deep engine takes a cycle more, for a register on each operand.
    """

    def __init__(self, table: InstructionTable) -> None:
        spec = table.spec
        self.host = HostPort(table)
        self.submodules.sequencer = Sequencer(table)
        self.submodules.registers = RegisterFile(spec)

        self._table = table
        # A deep engine is wide, so the host's signals get a cycle to cross it.
        self._host = self._delayed(self.host) if spec.is_deep else self.host
        ports = [
            UnitPort(
                operations=unit.operations, width=spec.datapath.width, tag_bits=spec.register_bits
            )
            for unit in spec.units
        ]
        if spec.is_deep:
            for port in ports:
                start, current = ({x: Signal(name="ahead") for x in port.start} for _ in range(2))
                port.ahead = Controls(start, current, self.registers.c.data[-1])
        self.units = {
            f"{unit.kind}{index}": unit.build(port)
            for index, (unit, port) in enumerate(zip(spec.units, ports, strict=True))
        }
        for name, logic in self.units.items():
            setattr(self.submodules, name, logic)
        self.unit_ports = ports  # An export cuts the units out along these.
        self._read_operands(ports)
        self._write_back(ports)

    def _delayed(self, host: HostPort) -> HostPort:
        late = HostPort(self._table)
        for name in ("shift", "half", "write_program", "write_register", "index", "read"):
            self.sync += getattr(late, name).eq(getattr(host, name))
        self.comb += host.value.eq(late.value)
        return late

    def _readers(self, field: str) -> list[int]:
        return [x.code for x in self._table.opcodes.values() if field in x.operation.reads]

    def _reads(self, field: str) -> Expression:
        return any_of(0, *map(self.sequencer.holds, self._readers(field)))

    def _read_operands(self, ports: list[UnitPort]) -> None:
        field, registers, host = self.sequencer.field, self.registers, self._host
        first = last = self.sequencer.issue
        holds = self.sequencer.holds
        port_a, port_b = registers.ports[0], registers.ports[-1]
        condition = registers.c.data[-1]
        read_b = self.sequencer.issues(self._readers("b"))
        if port_a is port_b:
            last = Signal(name="second_read")
            self.sync += last.eq(first & (field("code") > int(max(Control))))
            b = self.register("operand_b", len(port_b.data), port_b.data, enable=last)
            read_a = read_b | last & self._reads("a")
            address_a = Mux(last, field("a"), field("b"))
        else:
            self.comb += [port_b.enable.eq(read_b), port_b.address.eq(field("b"))]
            b, address_a = port_b.data, field("a")
            read_a = self.sequencer.issues(self._readers("a"))
        self.comb += [
            port_a.enable.eq(read_a | host.read),
            port_a.address.eq(Mux(host.read, host.index, address_a)),
            registers.c.enable.eq(last & self._reads("c") | first & holds(Control.TEST)),
            self.sequencer.tested.eq(condition),
            registers.c.address.eq(self._condition_address()),
        ]

        a, c = port_a.data, registers.c.data
        if self._table.spec.is_deep:
            a = self._buffered("a", a, port_a.enable)
            b = self._buffered("b", b, last & self._reads("b"))
            c = self._buffered("c", c, registers.c.enable)
        self.comb += host.value.eq(a)
        for port in ports:
            self.comb += [port.a.eq(a), port.b.eq(b), port.condition.eq(c[-1])]
            self.comb += [port.c.eq(c)] if self._table.spec.reads_whole_c else []
        self._decode(ports, last)

    def _condition_address(self) -> Expression:
        """Most top bits are 0, so a RAM that wandered among them would switch for each set flag."""
        address = self.sequencer.field("c")
        is_read = self.wire("reads_c", 1, self._reads("c") | self.sequencer.holds(Control.TEST))
        return Mux(is_read, address, self.register("held_c", len(address), address, enable=is_read))

    def _buffered(self, name: str, data: Signal, read: Expression) -> Signal:
        arrived = self.register(f"arrived_{name}", 1, read)
        return self.register(f"buffered_{name}", len(data), data, enable=arrived)

    def _decode(self, ports: list[UnitPort], reading: Signal) -> None:
        """Give the units their strobes and immediates, in step with their operands."""
        table, field, holds = self._table, self.sequencer.field, self.sequencer.holds

        def early(name: str, bits: int, value: Expression) -> Expression:
            return self.register(f"early_{name}", bits, value) if table.spec.is_deep else value

        def in_step(name: str, bits: int, value: Expression) -> Signal:
            return self.register(name, bits, early(name, bits, value))

        shift = in_step("shift", SHIFT_BITS, Mux(self._reads("s"), field("c"), 0))
        tag = in_step("tag", len(field("d")), field("d"))
        self.comb += [[port.shift.eq(shift), port.tag.eq(tag)] for port in ports]
        if moded := [holds(x.code) for x in table.opcodes.values() if x.operation.has_mode]:
            mode = in_step("mode", MODE_BITS, Mux(any_of(*moded), field("c")[SHIFT_BITS:], 0))
            self.comb += [port.mode.eq(mode) for port in ports]
        for opcode in table.opcodes.values():
            starting = reading & holds(opcode.code)
            if ahead := ports[opcode.unit].ahead:
                self.sync += ahead.start[opcode.operation].eq(starting)
                starting = ahead.start[opcode.operation]
            self.sync += ports[opcode.unit].start[opcode.operation].eq(starting)
        for operation in dict.fromkeys(each.operation for each in table.opcodes.values()):
            offers = table.offering(operation)
            coming = early("current", 1, any_of(*(holds(x.code) for x in offers)))
            current = self.register("current", 1, coming)
            self.comb += [ports[each.unit].current[operation].eq(current) for each in offers]
            aheads = filter(None, (ports[each.unit].ahead for each in offers))
            self.comb += [ahead.current[operation].eq(coming) for ahead in aheads]

    def _write_back(self, ports: list[UnitPort]) -> None:
        host, registers, sequencer = self._host, self.registers, self.sequencer
        back: SharedWriteBack | DeepWriteBack
        if self._table.spec.is_deep:
            back = DeepWriteBack(self._table, ports, host=host, early_host=self.host)
        else:
            back = SharedWriteBack(self._table, ports, host=host)
        self.submodules.write_back = back
        self.comb += [
            registers.write.eq(back.write),
            registers.write_address.eq(back.address),
            registers.write_data.eq(back.operand),
            sequencer.write.eq(host.write_program),
            sequencer.write_address.eq(host.index),
            sequencer.write_data.eq(back.word),
            sequencer.entry.eq(host.index),
        ]
