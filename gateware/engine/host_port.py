"""The wires by which a core loads its engine and reads the results."""

from migen import Signal

from litepair.gateware.engine.isa import InstructionTable


class HostPort:
    """Access to an idle engine's program and registers."""

    def __init__(self, table: InstructionTable) -> None:
        spec = table.spec
        # Items arrive 16 bits at a time, lowest first. The cycle after an item's last `shift`,
        # pulse a write strobe with `index`.
        self.shift = Signal()
        self.half = Signal(16)
        self.write_program = Signal()
        self.write_register = Signal()
        self.index = Signal(max(spec.address_bits, spec.register_bits))
        # `value` is register `index` until the next read: from the cycle after `read`, or on a deep
        # engine from the third.
        self.read = Signal()
        self.value = Signal(32 * spec.operand_words)
