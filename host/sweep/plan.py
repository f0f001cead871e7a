"""A sweep file, read and checked in full before any work starts."""

from collections.abc import Sequence, Sized
from dataclasses import dataclass
from math import prod
from pathlib import Path
from typing import get_args

from litepair.host.algebra.curves import BUILT_IN_CURVES
from litepair.host.design import Engine, load_design
from litepair.host.errors import InputError
from litepair.host.inputs import locate, read_toml, respell, validate
from litepair.host.plugins import load_listed
from litepair.host.power.energy import TARGETS, Coefficients, built_in, load_coefficients
from litepair.host.studies.array.points import ArrayPoint, expand_arrays
from litepair.host.sweep.points import FORMULA_KEYS, SOFTWARE, Point, check_formula_names, expand
from litepair.host.sweep.spelling import respell_claim, respell_group
from litepair.host.sweep.sweep_file import ArrayGroup, Group, SweepFile

MAX_POINTS = 10_000


@dataclass(frozen=True, kw_only=True)
class Plan:
    name: str
    text: str
    file: SweepFile
    points: list[Point]
    arrays: list[ArrayPoint]
    coefficients: dict[str, Coefficients]  # By target.


def load_plan(name: str, *, target: str | None = None, coefficients: Sequence[Path] = ()) -> Plan:
    """`target` and `coefficients` override the file's."""
    if target not in (None, *TARGETS):
        raise InputError(f"--target {target}: must be one of {', '.join(TARGETS)}")
    path = locate("sweep", name)
    table = read_toml(path)
    file = validate(SweepFile, table, path)
    groups: list[Group | ArrayGroup] = [*file.points, *file.arrays]
    count = sum(_size(group, file, one_target=bool(target)) for group in groups)
    if count > MAX_POINTS:
        raise InputError(f"{path}: {count:,} points are over the limit of {MAX_POINTS:,}")
    load_listed(table, path)

    points: dict[tuple[object, ...], Point] = {}
    for index, group in enumerate(file.points, start=1):
        origin = f"{path}: points[{index}]"
        targets = [target] if target else group.target or file.target
        for point in _group_points(group, file, targets, path.parent, origin):
            key = point.label, point.operation, point.curve.name, point.target
            if points.setdefault(key, point) != point:
                raise InputError(
                    f"{origin}: another point is also called {point.label!r};"
                    " give one of the tables a name, or one of the designs another"
                )
    arrays = _array_points(file, target, path)
    if (file.against or file.claims) and not points:
        raise InputError(f"{path}: against and [[claims]] are for [[points]], and it has none")
    claims = [respell_claim(claim, list(points.values())) for claim in file.claims]
    file = file.model_copy(update={"claims": claims, "against": [x.lower() for x in file.against]})
    _check_claims(file, list(points.values()), path)
    _check_against(file, list(points.values()), path)

    named = [load_coefficients(path.parent / each) for each in file.coefficients]
    given = {each: load_coefficients(each) for each in coefficients}
    by_target = {x.target: x for x in (*map(built_in, TARGETS), *named, *given.values())}
    used = dict.fromkeys([*(x.target for x in points.values()), *(x.target for x in arrays)])
    for each, values in given.items():
        if values.target not in used:
            raise InputError(
                f"{each} is for target {values.target}, which this sweep does not have"
            )
    return Plan(
        name=path.stem,
        text=path.read_text(encoding="utf-8-sig"),
        file=file,
        points=list(points.values()),
        arrays=arrays,
        coefficients={each: by_target[each] for each in used},
    )


def _array_points(file: SweepFile, target: str | None, path: Path) -> list[ArrayPoint]:
    points: dict[tuple[str, str], ArrayPoint] = {}
    for index, group in enumerate(file.arrays, start=1):
        targets = [target] if target else group.target or file.target
        for point in expand_arrays(group, group.clock_mhz or file.clock_mhz, targets):
            if points.setdefault((point.label, point.target), point) != point:
                raise InputError(
                    f"{path}: arrays[{index}]: another point is also called {point.label!r};"
                    " list both clocks in one table"
                )
    return list(points.values())


def _size(group: Group | ArrayGroup, file: SweepFile, *, one_target: bool) -> int:
    axes: list[Sized] = (
        [group.design, group.operation, group.curve, *group.vary.values()]
        if isinstance(group, Group)
        else [group.mapping, group.key_expansion, group.copies]
    )
    clocks, targets = group.clock_mhz or file.clock_mhz, group.target or file.target
    return prod(map(len, axes)) * max(1, len(clocks)) * (1 if one_target else len(targets))


def _group_points(
    group: Group, file: SweepFile, targets: Sequence[str], folder: Path, origin: str
) -> list[Point]:
    names = respell(group.design, [SOFTWARE])
    designs = [None if name == SOFTWARE else load_design(name, folder) for name in names]
    group = respell_group(group)  # The designs' plug-ins have now added their names.
    own_curves = [curve for design in designs if design for curve in design.curves]
    points = [
        point
        for design in designs
        for point in expand(
            group,
            design,
            curves=[*BUILT_IN_CURVES, *(design.curves if design else ()), *own_curves],
            clocks=group.clock_mhz or file.clock_mhz or [design.clock_mhz if design else 0],
            targets=targets,
            origin=origin,
        )
    ]
    check_formula_names(group, points, origin)
    if all(point.skip_reason for point in points):
        raise InputError(f"{origin}: {points[0].skip_reason}")
    return points


def _check_against(file: SweepFile, points: Sequence[Point], path: Path) -> None:
    counts = (key for x in points for key, value in x.parameters.items() if type(value) is int)
    allowed = dict.fromkeys(counts)
    for key in (key for key in file.against if key not in allowed):
        raise InputError(f"{path}: against = {key!r}: must be one of {', '.join(allowed)}")


def _check_claims(file: SweepFile, points: Sequence[Point], path: Path) -> None:
    kinds = get_args(Engine)
    allowed = dict.fromkeys([*(key for kind in kinds for key in kind.model_fields), *FORMULA_KEYS])
    for index, claim in enumerate(file.claims, start=1):
        if not any((x.operation, x.curve.name) == (claim.operation, claim.curve) for x in points):
            known = ", ".join(dict.fromkeys(f"{x.operation} {x.curve.name}" for x in points))
            raise InputError(f"{path}: claims[{index}]: operation and curve must be one of {known}")
        for key in claim.parameters.keys() - allowed:
            raise InputError(
                f"{path}: claims[{index}].parameters.{key}: unknown key;"
                f" allowed: {', '.join(allowed)}"
            )
