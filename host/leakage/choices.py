"""The choices that a job's selects make by the bits of its operands."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from litepair.gateware.engine.isa import InstructionTable
from litepair.gateware.engine.operations import SELECT, SHIFT
from litepair.host.compiler.image import Image
from litepair.host.compiler.simulator import Executed
from litepair.host.leakage.correlation import bits_of
from litepair.host.operations.recorder import Job


class _Bit(NamedTuple):
    operand: int
    place: int


class _Selected(NamedTuple):
    number: int  # Among the selects between flags.


# Where the top bit of a register comes from. A constant's is a bool.
_Source = _Bit | _Selected | bool


class Choices:
    """Each flag that comes from the operands by shifts and selects alone, and steers a select.

    `selects` lists for each the instructions that it steers, in the order of their first. Where the
    job's flags are in shares, a choice is the exclusive or of a flag and its mask, and has the
    selects of both.
    """

    def __init__(self, image: Image, job: Job, steps: Sequence[Executed]) -> None:
        table, self._width = InstructionTable(image.spec), image.spec.datapath.width
        top = self._width - 1
        sources: dict[int, _Source | None] = {
            **{
                at: bool(x >> top & 1) for at, x in enumerate(image.constants, image.first_constant)
            },
            **{at: _Bit(at, top) for at in range(image.entries[job.entry].inputs)},
        }
        self._selected: list[tuple[_Source, _Source, _Source]] = []
        steered = defaultdict[_Source, list[Executed]](list)
        code, pending = (
            [table.decode(word) for word in image.code],
            dict[int, tuple[int, _Source | None]](),
        )
        for step in steps:
            for due in sorted(
                cycle for cycle in pending if cycle < step.cycle + table.issue_cycles - 1
            ):
                register, source = pending.pop(due)
                sources[register] = source
            if step.write:
                instruction, source = code[step.address], None
                operation = table.opcodes[instruction.code].operation
                a, b, c = map(sources.get, (instruction.a, instruction.b, instruction.c))
                if operation is SHIFT:
                    source = _shifted(a, instruction.c)
                elif operation is SELECT and c is not None:
                    if not isinstance(c, bool):
                        steered[c].append(step)
                    if a is not None and b is not None:
                        source = _Selected(len(self._selected))
                        self._selected.append((a, b, c))
                pending[step.write.cycle] = step.write.register, source
        masks = {flag: _mask_of(flag, job) for flag in steered}
        self._shares = [(x, mask) for x, mask in masks.items() if x not in masks.values()]
        self.are_masked = any(masks.values())
        self.selects = [
            sorted(steered[flag] + steered[mask], key=lambda step: step.cycle)
            for flag, mask in self._shares
        ]

    def shares(self, operands: Sequence[Sequence[int]]) -> NDArray[np.bool_]:
        """Return each choice's share and its mask, if any, for each list of operands."""
        bits = [bits_of(list(each), self._width).T for each in zip(*operands, strict=True)]
        found: list[NDArray[np.bool_]] = []

        def value(source: _Source) -> NDArray[np.bool_]:
            if isinstance(source, bool):
                return np.full(len(operands), source)
            return (
                bits[source.operand][source.place]
                if isinstance(source, _Bit)
                else found[source.number]
            )

        for a, b, c in self._selected:
            found.append(np.where(value(c), value(a), value(b)))
        values = [(value(share), value(mask)) for share, mask in self._shares]
        return np.array(values, bool).reshape(-1, 2, len(operands))


def _mask_of(flag: _Source, job: Job) -> _Source:
    if isinstance(flag, _Bit) and flag.operand in job.flag_masks:
        return _Bit(job.flag_masks[flag.operand], flag.place - 1)
    return False


def _shifted(source: _Source | None, distance: int) -> _Source | None:
    if not distance:
        return source
    if isinstance(source, _Bit) and source.place >= distance:
        return source._replace(place=source.place - distance)
    return None
