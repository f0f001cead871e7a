"""A Verilog testbench that runs each opcode once, against the instruction-level simulator."""

from collections.abc import Iterator, Sequence
from itertools import accumulate
from random import Random

from litepair.gateware.bus.layout import Register, Status, Step, signature
from litepair.gateware.engine.datapath import PrimeDatapath, defined_operand, most_digits
from litepair.gateware.engine.isa import Control, Instruction, InstructionTable, Opcode
from litepair.gateware.engine.operations import MODULUS
from litepair.gateware.engine.spec import EngineSpec
from litepair.gateware.ports.pins import BusAdapter
from litepair.host.compiler.assembler import lasting
from litepair.host.compiler.image import Image, operand_words
from litepair.host.compiler.simulator import Simulator
from litepair.host.export.templates import render
from litepair.host.flow.core.bench import Bench

_RESULT, _A, _B, _MODULUS, _SETTING = range(5)


def testbench(spec: EngineSpec, *, module: str, bus: str, adapter: BusAdapter) -> str:
    """Return the Verilog of a self-checking testbench for the exported core named `module`."""
    bench, operands, checks = Bench(spec), _operands(spec), []
    loading = (Step.LOAD_REGISTERS, bench.place(operand_words(spec, operands)), 0, len(operands))
    table = InstructionTable(spec)
    opcodes = [each for each in table.opcodes.values() if each.operation is not MODULUS]
    routines = [tuple(map(table.encode, _routine(table, opcode))) for opcode in opcodes]
    # One simulator runs them all, since a unit may keep state from one to the next.
    simulator, addresses = (
        Simulator(spec, sum(routines, ())),
        accumulate(map(len, routines), initial=0),
    )
    for opcode, code, address in zip(opcodes, routines, addresses, strict=False):
        simulator.load(0, operands)
        cycles = simulator.run(address)
        image = Image(name=opcode.operation.name, spec=spec, code=code, constants=(), entries={})
        program = (Step.LOAD_PROGRAM, bench.place(image.code_words()), 0, len(code))
        bench.add_steps([loading, program, (Step.RUN, 0, 0, 0)], outputs=1, cycles=cycles)
        checks.append((image.name, bench.jobs[-1], simulator.registers[_RESULT]))
    return render_testbench(
        "testbench.v", bench, spec, module=module, bus=bus, adapter=adapter, checks=checks
    )


def render_testbench(template: str, bench: Bench, spec: EngineSpec, **values: object) -> str:
    """Fill in a template that extends testbench_frame.v.j2, which runs the bench's jobs."""
    return render(
        template,
        memory=bench.memory,
        cycle_limit=len(bench.jobs) * bench.cycle_limit,
        words=spec.operand_words,
        signature=signature(spec),
        registers=list(Register),
        done=int(Status.DONE),
        **values,
    )


def _operands(spec: EngineSpec) -> Sequence[int]:
    rng, datapath = Random(0), spec.datapath
    operands = [0, *(defined_operand(datapath, rng.getrandbits(datapath.width)) for _ in range(2))]
    if isinstance(datapath, PrimeDatapath):
        modulus = rng.getrandbits(datapath.bits) | 1
        operands += [modulus, datapath.modulus_setting(modulus, datapath.digits)]
    return operands


def _routine(table: InstructionTable, opcode: Opcode) -> Iterator[Instruction]:
    datapath = table.spec.datapath
    digits = most_digits(datapath)
    for each in table.offering(MODULUS):
        setup = Instruction(each.code, a=_MODULUS, b=_SETTING)
        yield from lasting(setup, table.timing(each, digits).latency)
    c = min(1, datapath.max_shift) if "s" in opcode.operation.reads else _A
    operation = Instruction(opcode.code, d=_RESULT, a=_A, b=_B, c=c)
    yield from lasting(operation, table.timing(opcode, digits).latency)
    yield Instruction(Control.RETURN, table.jump_wait)
