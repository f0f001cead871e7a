"""Expands a sweep file's tables into design points."""

import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import product
from typing import Any

from litepair.host.algebra.curve import Curve
from litepair.host.algebra.curves import find_curve
from litepair.host.algebra.finite_field import BinaryField, PrimeField, TernaryField
from litepair.host.algorithms.formulas import Formula, formulas_for
from litepair.host.algorithms.workloads import WORKLOADS
from litepair.host.compiler.compile import supports
from litepair.host.design import Design, Engine
from litepair.host.errors import InputError
from litepair.host.flow.microcode import install
from litepair.host.protocols.commands import COMMANDS
from litepair.host.protocols.samples import PROTOCOLS
from litepair.host.studies.yardsticks import TASK_COMMANDS, find_task, task_names
from litepair.host.studies.yardsticks.task import Task
from litepair.host.sweep.subjects.bare_field import SPELLINGS, BareField, parse_field
from litepair.host.sweep.sweep_file import Group

SOFTWARE = "software"
FIELDMUL = "fieldmul"
OPERATIONS = (*WORKLOADS, *PROTOCOLS, *TASK_COMMANDS, FIELDMUL)
FORMULA_KEYS = ("coordinates", "method")
# The engine keys that reach a bare multiplier.
MULTIPLIER_KEYS = ("field", "multiplier", "digit", "bits", "options")
_FIELD_KINDS = {PrimeField: "prime", BinaryField: "binary", TernaryField: "ternary"}
# What stands in a row's `curve` column.
Subject = Curve | BareField | Task


@dataclass(frozen=True, kw_only=True)
class Point:
    """One engine doing one operation. `label` names the design and what was varied."""

    label: str
    engine: Engine | None  # None for the software baseline.
    operation: str
    curve: Subject
    formula: dict[str, str]  # Its coordinates and method, if the operation has a choice of them.
    target: str
    clock_mhz: float
    skip_reason: str = ""  # Why it cannot be run, if so.

    @property
    def parameters(self) -> dict[str, Any]:
        keys = set(MULTIPLIER_KEYS) if self.operation == FIELDMUL else None
        return (self.engine.model_dump(include=keys) if self.engine else {}) | self.formula


def expand(
    group: Group,
    design: Design | None,
    *,
    curves: Sequence[Curve],
    clocks: Sequence[float],
    targets: Sequence[str],
    origin: str,
) -> Iterator[Point]:
    """Yield the points of one of a group's designs; None is the software baseline."""
    if design is None and group.vary and len(group.design) == 1:
        raise InputError(f"{origin}.vary: the software baseline has nothing to vary")
    for operation, name in product(group.operation, group.curve):
        axes = _axes(group, operation, origin)
        vary = axes if design else {}
        curve = find_task(operation, name) or _curve_or_field(name, curves, group.operation, origin)
        base = _engine_for(design, operation, curve) if design else None
        for values in product(*vary.values()):
            changes = dict(zip(vary, values, strict=True))
            formula = {key: changes[key] for key in FORMULA_KEYS if key in changes}
            others = {key: value for key, value in changes.items() if key not in formula}
            point = Point(
                engine=base.changed(others, f"{origin}.vary", FORMULA_KEYS) if base else None,
                label=_label(group, design, changes),
                operation=operation,
                curve=curve,
                formula=formula,
                target="",
                clock_mhz=0,
            )
            point = _judged(point, design)
            for target, clock in product(targets, clocks if design else [0]):
                suffix = f" clock_mhz={clock:g}" if design and len(clocks) > 1 else ""
                yield replace(point, label=point.label + suffix, target=target, clock_mhz=clock)


def resolve(design: Design, operation: str, curve_name: str, origin: str) -> tuple[Curve, Engine]:
    """Return a named curve, and the design's engine that would run a program on it."""
    if operation not in WORKLOADS:
        raise InputError(
            f"{origin}: operation = {operation!r}: must be one of {', '.join(WORKLOADS)}"
        )
    curve = _named_curve(curve_name, design.all_curves, origin)
    if not formulas_for(operation, curve):
        raise InputError(f"{origin}: {curve.name} has no operation {operation}")
    if not design.engines_for(curve):
        raise InputError(f"{origin}: design {design.name} has no engine for {curve.name}")
    return curve, _engine_for(design, operation, curve)


def firmware_formula(operation: str, curve: Subject) -> dict[str, str]:
    return {key: getattr(x, key) for x in _formulas(operation, curve)[:1] for key in FORMULA_KEYS}


def firmware_parameters(design: Design, operation: str, curve_name: str) -> dict[str, Any]:
    """Return the parameters of the point that a design's firmware runs for `bench`."""
    curve = find_task(operation, curve_name) or _named_curve(
        curve_name, design.all_curves, design.name
    )
    return _engine_for(design, operation, curve).model_dump() | firmware_formula(operation, curve)


def check_formula_names(group: Group, points: Sequence[Point], origin: str) -> None:
    """Refuse a name that no operation of the group has, as against a skip_reason combination."""
    subjects = {(point.operation, point.curve) for point in points}
    formulas = [formula for subject in subjects for formula in _formulas(*subject)]
    for key in FORMULA_KEYS:
        allowed = sorted({getattr(formula, key) for formula in formulas})
        for value in group.vary.get(key, ()):
            if value not in allowed:
                choices = f"must be one of {', '.join(allowed)}" if allowed else "does not apply"
                raise InputError(f"{origin}.vary: {key} = {value!r}: {choices}")


def _axes(group: Group, operation: str, origin: str) -> dict[str, list[Any]]:
    if operation not in OPERATIONS:
        raise InputError(
            f"{origin}: operation = {operation!r}: must be one of {', '.join(OPERATIONS)}"
        )
    if operation in PROTOCOLS or operation in TASK_COMMANDS:  # It has no choice of formula.
        return {key: values for key, values in group.vary.items() if key not in FORMULA_KEYS}
    if operation != FIELDMUL:
        return group.vary
    for key in group.vary:
        if key not in MULTIPLIER_KEYS and set(group.operation) == {FIELDMUL}:
            raise InputError(
                f"{origin}.vary: {key} does not change a bare multiplier;"
                f" allowed: {', '.join(MULTIPLIER_KEYS[1:])}"
            )
    return {key: values for key, values in group.vary.items() if key in MULTIPLIER_KEYS}


def _named_curve(name: str, curves: Sequence[Curve], origin: str, others: str = "") -> Curve:
    if (curve := find_curve(name, curves)) is None:
        names = ", ".join(each.name for each in curves)
        raise InputError(f"{origin}: curve = {name!r}: must be one of {names}{others}")
    return curve


def _curve_or_field(
    name: str, curves: Sequence[Curve], operations: Sequence[str], origin: str
) -> Subject:
    if all(operation in TASK_COMMANDS for operation in operations):
        names = dict.fromkeys(each for operation in operations for each in task_names(operation))
        raise InputError(f"{origin}: curve = {name!r}: must be one of {', '.join(names)}")
    if FIELDMUL not in operations:
        return _named_curve(name, curves, origin)
    try:
        return parse_field(name) or _named_curve(name, curves, origin, f"; or {SPELLINGS}")
    except ValueError as error:
        raise InputError(f"{origin}: curve = {name!r}: {error}") from None


def _formulas(operation: str, curve: Subject) -> list[Formula]:
    return [] if isinstance(curve, BareField | Task) else formulas_for(operation, curve)


def _has(curve: Subject, operation: str) -> bool:
    if isinstance(curve, Task):
        return curve.operation == operation
    if operation in PROTOCOLS and not isinstance(curve, BareField):
        return PROTOCOLS[operation].applies_to(curve)
    return bool(_formulas(operation, curve))


def _first_program(operation: str) -> str:
    if operation in PROTOCOLS:
        return COMMANDS[PROTOCOLS[operation].command].programs[0]
    return WORKLOADS[operation].program


def _engine_for(design: Design, operation: str, curve: Subject) -> Engine:
    """Take the firmware's choice. If there is none, take one that `vary` may make fit."""
    if isinstance(curve, Task):
        return min(
            design.engine, key=lambda x: (not curve.runs_on(x.spec), x.field != curve.engine_field)
        )
    engines = [engine for engine in design.engine if supports(engine.spec, curve.field)]
    if len(engines) > 1 and not isinstance(curve, BareField) and _has(curve, operation):
        return design.slots[install(design, curve, _first_program(operation)).engine]
    kind = _FIELD_KINDS[type(curve.field)]
    return (engines or [x for x in design.engine if x.field == kind] or design.engine)[0]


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


def _fits(engine: Engine, curve: Subject, *, bare: bool) -> bool:
    if isinstance(curve, Task):
        return curve.runs_on(engine.spec)
    return bool(engine.multiplier_for(curve.field)) if bare else supports(engine.spec, curve.field)


def _judged(point: Point, design: Design | None) -> Point:
    """Complete the point's formula, or say why the combination makes no sense."""
    curve, wanted = point.curve, point.formula
    formulas, bare = (
        _formulas(point.operation, curve),
        point.operation == FIELDMUL and not isinstance(curve, Task),
    )
    if not _has(curve, point.operation) and not (bare and design):
        lacking = SOFTWARE if bare else curve.name
        return replace(point, skip_reason=f"{lacking} has no operation {point.operation}")
    if design is None and point.operation in PROTOCOLS:
        return replace(point, skip_reason="the software baseline runs no protocols")
    if design is None and (isinstance(curve, Task) or not isinstance(curve.field, PrimeField)):
        return replace(point, skip_reason="the software baseline is for prime fields only")
    if design and point.engine and not _fits(point.engine, curve, bare=bare):
        return replace(point, skip_reason=f"design {design.name} has no engine for {curve.name}")
    if not formulas:
        return point

    # What is left out is as near to the firmware's choice as the rest allows.
    matches = [x for x in formulas if all(getattr(x, key) == wanted[key] for key in wanted)]
    if not matches:
        others = [x.coordinates for x in formulas if x.method == wanted.get("method")]
        reason = f"{point.operation} on {curve.name} has no formula with " + " and ".join(
            f"{key} {value}" for key, value in wanted.items()
        )
        hint = f"; that method works in {' and '.join(sorted(others))} coordinates" * bool(others)
        return replace(point, skip_reason=reason + hint)
    best = min(
        matches, key=lambda x: [getattr(x, k) != getattr(formulas[0], k) for k in FORMULA_KEYS]
    )
    return replace(point, formula={key: getattr(best, key) for key in FORMULA_KEYS})
