"""Engine specifications, and random microcode that obeys their rules."""

from litepair.gateware.bus.layout import Step
from litepair.gateware.engine.datapath import PrimeDatapath, defined_operand
from litepair.gateware.engine.isa import Control, Instruction, InstructionTable
from litepair.gateware.engine.ladder_operations import LADDER_CURVE
from litepair.gateware.engine.operations import MODULUS, SHIFT_BITS
from litepair.gateware.engine.sum_operations import ACCUMULATE, SHARE, Mode, Source
from litepair.host.compiler.image import EntryPoint, Image, operand_words
from litepair.host.compiler.scheduling.timetable import Machine, Timetable
from litepair.host.compiler.simulator import Simulator
from litepair.host.design import BinaryEngine, PrimeEngine, TernaryEngine


def prime_spec(**parameters):
    return PrimeEngine(field="prime", **parameters).spec


def binary_spec(**parameters):
    return BinaryEngine(field="binary", **parameters).spec


def ternary_spec(**parameters):
    return TernaryEngine(field="ternary", **parameters).spec


def awkward_values(width, digit_bits=17):
    """Operands whose sums and products carry, or borrow, across every digit and segment."""
    ones = (1 << width) - 1
    values = [0, 1, ones, ones >> 1, 1 << width - 1, ones // 3]
    for edge in range(digit_bits, width, digit_bits):
        values += [(1 << edge) - 1, 1 << edge, ones ^ ((1 << edge) - 1), 1 << edge - 1]
    return values


def random_operand(rng, width):
    return rng.choice(awkward_values(width)) if rng.random() < 0.5 else rng.getrandbits(width)


def _random_block(rng, machine, length):
    """Issue random operations as densely as the hazards allow, without waiting for results."""
    spec, timetable = machine.table.spec, Timetable(machine)
    operations = [op for unit in spec.units for op in unit.operations if op.writes or op.has_mode]
    # Few registers, so that reads often fall just before or after a write.
    pool = rng.sample(range(spec.registers), 8)
    written, timeline, cycle, end = {}, [], 0, 0
    for _ in range(length):
        operation = rng.choice(operations)
        slot = timetable.book_earliest(operation, cycle + rng.choice((0, 0, 0, 1, 2, 7)))
        changing = {written.get(slot.cycle), written.get(slot.last_read)}
        a, b, c = rng.choices([r for r in pool if r not in changing], k=3)
        if rng.random() < 0.4:
            a = rng.choice([r for r in range(spec.registers) if r not in changing])
        if "s" in operation.reads:
            c = rng.randint(0, spec.datapath.max_shift)
        if operation.has_mode:
            c |= Mode(rng.choice(list(Source)), rng.random() < 0.5).bits << SHIFT_BITS
        fields = {"d": rng.choice(pool), "a": a, "b": b, "c": c}
        if operation.writes:
            written[slot.write_cycle] = fields["d"]
        timeline.append((slot.cycle, slot.route.opcode.code, fields))
        cycle, end = slot.cycle + 1, max(end, slot.ready)

    code = []
    for (start, opcode, fields), following in zip(
        timeline, [row[0] for row in timeline[1:]] + [end], strict=True
    ):
        gap = following - start - 1
        pauses = max(0, gap // 32 - 1)
        code += [
            Instruction(opcode, gap - 32 * pauses, **fields),
            *[Instruction(Control.NOP, 31)] * pauses,
        ]
    return code


def random_image(rng, spec, special=None):
    """Return nested, repeated routines of random operations, and contents for every register.

    The modulus is random too, unless a `special` one is given.
    """
    table, width = InstructionTable(spec), spec.datapath.width
    registers = [
        defined_operand(spec.datapath, random_operand(rng, width)) for _ in range(spec.registers)
    ]
    prologue, digits, modulus = [], 0, 0
    if isinstance(spec.datapath, PrimeDatapath):
        fewest = max(spec.datapath.min_digits, -(-24 // spec.datapath.digit_bits))
        digits = rng.choice((spec.datapath.digits, rng.randint(fewest, spec.datapath.digits)))
        bits = min(spec.datapath.bits, spec.datapath.digit_bits * digits - 7)
        modulus = rng.choice((rng.getrandbits(bits) | 1, (1 << bits) - 1, 1 << bits - 1 | 1))
        if special:
            modulus, digits = special, spec.datapath.digits_for(special.bit_length())
        registers[:2] = modulus, spec.datapath.modulus_setting(modulus, digits)
        prologue = [Instruction(opcode.code, 1, a=0, b=1) for opcode in table.offering(MODULUS)]
        for opcode in (*table.offering(SHARE), *table.offering(ACCUMULATE)):
            prologue.append(Instruction(opcode.code, 15, a=2, b=3))

    prologue += [Instruction(x.code, 7, a=2) for x in table.offering(LADDER_CURVE)]

    # Programs start just below the end of the first bank of their memory, if it has several.
    padding = [Instruction(0)] * (1000 if spec.program_words > 2000 else 0)
    machine, code, addresses = Machine(table, digits, modulus), padding, []

    def jump_wait():
        return table.jump_wait + rng.randint(0, 1)

    for level in range(4):
        start = len(code)
        code += prologue if level == 3 else []
        for _ in range(2):
            code += _random_block(rng, machine, rng.randint(1, 24))
            if addresses:
                target, repeats = rng.choice(addresses[-2:]), rng.choice((0, 0, 1, 2))
                jump = rng.choice((Control.CALL, Control.CALL_IF))
                if jump is Control.CALL_IF:
                    flag = rng.randrange(spec.registers)
                    code.append(Instruction(Control.TEST, rng.randint(1, 2), c=flag))
                code.append(Instruction(jump, jump_wait(), target=target, repeats=repeats))
        code.append(Instruction(Control.RETURN, jump_wait()))
        addresses.append(start)
    return image_of(spec, code, registers, addresses[-1])


def image_of(spec, code, registers, address=0):
    """Return an image whose entry `main` outputs every register, and the simulator's outcome."""
    words = tuple(map(InstructionTable(spec).encode, code))
    simulator = Simulator(spec, words)
    simulator.load(0, registers)
    cycles = simulator.run(address)
    entry = EntryPoint(
        address=address, code_end=len(words), inputs=0, outputs=spec.registers, cycles=cycles
    )
    image = Image(
        name="test", spec=spec, code=words, constants=tuple(registers), entries={"main": entry}
    )
    return image, simulator.registers


def add_raw_program(bench, spec, code):
    """Add a job for microcode that the simulator would refuse."""
    words = tuple(map(InstructionTable(spec).encode, code))
    image = Image(name="raw", spec=spec, code=words, constants=(), entries={})
    zeros = bench.place(operand_words(spec, [0] * spec.registers))
    steps = [
        (Step.LOAD_REGISTERS, zeros, 0, spec.registers),
        (Step.LOAD_PROGRAM, bench.place(image.code_words()), 0, len(words)),
        (Step.RUN, 0, 0, 0),
    ]
    bench.add_steps(steps)
