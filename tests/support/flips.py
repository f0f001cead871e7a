"""Flips one bit of the prime engine during a signature, over and over, and sorts the outcomes."""

from collections import Counter
from random import Random

from litepair.gateware.engine.isa import Control, InstructionTable
from litepair.gateware.engine.program_memory import BANK_BITS
from litepair.host.flow.firmware_ports import BARE_METAL
from support.laboratory import DESIGN, flip_flops, laboratory, memories
from support.secrets import LINES

NO_CHECK = "lib/driver.c", "if (difference != 0) {", "if (false) {"
TABLE = InstructionTable(DESIGN.specs[0])
LOOK_AHEAD = 32


def _coming_instructions(lab, core):
    """Return the bank, index and contents of the words that are about to run, up to a jump."""
    sequencer, found = core.engine.sequencer, []
    banks, first = memories(sequencer.program), lab.read(sequencer.counter)
    for address in range(first, first + LOOK_AHEAD):
        bank, index = banks[address >> BANK_BITS], address % (1 << BANK_BITS)
        found.append((bank, index, TABLE.decode(lab.read(bank, index))))
        if found[-1][2].code in (Control.CALL, Control.RETURN):
            break
    return found


def _live_register(lab, core, rng):
    """Choose one that a coming instruction reads. Before a jump, the first ones hold the state."""
    live, written = [], set()
    for *_, instruction in _coming_instructions(lab, core):
        if opcode := TABLE.opcodes.get(instruction.code):
            read = (getattr(instruction, name) for name in opcode.operation.reads if name in "ab")
            live += (register for register in read if register not in written)
            written.add(instruction.d)
    values = memories(core.engine.registers)[0]
    return values, rng.randrange(values.width), rng.choice(live or [0])


def _pipeline(lab, core, rng):
    """Choose among all flip-flops of the units, the sequencer and the write-back, by their bits."""
    signals = flip_flops(core.engine)
    (signal,) = rng.choices(signals, list(map(len, signals)))
    return signal, rng.randrange(len(signal))


def _microcode(lab, core, rng):
    bank, index, _ = rng.choice(_coming_instructions(lab, core))
    return bank, rng.randrange(bank.width), index


TARGETS = {"register": _live_register, "pipeline": _pipeline, "microcode": _microcode}


def _outcomes(lab, line, count):
    good, rng, core = lab.ask(line), Random(count), lab.soc.cores[0]
    lab.type(f"{line}\n")
    for number, cycle in enumerate(sorted(rng.sample(range(1, good["cycles"]), count))):
        lab.do("work", cycle)
        lab.do("save")
        name, choose = list(TARGETS.items())[number % len(TARGETS)]
        lab.flip(*choose(lab, core, rng))
        reply = lab.reply()
        if reply["ok"]:
            is_same = all(reply[key] == good[key] for key in good if not key.endswith("cycles"))
            yield name, "harmless" if is_same else "wrong"
        else:
            assert reply["code"] in ("fault_detected", "engine_fault"), reply
            yield name, "caught"
        lab.do("restore")
    lab.idle()


def campaign(flips, *mutations, firmware=BARE_METAL):
    """Count by command, target and outcome. Equal `flips` are the same bits in the same cycles."""
    key = f"{Random(1).getrandbits(250):064x}"
    with laboratory(*mutations, firmware=firmware) as lab:
        return Counter(
            (command, *outcome)
            for command, count in flips.items()
            for outcome in _outcomes(lab, LINES[command](key), count)
        )
