"""An engine with its control registers and bus master: the unit that a SoC adds."""

from types import SimpleNamespace

from migen import Module, ResetInserter

from litepair.gateware.bus.control import ControlRegisters
from litepair.gateware.bus.job_runner import JobRunner
from litepair.gateware.bus.layout import signature
from litepair.gateware.engine.engine import Engine
from litepair.gateware.engine.isa import InstructionTable
from litepair.gateware.engine.spec import EngineSpec


class EngineCore(Module):
    """An engine on Wishbone: `slave` serves its registers, and `master` reaches a job's memory."""

    def __init__(self, spec: EngineSpec) -> None:
        table = InstructionTable(spec)
        self.submodules.engine = engine = ResetInserter()(Engine(table))
        self.submodules.runner = runner = ResetInserter()(JobRunner(engine, table))
        self.submodules.control = control = ControlRegisters(signature=signature(spec))

        self.slave = control.bus
        self.master = runner.bus
        self.irq = control.irq  # High from the end of a job until software clears it.
        self.ev = SimpleNamespace(irq=self.irq)  # Where LiteX looks for a module's interrupt.
        self.running = engine.sequencer.running  # High in the cycles that CYCLES counts.

        self.comb += [
            runner.start.eq(control.start),
            runner.reset.eq(control.stop),
            runner.descriptor.eq(control.descriptor),
            control.status.eq(runner.status),
            control.cycles.eq(runner.cycles),
            control.ended.eq(runner.ended),
            engine.reset.eq(runner.reset_engine),
        ]
