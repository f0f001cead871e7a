"""What the compiler says of a candidate: whether it fits, its cycles, and each unit's work."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any, NamedTuple

from litepair.gateware.engine.datapath import BinaryDatapath
from litepair.gateware.engine.isa import Control, InstructionTable
from litepair.host.algorithms.protected.programs import is_used_with
from litepair.host.compiler.image import EntryPoint, Image
from litepair.host.engines import defences_of
from litepair.host.flow.microcode import compiled, program_for_engine
from litepair.host.netlist.targets import Flow
from litepair.host.operations.catalogue import COMMANDS, SHORTCUTS
from litepair.host.operations.entries import built_in_programs
from litepair.host.sweep.outcomes import Measured, Outcome, guarded
from litepair.host.sweep.subject import Run, Subject
from litepair.host.sweep.subjects.formulas import BareOperation
from litepair.host.sweep.subjects.on_curve import CurveSubject

_ISSUED = ""


class Schedule(NamedTuple):
    """One run of a workload. Where the time varies, these are the most that it can take."""

    cycles: float
    instructions: float
    # By kind of unit: its instructions or, in a binary field, the cycles that they keep it busy.
    work: dict[str, float]
    words: int  # Of all the microcode, as a measure of the compiler's effort.

    @staticmethod
    def of(outcome: Measured) -> "Schedule":
        return Schedule(cycles=outcome.cycles[0], **outcome.own)


@dataclass(frozen=True, kw_only=True)
class Scheduled(Subject):
    """A workload that is compiled, and not run. As a subject it gets the workers and the cache."""

    parts: tuple[CurveSubject, ...]
    weights: tuple[float, ...]
    group: int  # Those with the same number share a worker.
    operation: str = "compile"

    @property
    def curve_name(self) -> str:
        return self.parts[0].curve_name

    @property
    def parameters(self) -> dict[str, Any]:
        return self.parts[0].parameters

    @property
    def netlist(self) -> None:
        return None

    @property
    def batch(self) -> object:
        return self.group

    @property
    def identity(self) -> object:
        return Scheduled, self.parts, self.weights

    @property
    def board_obstacle(self) -> str:
        return "it is only compiled"

    @property
    def vivado_obstacle(self) -> str:
        return self.board_obstacle

    @classmethod
    def tools(cls, flow: Flow) -> dict[str, str]:
        return {}

    @classmethod
    def measure(cls, runs: Sequence[Run[Any]]) -> list[Outcome]:
        return [guarded(_compile, run) for run in runs]


def _compile(run: Run[Scheduled]) -> Measured:
    cycles, work, words = 0.0, dict[str, float](), {}
    for part, weight in zip(run.subject.parts, run.subject.weights, strict=True):
        prepared = part.prepare(run.operand_seeds[:1])
        times = [lane.point.cycles for lane in prepared.lanes]
        cycles += weight * (max(times[: prepared.at_once]) + sum(times[prepared.at_once :]))
        for lane in prepared.lanes:
            words[lane.image.name] = len(lane.image.code)
            for kind, count in _work(lane.image, lane.point).items():
                work[kind] = work.get(kind, 0) + weight * count
        if isinstance(part, BareOperation):
            _require_command(part)
    own = {"instructions": work.pop(_ISSUED), "work": work, "words": sum(words.values())}
    return Measured(cycles=[cycles], verified=True, own=own)


def _require_command(part: BareOperation) -> None:
    """The console's command also blinds and checks, and the best design must hold all of it."""
    curve, engine = part.curve, part.engine
    for name in COMMANDS[part.operation].programs:
        is_needed = name not in SHORTCUTS and is_used_with(name, defences_of(engine))
        if is_needed and name in built_in_programs(curve):
            compiled(curve, program_for_engine(curve, name, engine), engine.spec)


def _work(image: Image, point: EntryPoint) -> Counter[str]:
    table = InstructionTable(image.spec)
    is_binary = isinstance(image.spec.datapath, BinaryDatapath)

    @cache
    def of_routine(address: int) -> Counter[str]:
        counts = Counter[str]()
        for each in map(table.decode, image.code[address:]):
            if each.code == Control.RETURN:
                break
            if each.code in (Control.CALL, Control.CALL_IF):
                counts.update(
                    {x: n * (1 + each.repeats) for x, n in of_routine(each.target).items()}
                )
            elif opcode := table.opcodes.get(each.code):
                busy = len(table.timing(opcode, 0, 0).claims) if is_binary else 1
                counts.update({image.spec.units[opcode.unit].kind: busy, _ISSUED: 1})
        return counts

    addresses = [page.address for page in point.pages] or [point.address]
    return sum(map(of_routine, addresses), Counter())
