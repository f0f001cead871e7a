"""Flips or holds one bit of an engine during a command, over and over, and sorts the outcomes."""

from collections import Counter, defaultdict
from itertools import product
from operator import eq
from random import Random

from litepair.gateware.engine.isa import Control, InstructionTable
from litepair.gateware.engine.program_memory import BANK_BITS
from litepair.host.design import load_design
from support.laboratory import flip_flops, laboratory, memories
from support.secrets import LINES

# The firmware with a lesser check, or none.
NO_CHECK = "lib/core/loader.c", "if (!holds) {", "if (!holds && false) {"
_CONFIRM = "TRY(lp_confirm(device, curve, confirmer, claim));"
ON_THE_CURVE = (
    "lib/curves/ecmul.c",
    _CONFIRM,
    "(void)confirmer; TRY(lp_expect_in_group(device, curve, group, claim));",
)
_SAME_MASKS = (
    "memcpy(second, device->operands,"
    " 4 * (size_t)(lp_operand(device, program, multiply->inputs) - device->operands));"
    " lp_unload(device, program);"
)
SAME_TWICE = (
    ("lib/curves/ecmul.c", "lp_relate_scalar(curve, wanted.scalars[1]);", ""),
    ("lib/curves/blinding.c", "lp_unload(device, program);", _SAME_MASKS),
    ("lib/curves/blinding.c", "blind(curve, wanted, wanted->scalars[1], &masks, second);", ""),
    (
        "lib/curves/ecmul.c",
        _CONFIRM,
        "(void)confirmer;"
        " TRY(lp_are_equal(claim, claim + point_bytes, point_bytes) ? LP_OK : LP_FAULT_DETECTED);",
    ),
)

# By design: each command's engine, and its line as a function of a key.
COMMANDS = {
    "default": {name: (int("b163" in name), line) for name, line in LINES.items()},
    "classic": {
        "aes": (0, lambda key: f"aes cbc_encrypt {key} {key[-32:]} {key}"),
        "modexp": (1, lambda key: f"modexp {key}{key[-60:]} {key[-8:]} {'c5' * 64}"),
    },
}
KEY = f"{Random(1).getrandbits(250):064x}"
LOOK_AHEAD = 32


def _coming_instructions(lab, core, table):
    """Return the bank, index and contents of the words that are about to run, up to a jump."""
    sequencer, found = core.engine.sequencer, []
    banks, first = memories(sequencer.program), lab.read(sequencer.counter)
    end = sum(bank.depth for bank in banks)
    for address in (each % end for each in range(first, first + LOOK_AHEAD)):
        bank, index = banks[address >> BANK_BITS], address % (1 << BANK_BITS)
        found.append((bank, index, table.decode(lab.read(bank, index))))
        if found[-1][2].code in (Control.CALL, Control.RETURN):
            break
    return found


def _live_register(lab, core, table, rng):
    """Choose one that a coming instruction reads. Before a jump, the first ones hold the state."""
    live, written = [], set()
    for *_, instruction in _coming_instructions(lab, core, table):
        if opcode := table.opcodes.get(instruction.code):
            read = (getattr(instruction, name) for name in opcode.operation.reads if name in "abc")
            live += (register for register in read if register not in written)
            written.add(instruction.d)
    memory = rng.choices(all_of := memories(core.engine.registers), [7, 1][: len(all_of)])[0]
    return memory, rng.randrange(memory.width), rng.choice(live or [0])


def _datapath(lab, core, table, rng):
    """Choose among all bits of the units, the sequencer and the write-back."""
    stores = [each for unit in core.engine.units.values() for each in memories(unit)]
    signals = flip_flops(core.engine)
    sizes = [*map(len, signals), *(each.width * each.depth for each in stores)]
    (at,) = rng.choices(range(len(sizes)), sizes)
    if at < len(signals):
        return signals[at], rng.randrange(sizes[at]), 0
    store = stores[at - len(signals)]
    return store, rng.randrange(store.width), rng.randrange(store.depth)


def _control(lab, core, table, rng):
    """Choose among their narrow signals, which are too few to be met by their bits."""
    signal = rng.choice([each for each in flip_flops(core.engine) if len(each) < 16])
    return signal, rng.randrange(len(signal)), 0


def _microcode(lab, core, table, rng):
    bank, index, _ = rng.choice(_coming_instructions(lab, core, table))
    return bank, rng.randrange(bank.width), index


_TARGETS = _live_register, _datapath, _control, _microcode


def _moments(lab, line, cycles, count, engine):
    """Run the line, stopping `count` times to yield a bit of each kind of target in turn."""
    rng = Random(count)
    lab.type(f"{line}\n")
    for number, cycle in enumerate(sorted(rng.choices(range(1, cycles), k=count))):
        lab.do("work", cycle)
        yield _TARGETS[number % len(_TARGETS)](lab, *engine, rng)
    lab.idle()


def _with_flips(lab, line, moments):
    for place in moments:
        lab.do("save")
        lab.flip(*place)
        yield lab.reply()
        lab.do("restore")


def _with_stuck_bits(lab, line, moments):
    """A bit sticks before the line is typed, at the value that it lacked at its moment."""
    faults = [
        ((target, bit, index), 1 ^ lab.read(target, index) >> bit & 1)
        for target, bit, index in moments
    ]
    lab.type(f"{line}\n")
    lab.do("save")
    for place, value in faults:
        lab.stick(*place, at=value)
        yield lab.reply()
        lab.mend()
        lab.do("restore")
    lab.idle()


def _outcome(reply, good):
    """An error that blames the input is wrong too."""
    if not reply["ok"]:
        return "caught" if reply["code"] in ("fault_detected", "engine_fault") else "wrong"
    is_same = all(reply.get(key) == good[key] for key in good if not key.endswith("cycles"))
    return "harmless" if is_same else "wrong"


def campaign(runs, *mutations, lasting=False, design="default", **setting):
    """Count by command and outcome. `runs` gives each command's number of faults."""
    counts = Counter()
    with laboratory(*mutations, design=design, **setting) as lab:
        for command, count in runs.items():
            index, line_of = COMMANDS[design][command]
            engine = lab.soc.cores[index], InstructionTable(load_design(design).specs[index])
            good = lab.ask(line := line_of(KEY))
            moments = _moments(lab, line, good["cycles"], count, engine)
            replies = (_with_stuck_bits if lasting else _with_flips)(lab, line, moments)
            counts.update((command, _outcome(reply, good)) for reply in replies)
    return counts


def stuck_microcode(lab, core, line, code, addresses):
    """Stick each bit of those words of a program in turn. Return their places, by outcome."""
    good, banks = lab.ask(line), memories(core.engine.sequencer.program)
    cells = [(bank, index) for bank in banks for index in range(bank.depth)]
    loaded = [lab.read(*cell) for cell in cells]
    # The calls of a program that was moved differ from its image's.
    base = max(range(len(cells)), key=lambda at: sum(map(eq, loaded[at:], code)))
    chosen, found = list(product(addresses, range(banks[0].width))), defaultdict(list)
    places = [(cells[base + at][0], bit, cells[base + at][1]) for at, bit in chosen]
    for reply, place in zip(_with_stuck_bits(lab, line, places), chosen, strict=True):
        found[_outcome(reply, good)].append(place)
    return found


def wrong_results(counts):
    return sum(count for (_, outcome), count in counts.items() if outcome == "wrong")
