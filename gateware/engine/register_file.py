"""Registers with a write port, one or two read ports, and a third that may read only top bits."""

from migen import READ_FIRST, Memory, Signal

from litepair.gateware.engine.ladder_operations import LADDER
from litepair.gateware.engine.spec import EngineSpec
from litepair.gateware.logic import Logic


class ReadPort:
    """The wires of one read port. `address` is taken in the cycle in which `enable` is high."""

    def __init__(self, *, address_bits: int, width: int, name: str) -> None:
        self.enable = Signal(name=f"{name}_enable")
        self.address = Signal(address_bits, name=f"{name}_address")
        # Valid from the cycle after `enable` until the next read.
        self.data = Signal(width, name=f"{name}_data")


class RegisterFile(Logic):
    """Reading a register in the cycle in which it is written returns no defined value."""

    def __init__(self, spec: EngineSpec) -> None:
        width, address_bits = spec.datapath.width, spec.register_bits
        # The fastest engines have no time to compare addresses, so Yosys is told instead.
        climbs = any(LADDER in unit.operations for unit in spec.units)
        self._ignores_collisions = spec.is_deep or climbs
        self.write = Signal()
        self.write_address = Signal(address_bits)
        self.write_data = Signal(width)
        self.ports = [
            ReadPort(address_bits=address_bits, width=width, name=name)
            for name in "ab"[: spec.read_ports]
        ]
        c_bits = width if spec.reads_whole_c else 1
        self.c = ReadPort(address_bits=address_bits, width=c_bits, name="c")

        if spec.reads_whole_c:
            self._add_memory("values", self.write_data, spec.registers, [*self.ports, self.c])
        else:
            self._add_memory("values", self.write_data, spec.registers, self.ports)
            self._add_memory("top_bits", self.write_data[-1], spec.registers, [self.c])

    def _add_memory(self, name: str, data: Signal, depth: int, ports: list[ReadPort]) -> None:
        memory = Memory(len(data), depth, name=name)
        writer = memory.get_port(write_capable=True, async_read=True)
        self.specials += memory, writer
        if self._ignores_collisions:
            memory.attr = {("no_rw_check", 1)}
        self.comb += [
            writer.we.eq(self.write),
            writer.adr.eq(self.write_address),
            writer.dat_w.eq(data),
        ]
        for port in ports:
            reader = memory.get_port(has_re=True, mode=READ_FIRST)
            self.specials += reader
            # Ruling out a collision spares synthesis a full-width bypass around the block RAM.
            collision = self.write & (self.write_address == port.address)
            self.comb += [
                reader.re.eq(port.enable if self._ignores_collisions else port.enable & ~collision),
                reader.adr.eq(port.address),
                port.data.eq(reader.dat_r),
            ]
