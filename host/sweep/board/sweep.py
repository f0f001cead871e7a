"""Builds, loads and measures each design of a sweep in turn."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from pydantic import ValidationError

from litepair.host.board.build import generate, make_bitstream
from litepair.host.board.choices import Hardware
from litepair.host.board.load import find_board, load
from litepair.host.design import Design, Trial
from litepair.host.errors import BuildError, CommandError, InputError
from litepair.host.flow.cache import digest
from litepair.host.flow.codegen.design_sources import build_id
from litepair.host.flow.progress import note
from litepair.host.flow.sources import source_digest
from litepair.host.link.console import serial_console
from litepair.host.link.ports import AUTO
from litepair.host.plugins.watch import LATE_READS
from litepair.host.sweep.board.rows import choose_sensor, measure_row
from litepair.host.sweep.board.work import Work
from litepair.host.sweep.counterparts import estimate_of
from litepair.host.sweep.outcomes import NotRun
from litepair.host.sweep.plan import Plan
from litepair.host.sweep.points import Point
from litepair.host.sweep.results import Row, Skipped
from litepair.host.sweep.rows import to_skipped
from litepair.host.sweep.subjects.on_core import CoreSubject
from litepair.host.sweep.subjects.own_firmware import bench_line, design_of, holding_only
from litepair.host.sweep.subjects.whole_soc import WholeSoc

BUILDS, MEASUREMENTS = "builds", "measurements"


@dataclass(frozen=True, kw_only=True)
class Bench:
    """The board, and how it is measured."""

    hardware: Hardware
    port: str | None
    sensor: str | None
    milliseconds: int | None
    timeout_s: float | None


def for_board(plan: Plan) -> Plan:
    """Move the points that no firmware can run to the skipped ones."""
    points = [point for point in plan.points if not point.subject.board_obstacle]
    skipped = [x.skipped(why) for x in plan.points if (why := x.subject.board_obstacle)]
    if not points:
        raise InputError(f"no point of {plan.name} can run on a board: {skipped[0].reason}")
    return replace(plan, points=points, skipped=plan.skipped + skipped)


class BoardSweep:
    """Measures a sweep's points on a board. Each is saved in `folder`, and measured only once."""

    def __init__(self, plan: Plan, bench: Bench, folder: Path) -> None:
        self._bench, self._folder = bench, folder
        self._seeds = plan.file.operand_seeds
        self._designs: dict[str, tuple[Design, list[Point]]] = {}
        # A board has one scope of its own, so a point is measured once for both estimates.
        for point in {(x.label, repr(_on_core(x))): x for x in plan.points}.values():
            design = design_of(_on_core(point), point.clock_mhz)
            self._designs.setdefault(design.name, (design, []))[1].append(point)

    def remaining_work(self) -> str:
        """Return a sentence that counts the points left to measure, and their bitstreams."""
        left = [self._unmeasured(*each) for each in self._designs.values()]
        return f"{sum(map(len, left))} are to be measured, on {sum(map(bool, left))} bitstreams."

    def require_board(self) -> None:
        """Fail before the estimates are made, unless the sweep is being resumed."""
        if not (self._folder / MEASUREMENTS).exists():
            find_board(self._bench.hardware, self._folder)

    def run(self, estimates: list[Row]) -> Iterator[Row | Skipped]:
        """Yield what was saved first, so that a lost board leaves every finished row."""
        for design, points in self._designs.values():
            saved = filter(None, (self._saved(design, point) for point in points))
            yield from (_with_estimate(row, estimates) for row in saved)
        # The other points are skipped already: their engine is too small, or gave a wrong answer.
        working = {(row.design, row.operation, row.curve) for row in estimates if row.verified}
        for number, (design, points) in enumerate(self._designs.values(), start=1):
            runnable = [
                x for x in points if (x.label, x.subject.operation, x.subject.curve_name) in working
            ]
            if waiting := self._unmeasured(design, runnable):
                note(f"[{number}/{len(self._designs)}] {waiting[0].label}, as {design.name}")
                for outcome in self._measure(design, waiting, self._folder / BUILDS / design.name):
                    yield (
                        _with_estimate(outcome, estimates) if isinstance(outcome, Row) else outcome
                    )

    def _measure(
        self, design: Design, points: list[Point], output: Path
    ) -> Iterator[Row | Skipped]:
        bench = self._bench
        tried = holding_only(design, list(map(_on_core, points)), self._seeds)
        try:
            build = generate(bench.hardware, tried, bench.hardware.options(design), output)
            note(make_bitstream(build))
        except (BuildError, InputError) as error:
            yield from (to_skipped(x, NotRun(reason=str(error), failed=True)) for x in points)
            return
        load(build, port=bench.port or AUTO)
        with serial_console(bench.port or AUTO, timeout_s=bench.timeout_s) as board:
            sensor = choose_sensor(board, bench.sensor)
            for point in points:
                operation, curve = point.subject.operation, point.subject.curve_name
                line = bench_line(_on_core(point), self._seeds)
                work = Work(line=line, operation=operation, curve=curve, is_checked=True)
                try:
                    row = measure_row(
                        board, work, sensor=sensor, design=None, milliseconds=bench.milliseconds
                    ).model_copy(
                        update={"design": point.label, "parameters": point.subject.parameters}
                    )
                except CommandError as error:
                    failed = not str(error).startswith("unsupported")
                    yield to_skipped(point, NotRun(reason=str(error), failed=failed))
                    continue
                path = self._path(design, point)
                path.parent.mkdir(exist_ok=True)
                path.write_text(row.model_dump_json())
                yield row

    def _trial(self, point: Point) -> Trial | None:
        return _on_core(point).trial(self._seeds)

    def _path(self, design: Design, point: Point) -> Path:
        bench, hardware = self._bench, self._bench.hardware
        setup = hardware.board.name, hardware.chip_name, hardware.firmware, hardware.options(design)
        work = point.label, point.subject.operation, point.subject.curve_name, self._trial(point)
        # The estimates come first, so what plug-ins read for these points is known by now.
        sources = build_id(design), source_digest(__name__), sorted(LATE_READS)
        key = digest(sources, setup, work, bench.sensor, bench.milliseconds)
        return self._folder / MEASUREMENTS / f"{key}.json"

    def _saved(self, design: Design, point: Point) -> Row | None:
        try:
            return Row.model_validate_json(self._path(design, point).read_bytes())
        except (FileNotFoundError, ValidationError):
            return None

    def _unmeasured(self, design: Design, points: list[Point]) -> list[Point]:
        return [point for point in points if not self._saved(design, point)]


def _on_core(point: Point) -> CoreSubject:
    subject = point.subject.core if isinstance(point.subject, WholeSoc) else point.subject
    assert isinstance(subject, CoreSubject)
    return subject


def _with_estimate(row: Row, estimates: list[Row]) -> Row:
    if not (estimate := estimate_of(row, estimates)):
        return row
    shared = {
        key: getattr(estimate, key)
        for key in ("luts", "ffs", "dsps", "brams", "spread", "payload_bits")
    }
    at_product = (estimate.luts or 0) * (row.time_us or 0) / 1e6
    return row.model_copy(update={**shared, "at_product": at_product})
