"""A core's control registers, as a Wishbone slave."""

from litex.soc.interconnect import wishbone
from migen import Case, If, Signal

from litepair.gateware.bus.layout import WINDOW_BYTES, Register
from litepair.gateware.logic import Expression, Logic


class ControlRegisters(Logic):
    """Byte selects are ignored: access each register as one word."""

    def __init__(self, *, signature: int) -> None:
        self.bus = bus = wishbone.Interface(data_width=32, address_width=32, addressing="word")
        self.irq = Signal()
        # To the job runner: `descriptor` is a word address, valid while `start` pulses.
        self.start = Signal()
        self.descriptor = Signal(30, reset_less=True)
        self.stop = Signal()  # Pulses to reset it.
        # From the job runner.
        self.status = Signal(3)
        self.cycles = Signal(32)
        self.ended = Signal()

        self.pending = pending = Signal()
        enabled = Signal()
        request = bus.cyc & bus.stb & ~bus.ack
        index = bus.adr[: (WINDOW_BYTES // 4 - 1).bit_length()]

        def written(register: Register) -> Expression:
            return request & bus.we & (index == register // 4)

        readable = {
            Register.SIGNATURE: signature,
            Register.STATUS: self.status,
            Register.CYCLES: self.cycles,
            Register.IRQ_PENDING: pending,
            Register.IRQ_ENABLE: enabled,
        }
        reads = {register // 4: bus.dat_r.eq(value) for register, value in readable.items()}
        self.sync += [
            bus.ack.eq(request),
            If(request, bus.dat_r.eq(0), Case(index, reads)),
            self.start.eq(written(Register.JOB)),
            self.stop.eq(written(Register.STOP) & bus.dat_w[0]),
            If(written(Register.JOB), self.descriptor.eq(bus.dat_w[2:])),
            If(written(Register.IRQ_ENABLE), enabled.eq(bus.dat_w[0])),
            If(written(Register.IRQ_PENDING) & bus.dat_w[0], pending.eq(0)),
            If(self.ended, pending.eq(1)),
        ]
        self.comb += self.irq.eq(pending & enabled)
