"""Samples an INA219 or INA226, which keep their results in the same two registers."""

from litex.gen import LiteXModule
from litex.soc.interconnect.csr import CSRStatus, CSRStorage
from migen import FSM, If, Mux, NextState, NextValue, Signal, TSTriple

from litepair.gateware.monitors.i2c import RegisterMaster
from litepair.gateware.monitors.totals import Totals

SHUNT_REGISTER, BUS_REGISTER = 1, 2
ZERO_CODE = 0x8000  # Added to the signed shunt voltage, since the totals are unsigned.


class InaMonitor(LiteXModule):
    """During a window of `totals`, reads the bus and shunt voltages, a pair each millisecond.

    Between windows, software reaches any register: writing `command` as value | pointer << 16 |
    write << 24 starts a transfer, and `result` is valid once `busy` is 0. `failed` stays set from
    a transfer that was not acknowledged until the next command.
    """

    def __init__(self, *, clock_hz: int) -> None:
        self.totals = totals = Totals()
        self.address = CSRStorage(7, name="address")
        self.voltage_mask = CSRStorage(16, name="voltage_mask")
        self.command = CSRStorage(25, name="command")
        self.busy = CSRStatus(name="busy")
        self.failed = CSRStatus(name="failed")
        self.result = CSRStatus(16, name="result")

        self.i2c = i2c = RegisterMaster(clock_hz=clock_hz)
        command, commanded = self.command.storage, self.busy.status
        on_shunt, begun = Signal(), Signal()
        self.fsm = fsm = FSM()
        fsm.act(
            "IDLE",
            NextValue(on_shunt, 0),
            If(commanded, NextState("COMMAND")).Elif(totals.run.storage, NextState("SAMPLE")),
        )
        fsm.act(
            "COMMAND",
            i2c.pointer.eq(command[16:24]),
            i2c.write.eq(command[24]),
            If(i2c.done, NextValue(self.result.status, i2c.result), NextState("IDLE")),
        )
        fsm.act(
            "SAMPLE",
            i2c.pointer.eq(Mux(on_shunt, SHUNT_REGISTER, BUS_REGISTER)),
            If(
                i2c.done & on_shunt,
                NextValue(totals.current_code, i2c.result ^ ZERO_CODE),
                NextState("IDLE"),
            ).Elif(
                i2c.done,
                NextValue(totals.voltage_code, i2c.result & self.voltage_mask.storage),
                NextValue(on_shunt, 1),
            ),
        )
        self.comb += [
            i2c.address.eq(self.address.storage),
            i2c.value.eq(command[:16]),
            i2c.start.eq(~fsm.ongoing("IDLE") & ~begun),
        ]
        answered = i2c.done & fsm.ongoing("COMMAND")
        self.sync += [
            begun.eq(~fsm.ongoing("IDLE") & ~i2c.done),
            totals.sampled.eq(i2c.done & on_shunt),
            If(self.command.re, commanded.eq(1)).Elif(answered, commanded.eq(0)),
            If(fsm.before_entering("COMMAND"), self.failed.status.eq(0)).Elif(
                i2c.done & i2c.failed, self.failed.status.eq(1)
            ),
        ]

    def connect(self, scl: Signal, sda: Signal) -> None:
        """Drive two pins, low only: the bus needs pull-ups."""
        for pin, released in ((scl, self.i2c.scl_out), (sda, self.i2c.sda_out)):
            driver = TSTriple()
            self.specials += driver.get_tristate(pin)
            self.comb += driver.oe.eq(~released)
        self.comb += self.i2c.sda_in.eq(driver.i)
