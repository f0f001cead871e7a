"""The operations that a search is for, and the subjects that run them on a candidate engine."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple, Self

from litepair.host.algebra.curve import Curve
from litepair.host.algebra.finite_field import BinaryField, PrimeField
from litepair.host.algorithms.formulas import formulas_for
from litepair.host.algorithms.workloads import WORKLOADS
from litepair.host.design import BinaryEngine, Design, PrimeEngine
from litepair.host.errors import InputError
from litepair.host.inputs import respell
from litepair.host.operations.entries import no_such_operation
from litepair.host.search.mix import Mix
from litepair.host.sweep.points import kinds_by_operation
from litepair.host.sweep.subject import NotApplicableError, Subject
from litepair.host.sweep.subjects.on_curve import CurveSubject
from litepair.host.sweep.subjects.on_design import FORMULA_KEYS, Request

Searchable = PrimeEngine | BinaryEngine
MAX_TASKS, MAX_WEIGHT = 8, 1_000_000


class Candidate(NamedTuple):
    """An engine with a formula, by its coordinates and method. None stands for the firmware's."""

    engine: Searchable
    formula: tuple[str, str] | None = None

    @property
    def key(self) -> str:
        return repr((self.netlist, self.formula))

    @property
    def netlist(self) -> str:
        """It is equal for the candidates that share a synthesis."""
        return repr((self.engine.spec, self.engine.engines))


class Task(NamedTuple):
    """An operation, and how many times it runs in the mix."""

    kind: type[CurveSubject]
    operation: str
    curve: Curve
    weight: float


@dataclass(frozen=True)
class Workload:
    """One task or several, all for one engine. `design` has their curves and plug-ins."""

    tasks: Sequence[Task]
    design: Design

    @classmethod
    def of(cls, pairs: Sequence[tuple[str, Curve]], design: Design) -> Self:
        """Each pair is OP or OP:WEIGHT, and a curve. Raises InputError."""
        if len(pairs) > MAX_TASKS:
            raise InputError(f"{len(pairs)} operations are over the limit of {MAX_TASKS}")
        tasks = [_task(*pair, design) for pair in pairs]
        fields = [task.curve.field for task in tasks]
        for task, field in zip(tasks, fields, strict=True):
            if not isinstance(field, PrimeField | BinaryField):
                raise InputError(
                    f"{task.curve.name}: a search covers prime and binary fields;"
                    " `litepair sweep etat` compares the ternary engines"
                )
        if len({x if isinstance(x, BinaryField) else None for x in fields}) > 1:
            raise InputError(
                "no one engine runs all these curves; search for each field's operations apart"
            )
        return cls(tasks, design)

    @property
    def name(self) -> str:
        return "-".join(f"{task.operation}-{task.curve.name}" for task in self.tasks)

    @property
    def curves(self) -> list[Curve]:
        return list(dict.fromkeys(task.curve for task in self.tasks))

    @property
    def other_formulas(self) -> list[tuple[str, str]]:
        """Those beside the firmware's. A mix and a protocol have only that one."""
        (_, operation, curve, _), *others = self.tasks
        formulas = [] if others or operation not in WORKLOADS else formulas_for(operation, curve)
        return [(each.coordinates, each.method) for each in formulas[1:]]

    def parts(self, candidate: Candidate) -> list[CurveSubject]:
        """Return each task on a candidate. Raises NotApplicableError if it cannot run one."""
        formula = dict(zip(FORMULA_KEYS, candidate.formula or (), strict=False))
        return [
            kind.of(
                Request(
                    operation=operation,
                    on=curve,
                    design=self.design,
                    engine=candidate.engine,
                    formula=formula,
                )
            )
            for kind, operation, curve, _ in self.tasks
        ]

    def subject(self, candidate: Candidate) -> Subject:
        """Return what gives a candidate's row."""
        parts, weights = self.parts(candidate), tuple(task.weight for task in self.tasks)
        return parts[0] if weights == (1,) else Mix(parts=tuple(parts), weights=weights)

    def suits(self, engine: Searchable) -> bool:
        """Whether an engine is for the tasks' fields."""
        try:
            return bool(self.parts(Candidate(engine)))
        except NotApplicableError:
            return False


def _task(text: str, curve: Curve, design: Design) -> Task:
    name, has_weight, number = text.partition(":")
    try:
        weight = float(number) if has_weight else 1.0
    except ValueError:
        weight = 0
    if not 0 < weight <= MAX_WEIGHT:
        raise InputError(f"{text}: a weight must be a number above 0, up to {MAX_WEIGHT:,}")
    kinds = {
        operation: kind
        for operation, kind in kinds_by_operation(design.all_curves).items()
        if issubclass(kind, CurveSubject) and kind.first_program(operation, curve)
    }
    if (operation := respell(name, kinds)) not in kinds:
        raise no_such_operation(name, curve, kinds)
    return Task(kinds[operation], operation, curve, weight)
