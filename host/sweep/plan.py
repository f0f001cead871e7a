"""Sweep files, and the design points that they expand to."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product
from math import prod
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field

from litepair.host.algebra.curve import Curve
from litepair.host.algebra.curves import find_curve
from litepair.host.algorithms import programs_for
from litepair.host.algorithms.workloads import WORKLOADS
from litepair.host.design import Design, Engine, load_design
from litepair.host.errors import InputError
from litepair.host.flow.microcode import install
from litepair.host.inputs import Table, between, locate, read_toml, validate

MAX_POINTS = 1000
Target = Literal["artix7", "ecp5"]
SOFTWARE = "software"


def _listed(value: Any) -> Any:
    return [value] if isinstance(value, str) else value


class _Group(Table):
    design: Annotated[list[str], Field(min_length=1), BeforeValidator(_listed)]
    operation: str
    curve: str
    vary: dict[str, Annotated[list[Any], Field(min_length=1)]] = Field(default_factory=dict)


class Published(Table):
    """Someone else's figure, shown beside the results as text and never as a row."""

    work: str
    operation: str
    cycles: str = ""
    time: str = ""
    hardware: str


class _SweepFile(Table):
    description: str = ""
    target: Target = "artix7"
    clock_mhz: Annotated[float, between(10, 400)] | None = None
    points: Annotated[list[_Group], Field(min_length=1)]
    published: list[Published] = Field(default_factory=list)
    note: str = ""


@dataclass(frozen=True, kw_only=True)
class Point:
    """One engine doing one operation. `label` names the design and what was varied."""

    label: str
    engine: Engine | None  # None for the software baseline.
    operation: str
    curve: Curve
    clock_mhz: float


@dataclass(frozen=True, kw_only=True)
class Plan:
    name: str
    description: str
    target: str
    points: list[Point]
    published: list[Published]
    note: str


def load_plan(name: str) -> Plan:
    path = locate("sweep", name)
    file = validate(_SweepFile, read_toml(path), path)
    count = sum(len(group.design) * prod(map(len, group.vary.values())) for group in file.points)
    if count > MAX_POINTS:
        raise InputError(f"{path}: {count} points are over the limit of {MAX_POINTS}")
    points = [
        point
        for index, group in enumerate(file.points, start=1)
        for design in group.design
        for point in _expand(design, group, file, path.parent, f"{path}: points[{index}]")
    ]
    return Plan(
        name=path.stem,
        description=file.description,
        target=file.target,
        points=points,
        published=file.published,
        note=file.note,
    )


def _expand(
    name: str, group: _Group, file: _SweepFile, folder: Path, origin: str
) -> Iterator[Point]:
    design = load_design("default" if name == SOFTWARE else name, folder)
    curve, engine = resolve(design, group.operation, group.curve, origin)
    if name == SOFTWARE:
        if group.vary and group.design == [SOFTWARE]:
            raise InputError(f"{origin}.vary: the software baseline has nothing to vary")
        yield Point(
            label=SOFTWARE, engine=None, operation=group.operation, curve=curve, clock_mhz=0
        )
        return
    for values in product(*group.vary.values()):
        changes = dict(zip(group.vary, values, strict=True))
        yield Point(
            label=" ".join([design.name, *(f"{key}={value}" for key, value in changes.items())]),
            engine=engine.changed(changes, f"{origin}.vary"),
            operation=group.operation,
            curve=curve,
            clock_mhz=file.clock_mhz or design.clock_mhz,
        )


def resolve(design: Design, operation: str, curve_name: str, origin: str) -> tuple[Curve, Engine]:
    """Return a named curve, and the design's engine that would run an operation on it."""
    if operation not in WORKLOADS:
        raise InputError(
            f"{origin}: operation = {operation!r}: must be one of {', '.join(WORKLOADS)}"
        )
    if (curve := find_curve(curve_name, design.all_curves)) is None:
        names = ", ".join(each.name for each in design.all_curves)
        raise InputError(f"{origin}: curve = {curve_name!r}: must be one of {names}")
    if WORKLOADS[operation].program not in programs_for(curve):
        raise InputError(f"{origin}: {curve.name} has no operation {operation}")
    if not (engines := design.engines_for(curve)):
        raise InputError(f"{origin}: design {design.name} has no engine for {curve.name}")
    if len(engines) > 1:
        return curve, design.engine[install(design, curve, WORKLOADS[operation].program).engine]
    return curve, engines[0]
