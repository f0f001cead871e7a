"""A processor with its FIFOs and its switch."""

from migen import Signal

from litepair.gateware.array.isa import ADDRESS_BITS, INPUTS, INSTRUCTION_BITS, OUTPUTS
from litepair.gateware.array.processor import Processor
from litepair.gateware.array.queues import InputFifo, OutputCredits
from litepair.gateware.array.switch import Switch
from litepair.gateware.array.wiring import (
    DATA_BASE,
    LOAD_ADDRESS_BITS,
    PROGRAM_BASE,
    SWITCH_ADDRESS,
)
from litepair.gateware.logic import Expression, Logic


class Tile(Logic):
    """One place of the mesh. Reset it, load it while `run` is low, then raise `run`."""

    def __init__(self) -> None:
        self.load = Signal(name="tile_load")
        self.load_address = Signal(LOAD_ADDRESS_BITS, name="tile_load_address")
        self.load_word = Signal(INSTRUCTION_BITS, name="tile_load_word")

        self.inputs = [InputFifo(f"in{index}") for index in range(INPUTS)]
        self.outputs = [OutputCredits(f"out{index}") for index in range(OUTPUTS)]
        self.submodules += *self.inputs, *self.outputs
        self.submodules.processor = processor = Processor(self.inputs, self.outputs)
        self.submodules.switch = switch = Switch(self.inputs, self.outputs, processor.result)
        self.run, self.arriving, self.leaving = processor.run, switch.arriving, switch.leaving

        def loads(base: int) -> Expression:
            return self.load & (self.load_address[ADDRESS_BITS:] == base >> ADDRESS_BITS)

        switch.configure(loads(SWITCH_ADDRESS), self.load_word)
        self.comb += [
            processor.load_program.eq(loads(PROGRAM_BASE)),
            processor.load_data.eq(loads(DATA_BASE)),
            processor.load_address.eq(self.load_address[:ADDRESS_BITS]),
            processor.load_word.eq(self.load_word),
        ]
