"""A compiled program's profile, as a table and as a picture of its schedule."""

from collections import Counter
from collections.abc import Sequence
from html import escape

from litepair.gateware.engine.spec import EngineSpec
from litepair.host.compiler.profile import BlockProfile, Reason, RoutineProfile
from litepair.host.report.terminal import print_table
from litepair.host.report.units import kind_in_words

# Blocks with a smaller share of the cycles are left out of the picture.
PICTURED_SHARE = 0.01
_COLOURS = {
    Reason.ISSUING: "#1f5fa8",
    Reason.UNIT: "#bcd3ec",
    Reason.OPERANDS: "#e8a33d",
    Reason.PORT: "#8e5bb5",
    Reason.REGISTERS: "#c8453c",
    Reason.DRAIN: "#9aa0a8",
}
_WIDTH, _MARGIN, _LANE = 1000, 190, 12


def unit_names(spec: EngineSpec) -> list[str]:
    """Return a label for each of an engine's units: its kind, and its place among them all."""
    return [f"{kind_in_words(unit.kind)} {index}" for index, unit in enumerate(spec.units)]


def print_profile(routines: Sequence[RoutineProfile], spec: EngineSpec) -> None:
    """Print each routine's cycles, how busy it keeps each unit, and what its issue slot does."""
    headings = ["routine", "blocks", "runs", "ops", "cycles each", "share", "peak registers"]
    everything = [block for routine in routines for block in routine.blocks]
    total = sum(routine.total_cycles for routine in routines)
    rows = [
        [
            routine.name,
            f"{len(routine.blocks)}",
            f"{routine.runs:,}",
            f"{sum(len(block.slots) for block in routine.blocks):,}",
            f"{sum(block.cycles for block in routine.blocks):,}",
            *_shares(routine.blocks, spec, total),
        ]
        for routine in routines
    ]
    rows.append(["all", "", "", "", f"{total:,}", *_shares(everything, spec, total)])
    print_table([*headings, *unit_names(spec), *Reason], rows, text_columns={0})


def _shares(blocks: Sequence[BlockProfile], spec: EngineSpec, total: int) -> list[str]:
    cycles = sum(block.runs * block.cycles for block in blocks)
    tally: Counter[int | Reason] = Counter()
    for block in blocks:
        for counts in (block.unit_cycles(), Counter(block.timeline)):
            tally.update({key: block.runs * count for key, count in counts.items()})
    return [
        f"{cycles / total:.1%}",
        f"{max(block.registers for block in blocks)}",
        *(f"{tally[key] / cycles:.0%}" for key in (*range(len(spec.units)), *Reason)),
    ]


def to_svg(routines: Sequence[RoutineProfile], spec: EngineSpec, title: str) -> str:
    """Draw each busy block: what the issue slot does, and each operation from issue to result."""
    blocks = [block for routine in routines for block in routine.blocks]
    total = sum(routine.total_cycles for routine in routines)
    shapes = [_text(10, 20, title, weight="bold")]
    for index, (reason, colour) in enumerate(_COLOURS.items()):
        shapes += [_box(10 + 110 * index, 31, 10, colour), _text(24 + 110 * index, 40, reason)]
    top = 50
    for block in blocks:
        if (share := block.runs * block.cycles / total) >= PICTURED_SHARE:
            heading = f"{block.routine}: {block.cycles:,} cycles x {block.runs}, {share:.0%} of all"
            shapes.append(_text(10, top + 20, heading, weight="bold"))
            top = _draw_block(shapes, block, spec, top + 28)
    size = f'width="{_MARGIN + _WIDTH + 10}" height="{top + 10}"'
    style = 'font-family="sans-serif" font-size="11" style="background:#fff"'
    return "\n".join(
        [f'<svg xmlns="http://www.w3.org/2000/svg" {size} {style}>', *shapes, "</svg>"]
    )


def _draw_block(shapes: list[str], block: BlockProfile, spec: EngineSpec, top: int) -> int:
    scale = _WIDTH / block.cycles
    shapes.append(_text(10, top + 9, "issue slot"))
    start = 0
    for cycle, reason in enumerate([*block.timeline, None]):
        if reason != block.timeline[start]:
            colour = _COLOURS[block.timeline[start]]
            shapes.append(_box(_MARGIN + start * scale, top, (cycle - start) * scale, colour))
            start = cycle
    top += _LANE + 4

    for unit, name in enumerate(unit_names(spec)):
        shapes.append(_text(10, top + 9, name))
        free_from = [0]  # By lane; operations that overlap in a pipeline get a lane each.
        for _, slot in sorted(block.slots, key=lambda item: item[1].cycle):
            if slot.route.opcode.unit == unit:
                length = max(1, slot.route.claims.bit_length())
                if min(free_from) > slot.cycle:
                    free_from.append(0)
                lane = next(i for i, cycle in enumerate(free_from) if cycle <= slot.cycle)
                free_from[lane] = slot.cycle + length
                left = _MARGIN + slot.cycle * scale
                shapes.append(_box(left, top + lane * _LANE, length * scale, "#3c8c64"))
        top += len(free_from) * _LANE + 4
    return top


def _box(left: float, top: int, width: float, colour: str) -> str:
    return f'<rect x="{left:.2f}" y="{top}" width="{width:.2f}" height="10" fill="{colour}"/>'


def _text(left: int, baseline: int, text: str, weight: str = "normal") -> str:
    return f'<text x="{left}" y="{baseline}" font-weight="{weight}">{escape(text)}</text>'
