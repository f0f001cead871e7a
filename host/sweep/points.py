"""Expands a sweep file's `[[points]]` into design points."""

import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import product
from typing import Any

from litepair.host.algebra.curve import Curve
from litepair.host.algorithms.registry import program_of
from litepair.host.design import Design
from litepair.host.engines import PrimeEngine
from litepair.host.errors import InputError
from litepair.host.operations.entries import require_operands, users_operations
from litepair.host.sweep.kinds import DESIGN_SUBJECTS
from litepair.host.sweep.results import Skipped
from litepair.host.sweep.subject import NotApplicableError, Subject
from litepair.host.sweep.subjects.on_design import FORMULA_KEYS, DesignSubject, Named, Request
from litepair.host.sweep.subjects.software import SOFTWARE, Software, SoftwareOnSoc
from litepair.host.sweep.subjects.whole_soc import WholeSoc
from litepair.host.sweep.sweep_file import Group, Scope, Target

Kind = type[DesignSubject]


@dataclass(frozen=True, kw_only=True)
class Point:
    """A subject at a clock, on a target. `label` names the design and what was varied."""

    label: str
    subject: Subject
    target: Target
    clock_mhz: float

    def identity(self) -> dict[str, Any]:
        """Return the keys by which its row, or its entry among the skipped, is known."""
        return {
            "design": self.label,
            "parameters": self.subject.parameters,
            "operation": self.subject.operation,
            "curve": self.subject.curve_name,
            "target": self.target,
            "scope": self.subject.scope,
        }

    def skipped(self, reason: str) -> Skipped:
        """Return what the results have in the place of its row."""
        return Skipped(**self.identity(), reason=reason)


def kinds_by_operation(curves: Sequence[Curve]) -> dict[str, Kind]:
    """Return every name that a table's `operation` may have, with the kind of its subject."""
    return {name: kind for kind in DESIGN_SUBJECTS for name in kind.operations(curves)}


def firmware_subject(design: Design, operation: str, name: str) -> DesignSubject | None:
    """Return what a design's firmware runs for `bench`, if anything."""
    kind = kinds_by_operation(design.all_curves).get(operation)
    if not kind or not (on := kind.find(operation, name, design.all_curves)):
        return None
    engine = kind.engine_in(design, operation, on)
    try:
        return kind.of(Request(operation=operation, on=on, design=design, engine=engine))
    except NotApplicableError:
        return None


def at_each_clock(
    label: str, clocks: Sequence[float], targets: Sequence[Target]
) -> Iterator[tuple[str, Target, float]]:
    """Yield each target and clock, with a label that names the clock if there are several."""
    for target, clock in product(targets, clocks):
        yield f"{label} clock_mhz={clock:g}" if len(clocks) > 1 else label, target, clock


class Expansion:
    """One table, whose names are checked as it is made."""

    def __init__(self, group: Group, curves: Sequence[Curve], origin: str) -> None:
        self._group, self._curves, self._origin = group, curves, origin
        known = kinds_by_operation(curves)
        for name in (name for name in group.operation if name not in known):
            raise InputError(f"{origin}: operation = {name!r}: must be one of {', '.join(known)}")
        self._kinds = {name: known[name] for name in group.operation}
        self._found = {
            (operation, name): self._find(operation, name)
            for operation, name in product(group.operation, group.curve)
        }
        self._names = {name: self._spelling(name) for name in group.curve}
        self._check_axes()
        self._operands = self._checked_operands()

    def points(
        self, design: Design | None, clocks: Sequence[float], targets: Sequence[Target]
    ) -> Iterator[Point | Skipped]:
        """Yield those of one of its designs, where None stands for software."""
        group = self._group
        if design is None and group.vary and len(group.design) == 1:
            raise InputError(f"{self._origin}.vary: software has nothing to vary")
        for (operation, name), scope in product(self._found, group.scope):
            has_clock = design or scope == "soc"
            for changes, subject in self._subjects(design, operation, name, scope):
                label = _label(group, design, changes)
                for full, target, clock in at_each_clock(
                    label, clocks if has_clock else [0], targets
                ):
                    if isinstance(subject, Skipped):
                        yield subject.model_copy(update={"design": full, "target": target})
                        continue
                    point = Point(label=full, subject=subject, target=target, clock_mhz=clock)
                    is_chip = (scope, target) == ("soc", "asic")
                    yield point.skipped("a whole SoC is only for an FPGA") if is_chip else point

    def _subjects(
        self, design: Design | None, operation: str, name: str, scope: Scope
    ) -> Iterator[tuple[dict[str, Any], Subject | Skipped]]:
        kind, on = self._kinds[operation], self._found[operation, name]
        vary = {key: x for key, x in self._group.vary.items() if design and kind.varies(key)}
        base = kind.engine_in(design, operation, on) if design and on else None
        base = base.suited_to(vary) if isinstance(base, PrimeEngine) else base
        for values in product(*vary.values()):
            changes = dict(zip(vary, values, strict=True))
            formula = {key: changes[key] for key in FORMULA_KEYS if key in changes}
            others = {key: value for key, value in changes.items() if key not in formula}
            engine = base and base.changed(others, f"{self._origin}.vary", FORMULA_KEYS)
            subject: Subject | Skipped
            try:
                if on is None:
                    raise NotApplicableError(f"{self._names[name]} has no operation {operation}")
                if design and engine:
                    request = Request(operation=operation, on=on, design=design, engine=engine)
                    subject = kind.of(replace(request, formula=formula, operands=self._operands))
                    subject = WholeSoc.of(subject) if scope == "soc" else subject
                else:
                    software = SoftwareOnSoc if scope == "soc" else Software
                    subject = software.of(operation, on, self._operands)
            except NotApplicableError as reason:
                subject = Skipped(
                    design="",
                    parameters=(engine.parameters if engine else {}) | formula,
                    operation=operation,
                    curve=self._names[name],
                    scope=scope,
                    reason=str(reason),
                )
            yield changes, subject

    def _find(self, operation: str, name: str) -> Named | None:
        try:
            return self._kinds[operation].find(operation, name, self._curves)
        except ValueError as error:
            raise InputError(f"{self._origin}: curve = {name!r}: {error}") from None

    def _spelling(self, name: str) -> str:
        """A name need suit only one of the table's operations. For the others it is skipped."""
        for on in filter(None, (self._found[operation, name] for operation in self._kinds)):
            return on.name
        choices = (x for op, kind in self._kinds.items() for x in kind.choices(op, self._curves))
        names = ", ".join(dict.fromkeys(choices))
        raise InputError(f"{self._origin}: curve = {name!r}: must be one of {names}")

    def _checked_operands(self) -> tuple[int, ...] | None:
        if (words := self._group.operands) is None:
            return None
        origin = f"{self._origin}.operands"
        for (operation, _), on in self._found.items():
            name, dot, entry = operation.rpartition(".")
            if not dot:
                raise InputError(f"{origin}: only a PROGRAM.ENTRY takes them, and not {operation}")
            if isinstance(on, Curve) and operation in users_operations(on):
                require_operands(program_of(on, name), entry, words, origin)
        return tuple(words)

    def _check_axes(self) -> None:
        """Refuse what no operation of the table has, as against a combination that lacks it."""
        origin = f"{self._origin}.vary"
        for key, values in self._group.vary.items():
            if key not in FORMULA_KEYS:
                if not any(kind.varies(key) for kind in self._kinds.values()):
                    raise InputError(f"{origin}: {key} does not change {' or '.join(self._kinds)}")
                continue
            allowed = {
                each
                for (operation, _), on in self._found.items()
                for each in (self._kinds[operation].formula_names(operation, on, key) if on else ())
            }
            for value in (x for x in values if not isinstance(x, str) or x not in allowed):
                choices = f"must be one of {', '.join(sorted(allowed))}"
                raise InputError(
                    f"{origin}: {key} = {value!r}: {choices if allowed else 'does not apply'}"
                )


def _label(group: Group, design: Design | None, changes: Mapping[str, Any]) -> str:
    if design is None:
        return SOFTWARE
    words = [group.name] if group.name else []
    words += [design.name] if not group.name or len(group.design) > 1 else []
    for key, value in changes.items():
        if not group.name or len(group.vary[key]) > 1:
            words.append(
                f"{key}={value if isinstance(value, str) else json.dumps(value, default=str)}"
            )
    return " ".join(words)
