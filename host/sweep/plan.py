"""Sweep files, and the design points that they expand to."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product
from math import prod
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, Field

from litepair.host.algebra.curve import Curve
from litepair.host.algebra.curves import CURVES, find_curve
from litepair.host.algorithms import programs_for
from litepair.host.algorithms.workloads import WORKLOADS
from litepair.host.design import Design, Engine, load_design
from litepair.host.errors import InputError
from litepair.host.inputs import Table, between, locate, read_toml, validate

MAX_POINTS = 1000
Target = Literal["artix7"]


def _known_operation(name: str) -> str:
    if name not in WORKLOADS:
        raise ValueError(f"must be one of {', '.join(WORKLOADS)}")
    return name


def _known_curve(name: str) -> str:
    if (curve := find_curve(name)) is None:
        raise ValueError(f"must be one of {', '.join(CURVES)}")
    return curve.name


class _Group(Table):
    design: str
    operation: Annotated[str, AfterValidator(_known_operation)]
    curve: Annotated[str, AfterValidator(_known_curve)]
    vary: dict[str, Annotated[list[Any], Field(min_length=1)]] = Field(default_factory=dict)


class _SweepFile(Table):
    description: str = ""
    target: Target = "artix7"
    clock_mhz: Annotated[float, between(10, 400)] | None = None
    points: Annotated[list[_Group], Field(min_length=1)]


@dataclass(frozen=True, kw_only=True)
class Point:
    """One engine doing one operation. `label` names the design and what was varied."""

    label: str
    engine: Engine
    operation: str
    curve: Curve
    clock_mhz: float


@dataclass(frozen=True, kw_only=True)
class Plan:
    name: str
    description: str
    target: str
    points: list[Point]


def load_plan(name: str) -> Plan:
    path = locate("sweep", name)
    file = validate(_SweepFile, read_toml(path), path)
    count = sum(prod(map(len, group.vary.values())) for group in file.points)
    if count > MAX_POINTS:
        raise InputError(f"{path}: {count} points are over the limit of {MAX_POINTS}")
    points = [
        point
        for index, group in enumerate(file.points, start=1)
        for point in _expand(group, file, path.parent, f"{path}: points[{index}]")
    ]
    return Plan(name=path.stem, description=file.description, target=file.target, points=points)


def _expand(group: _Group, file: _SweepFile, folder: Path, origin: str) -> Iterator[Point]:
    design, curve = load_design(group.design, folder), CURVES[group.curve]
    if WORKLOADS[group.operation].program not in programs_for(curve):
        raise InputError(f"{origin}: {curve.name} has no operation {group.operation}")
    engine = _engine_for(design, curve, origin)
    for values in product(*group.vary.values()):
        changes = dict(zip(group.vary, values, strict=True))
        yield Point(
            label=" ".join([design.name, *(f"{key}={value}" for key, value in changes.items())]),
            engine=engine.changed(changes, f"{origin}.vary"),
            operation=group.operation,
            curve=curve,
            clock_mhz=file.clock_mhz or design.clock_mhz,
        )


def _engine_for(design: Design, curve: Curve, origin: str) -> Engine:
    if not (engines := design.engines_for(curve)):
        raise InputError(f"{origin}: design {design.name} has no engine for {curve.name}")
    return engines[0]
