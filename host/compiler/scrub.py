"""The program that overwrites whatever an engine's units still hold of their last operands."""

from litepair.gateware.engine.datapath import PrimeDatapath, most_digits
from litepair.gateware.engine.isa import Control, Instruction, InstructionTable
from litepair.gateware.engine.operations import MODULUS, QUOTIENT
from litepair.gateware.engine.spec import EngineSpec
from litepair.gateware.units.prime.operand_store import INTERLEAVE
from litepair.host.compiler.assembler import lasting
from litepair.host.compiler.image import EntryPoint, Image

SCRUB_ENTRY = "scrub"
_ZERO, _SETTING = 0, 1


def scrub_image(spec: EngineSpec) -> Image:
    """Return microcode that runs each operation on zeros, so that no unit keeps an operand.

    Each runs once for every product that a multiplier can hold. Unlike a compiled image's, the
    constants go in registers 0 upwards.
    """
    table, datapath = InstructionTable(spec), spec.datapath
    digits, setting = most_digits(datapath), 0
    if isinstance(datapath, PrimeDatapath):
        setting = datapath.modulus_setting(1, digits)

    leave, body = Instruction(Control.RETURN, table.jump_wait), list[Instruction]()
    once = list[Instruction]()
    for opcode in sorted(table.opcodes.values(), key=lambda each: each.operation is not MODULUS):
        b = _SETTING if opcode.operation is MODULUS else _ZERO
        timing = table.timing(opcode, digits)
        cycles = max(timing.latency, *(claim + 1 for claim in (0, *timing.claims)))
        # A divider holds one quotient at a time, and takes long over it.
        part = once if opcode.operation is QUOTIENT else body
        part += [*lasting(Instruction(opcode.code, b=b), cycles)] * opcode.operation.flushes
    body.append(leave)
    rounds = Instruction(Control.CALL, table.jump_wait, target=0, repeats=INTERLEAVE - 1)
    main = [rounds, *once, leave]

    entry = EntryPoint(
        address=len(body),
        code_end=len(body + main),
        inputs=0,
        outputs=0,
        cycles=sum(1 + instruction.wait for instruction in INTERLEAVE * body + main),
    )
    return Image(
        name=SCRUB_ENTRY,
        spec=spec,
        code=tuple(map(table.encode, body + main)),
        constants=(0, setting),
        entries={SCRUB_ENTRY: entry},
    )
