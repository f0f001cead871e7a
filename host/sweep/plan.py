"""A sweep file, read and checked in full before any work starts."""

from collections.abc import Iterator, Sequence, Sized
from dataclasses import dataclass, field
from math import prod
from pathlib import Path
from typing import Any, cast, get_args

from pydantic import create_model

from litepair.host.algebra.curves import BUILT_IN_CURVES
from litepair.host.design import Engine, load_design
from litepair.host.errors import InputError
from litepair.host.inputs import locate, read_toml, respell, validate
from litepair.host.plugins import load_listed
from litepair.host.power.energy import TARGETS, Coefficients, built_in, load_coefficients
from litepair.host.sweep.kinds import TABLES
from litepair.host.sweep.points import Expansion, Point, at_each_clock
from litepair.host.sweep.results import Skipped
from litepair.host.sweep.spelling import respell_claim, respell_group
from litepair.host.sweep.subject import SubjectTable
from litepair.host.sweep.subjects.on_design import FORMULA_KEYS
from litepair.host.sweep.subjects.software import SOFTWARE, SOFTWARE_CLOCK_MHZ
from litepair.host.sweep.sweep_file import Group, SweepFile, Target

MAX_POINTS = 10_000
_STUDIES_KEYS: dict[str, Any] = {x.key: (list[x], []) for x in TABLES}  # type: ignore[valid-type]
_FILE = create_model("SweepFile", __base__=SweepFile, **_STUDIES_KEYS)


@dataclass(frozen=True, kw_only=True)
class Plan:
    """What a sweep will run, and what it will list as making no sense."""

    name: str
    points: list[Point]
    coefficients: dict[str, Coefficients]  # By target.
    # A plan that no user wrote has no file.
    text: str = ""
    file: SweepFile = field(default_factory=SweepFile)
    skipped: list[Skipped] = field(default_factory=list)


def load_plan(name: str, *, target: str | None = None, coefficients: Sequence[Path] = ()) -> Plan:
    """`target` and `coefficients` override the file's."""
    if target not in (None, *TARGETS):
        raise InputError(f"--target {target}: must be one of {', '.join(TARGETS)}")
    path = locate("sweep", name)
    data = read_toml(path)
    if "engine" in data and "points" not in data:
        raise InputError(
            f"{path}: is a design file, and not a sweep; a sweep names it as `design` in [[points]]"
        )
    file = validate(_FILE, data, path)
    tables = _tables(file, path, cast(Target | None, target))
    load_listed(data, path)

    made: dict[tuple[str, ...], Point | Skipped] = {}
    for origin, table in tables.items():
        for point in _points(table, path.parent, origin):
            keys = _identity(point)
            key = keys["design"], keys["operation"], keys["curve"], keys["target"], keys["scope"]
            if made.setdefault(key, point) != point:
                cure = "give one of the tables a name, or one of the designs another"
                raise InputError(
                    f"{origin}: another point is also called {keys['design']!r};"
                    f" {cure if isinstance(table, Group) else 'list both clocks in one table'}"
                )
    identities = list(map(_identity, made.values()))
    if file.claims and not file.points:
        raise InputError(f"{path}: [[claims]] are for [[points]], and it has none")
    claims = [respell_claim(claim, identities) for claim in file.claims]
    file = file.model_copy(update={"claims": claims, "against": [x.lower() for x in file.against]})
    _check_claims(file, identities, path)
    _check_against(file, identities, path)

    named = [load_coefficients(path.parent / each) for each in file.coefficients]
    given = {each: load_coefficients(each) for each in coefficients}
    by_target = {x.target: x for x in (*map(built_in, TARGETS), *named, *given.values())}
    used = dict.fromkeys(keys["target"] for keys in identities)
    for each, values in given.items():
        if values.target not in used:
            raise InputError(
                f"{each} is for target {values.target}, which this sweep does not have"
            )
    return Plan(
        name=path.stem,
        text=path.read_text(encoding="utf-8-sig"),
        file=file,
        points=[each for each in made.values() if isinstance(each, Point)],
        skipped=[each for each in made.values() if isinstance(each, Skipped)],
        coefficients={each: by_target[each] for each in used},
    )


def _identity(point: Point | Skipped) -> dict[str, Any]:
    return point.identity() if isinstance(point, Point) else dict(point)


def _tables(file: SweepFile, path: Path, target: Target | None) -> dict[str, Group | SubjectTable]:
    """Return them by their places in the file, each with its final clocks and targets."""
    keys = ["points", *_STUDIES_KEYS]
    tables = {
        f"{path}: {key}[{index}]": table.model_copy(
            update={
                "clock_mhz": table.clock_mhz or file.clock_mhz,
                "target": [target] if target else table.target or file.target,
                **({} if "scope" in table.model_fields_set else {"scope": file.scope}),
            }
        )
        for key in keys
        for index, table in enumerate(getattr(file, key), start=1)
    }
    if not tables:
        needed = " or ".join(f"[[{key}]]" for key in keys)
        raise InputError(f"{path}: points is missing; a sweep needs {needed}")
    if (count := sum(map(_size, tables.values()))) > MAX_POINTS:
        raise InputError(f"{path}: {count:,} points are over the limit of {MAX_POINTS:,}")
    return tables


def _size(table: Group | SubjectTable) -> int:
    axes: list[Sized] = [*table.axes(), table.target]
    return prod(map(len, axes)) * max(1, len(table.clock_mhz))


def _points(table: Group | SubjectTable, folder: Path, origin: str) -> Sequence[Point | Skipped]:
    if isinstance(table, SubjectTable):
        clocks = table.clock_mhz or [table.default_clock_mhz]
        return [
            Point(label=label, subject=subject, target=target, clock_mhz=clock)
            for name, subject in table.subjects()
            for label, target, clock in at_each_clock(name, clocks, table.target)
        ]
    points = list(_group_points(table, folder, origin))
    if isinstance(first := points[0], Skipped) and all(isinstance(x, Skipped) for x in points):
        raise InputError(f"{origin}: {first.reason}")
    return points


def _group_points(group: Group, folder: Path, origin: str) -> Iterator[Point | Skipped]:
    names = respell(group.design, [SOFTWARE])
    designs = [None if name == SOFTWARE else load_design(name, folder) for name in names]
    users_curves = [curve for design in designs if design for curve in design.curves]
    # The designs' plug-ins have now added their names.
    group = respell_group(group, [*BUILT_IN_CURVES, *users_curves])
    for design in designs:
        curves = [*(design.all_curves if design else BUILT_IN_CURVES), *users_curves]
        clocks = group.clock_mhz or [design.clock_mhz if design else SOFTWARE_CLOCK_MHZ]
        yield from Expansion(group, curves, origin).points(design, clocks, group.target)


def _check_against(file: SweepFile, identities: Sequence[dict[str, Any]], path: Path) -> None:
    parameters = (key for keys in identities for key in keys["parameters"])
    allowed = dict.fromkeys([*parameters, "clock_mhz"])
    for key in (key for key in file.against if key not in allowed):
        raise InputError(f"{path}: against = {key!r}: must be one of {', '.join(allowed)}")


def _check_claims(file: SweepFile, identities: Sequence[dict[str, Any]], path: Path) -> None:
    kinds = get_args(Engine)
    allowed = dict.fromkeys([*(key for kind in kinds for key in kind.model_fields), *FORMULA_KEYS])
    known = dict.fromkeys(f"{keys['operation']} {keys['curve']}" for keys in identities)
    for index, claim in enumerate(file.claims, start=1):
        if f"{claim.operation} {claim.curve}" not in known:
            raise InputError(
                f"{path}: claims[{index}]: operation and curve must be one of {', '.join(known)}"
            )
        for key in claim.parameters.keys() - allowed:
            raise InputError(
                f"{path}: claims[{index}].parameters.{key}: unknown key;"
                f" allowed: {', '.join(allowed)}"
            )
