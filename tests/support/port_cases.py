"""What cocotb runs on the export of binary163. Jobs are built from its microcode files."""

import json
import os
import struct
from pathlib import Path

import cocotb
from cocotb.clock import Clock
from cocotb.triggers import ClockCycles, FallingEdge, RisingEdge, Timer

from litepair.gateware.bus.layout import Register, Status, Step
from litepair.gateware.ports.core import ADAPTERS
from litepair.host.algebra.curves import CURVES
from support.bus_models import MEMORY_BYTES, MODELS, REFUSED
from support.oracles import multiple

BUS, MICROCODE = os.environ["BUS"], Path(os.environ["EXPORT"]) / "microcode"
PROGRAM = json.loads((MICROCODE / "index.json").read_text())["b163-ecmul"]
ENTRY, CURVE, OPERAND_BYTES = PROGRAM["entries"]["multiply"], CURVES["b163"], 24
CONSTANTS, INPUTS, OUTPUTS, DESCRIPTOR, SECOND_DESCRIPTOR, CODE = range(0x100, 0x700, 0x100)
LOAD, STORE = (Step.LOAD_REGISTERS, INPUTS, 0, 3), (Step.STORE_REGISTERS, OUTPUTS, 0, 3)

case = cocotb.test(timeout_time=1, timeout_unit="ms")


class System:
    @classmethod
    async def start(cls, dut, stall_chance=0.5):
        self, adapter = cls(), ADAPTERS[BUS]
        self.dut, self.clock = dut, getattr(dut, adapter.clock)
        self._reset, self._reset_level = getattr(dut, adapter.reset), adapter.reset_level
        self._reset.value = self._reset_level
        Clock(self.clock, 10, "ns", impl="gpi").start()
        await ClockCycles(self.clock, 2)
        self.bus = MODELS[BUS](dut)
        self.bus.stall_chance = stall_chance
        await Timer(1, "ns")
        await self.reset()
        return self

    async def reset(self):
        """It outlasts any wait state, since two of the memories have no reset of their own."""
        self._reset.value = self._reset_level
        await ClockCycles(self.clock, 10)
        self._reset.value = 1 - self._reset_level
        await ClockCycles(self.clock, 2)

    async def until(self, condition):
        while not condition():
            await FallingEdge(self.clock)

    async def read(self, register):
        return (await self.bus.accesses(int(register)))[0]

    async def write(self, *rows):
        assert REFUSED not in await self.bus.accesses(*((int(at), x) for at, x in rows))

    def place(self, address, data):
        self.bus.memory[address : address + len(data)] = data

    def place_operands(self, values):
        self.place(INPUTS, b"".join(x.to_bytes(OPERAND_BYTES, "little") for x in values))
        self.place(OUTPUTS, bytes(3 * OPERAND_BYTES))

    def outputs(self, count):
        starts = range(OUTPUTS, OUTPUTS + count * OPERAND_BYTES, OPERAND_BYTES)
        return [int.from_bytes(self.bus.memory[x : x + OPERAND_BYTES], "little") for x in starts]

    def describe(self, *steps, at=DESCRIPTOR):
        rows = (*steps, (Step.END, 0, 0, 0))
        self.place(at, b"".join(struct.pack("<IIHH", *row) for row in rows))
        return at

    async def begin(self, descriptor):
        await self.write((Register.IRQ_PENDING, 1), (Register.IRQ_ENABLE, 1))
        await self.write((Register.JOB, descriptor))

    async def finish(self):
        if self.dut.irq.value == 0:
            await RisingEdge(self.dut.irq)
        return await self.read(Register.STATUS)

    async def run(self, descriptor):
        await self.begin(descriptor)
        return await self.finish()

    async def check_copy(self, seed):
        """A job that takes operands through the registers and back."""
        values = [pow(3, seed + i + 200, 2**163) for i in range(3)]
        self.place_operands(values)
        assert await self.run(self.describe(LOAD, STORE)) == Status.DONE
        assert self.outputs(3) == values

    async def check_multiplication(self, scalar):
        for name, address in (("code", CODE), ("constants", CONSTANTS)):
            words = [int(x, 16) for x in (MICROCODE / f"b163-ecmul.{name}.hex").read_text().split()]
            self.place(address, struct.pack(f"<{len(words)}I", *words))
        self.place_operands([scalar, *CURVE.generator])
        descriptor = self.describe(
            (Step.LOAD_PROGRAM, CODE, 0, ENTRY["code_end"]),
            (Step.LOAD_REGISTERS, CONSTANTS, PROGRAM["first_constant"], PROGRAM["constants"]),
            (Step.LOAD_REGISTERS, INPUTS, 0, ENTRY["inputs"]),
            (Step.RUN, 0, ENTRY["address"], 0),
            (Step.STORE_REGISTERS, OUTPUTS, 0, ENTRY["outputs"]),
        )
        assert await self.run(descriptor) == Status.DONE
        assert self.outputs(2) == multiple(CURVE, scalar)
        assert await self.read(Register.CYCLES) == ENTRY["cycles"]


@case
async def a_memory_with_no_wait_states(dut):
    await (await System.start(dut, stall_chance=0)).check_copy(0)


@case
async def a_bus_error_ends_a_job_and_the_next_works(dut):
    system, last_word = await System.start(dut), MEMORY_BYTES - 4
    assert await system.run(MEMORY_BYTES) == Status.BUS_ERROR
    for kind in (Step.LOAD_PROGRAM, Step.LOAD_REGISTERS, Step.STORE_REGISTERS):
        await system.check_copy(kind)
        assert await system.run(system.describe((kind, last_word, 0, 3))) == Status.BUS_ERROR
    await system.check_multiplication(3**100)


@case
async def a_load_may_end_where_the_memory_does(dut):
    system = await System.start(dut, stall_chance=0)
    for kind, size in ((Step.LOAD_PROGRAM, 4), (Step.LOAD_REGISTERS, OPERAND_BYTES)):
        step = (kind, MEMORY_BYTES - 3 * size, 0, 3)
        assert await system.run(system.describe(step)) == Status.DONE


@case
async def a_reset_in_mid_transfer_leaves_a_working_core(dut):
    system = await System.start(dut)
    for transfer in (system.bus.is_loading, system.bus.is_storing):
        for delay in range(4):
            await system.check_copy(delay)
            await system.begin(system.describe(LOAD, STORE))
            await system.until(transfer)
            await ClockCycles(system.clock, delay)
            await system.reset()
            assert await system.read(Register.STATUS) == Status.STOPPED
            assert dut.irq.value == 0
    await system.check_multiplication(5**70)


@case
async def the_job_after_a_stop_does_not_get_the_answer_to_a_dropped_read(dut):
    system = await System.start(dut, stall_chance=0.9)
    system.place_operands([2**163 - 1] * 3)
    empty = system.describe(at=SECOND_DESCRIPTOR)
    for delay in range(100, 130, 2):
        await system.begin(system.describe(*[LOAD] * 9))
        await ClockCycles(system.clock, delay)
        await system.write((Register.STOP, 1), (Register.JOB, empty))
        assert await system.finish() == Status.DONE


@case
async def overlapping_accesses_each_get_their_own_answer(dut):
    system = await System.start(dut)
    signature = await system.read(Register.SIGNATURE)
    mixed = [int(Register.SIGNATURE), (int(Register.IRQ_ENABLE), 1), int(Register.STATUS)]
    replies = await system.bus.accesses(*mixed * 8)
    assert replies[::3] == [signature] * 8
    assert replies[2::3] == [Status.STOPPED] * 8
    assert await system.read(Register.IRQ_ENABLE) == 1


@case
async def a_write_to_part_of_a_register_is_refused(dut):
    system = await System.start(dut)
    for size in (1, 2):
        assert await system.bus.accesses((int(Register.JOB), 0), size=size) == [REFUSED]
        assert await system.read(Register.STATUS) == Status.STOPPED
    await system.check_copy(0)


@cocotb.test(skip=BUS != "ahb")
async def an_address_is_not_taken_unless_it_is_selected_and_the_bus_is_ready(dut):
    system = await System.start(dut)
    for selected, ready in ((0, 1), (1, 0)):
        dut.s_ahb_hsel.value, dut.s_ahb_hready.value = selected, ready
        dut.s_ahb_haddr.value, dut.s_ahb_hwrite.value = int(Register.JOB), 1
        dut.s_ahb_htrans.value = dut.s_ahb_hsize.value = 2
        await ClockCycles(system.clock, 4)
    assert await system.read(Register.STATUS) == Status.STOPPED


@cocotb.test(skip=BUS != "axi-lite")
async def writes_do_not_starve_a_read(dut):
    system = await System.start(dut, stall_chance=0)
    writes = cocotb.start_soon(system.write(*[(Register.IRQ_ENABLE, 1)] * 40))
    await ClockCycles(system.clock, 10)
    assert await system.read(Register.STATUS) == Status.STOPPED
    assert dut.s_axi_awvalid.value == 1
    await writes


@cocotb.test(skip=BUS != "wishbone")
async def a_master_that_gives_up_sees_no_answer(dut):
    system = await System.start(dut)
    for is_partial_write in (0, 1):
        dut.wbs_we_i.value, dut.wbs_sel_i.value = is_partial_write, 1
        for level in (1, 0):
            await RisingEdge(system.clock)
            dut.wbs_cyc_i.value = dut.wbs_stb_i.value = level
        await FallingEdge(system.clock)
        assert (dut.wbs_ack_o.value, dut.wbs_err_o.value) == (0, 0)
