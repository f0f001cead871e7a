"""`litepair sweep`."""

from pathlib import Path
from typing import Annotated

import typer

from litepair.host.board.choices import board_firmware, choose_hardware
from litepair.host.cli.options import Bus, Device, FirmwarePort, Milliseconds, Port, Sensor, Timeout
from litepair.host.cli.pools import Jobs, Scheduler, choose_pool
from litepair.host.cli.results import publish
from litepair.host.errors import InputError
from litepair.host.report.files import load_results
from litepair.host.sweep.board.sweep import Bench, BoardSweep, for_board
from litepair.host.sweep.plan import load_plan
from litepair.host.sweep.results import Row
from litepair.host.sweep.runner import Runner
from litepair.host.sweep.sweep_file import MAX_REPEATS

Baseline = Annotated[
    Path | None, typer.Option(metavar="DIR", help="Show the change from these earlier results.")
]


def sweep(
    name: Annotated[str, typer.Argument(metavar="NAME|FILE", help="A built-in or TOML sweep.")],
    out: Annotated[Path | None, typer.Option(metavar="DIR", help="[default: results/NAME]")] = None,
    target: Annotated[
        str | None, typer.Option(help="artix7, ecp5 or asic. [default: the sweep's]")
    ] = None,
    route: Annotated[bool, typer.Option("--route", help="Route each ECP5 core.")] = False,
    coefficients: Annotated[
        list[Path] | None, typer.Option(metavar="FILE", help="Replaces its target's coefficients.")
    ] = None,
    repeats: Annotated[
        int | None,
        typer.Option(min=0, max=MAX_REPEATS, help="Further syntheses of each leading design."),
    ] = None,
    baseline: Baseline = None,
    jobs: Jobs = None,
    scheduler: Scheduler = None,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Only count the points.")] = False,
    board: Annotated[
        str | None, typer.Option(help="Also build, load and measure each design on this board.")
    ] = None,
    port: Port = None,
    device: Device = None,
    firmware: FirmwarePort = None,
    bus: Bus = None,
    sensor: Sensor = None,
    ms: Milliseconds = None,
    timeout: Timeout = None,
) -> None:
    """Compare designs by area, power and energy per operation. Run it again to resume."""
    pool = choose_pool(jobs, scheduler)
    bench, target = None, target and target.lower()
    if board:
        hardware = choose_hardware(
            board, device=device, firmware=board_firmware(firmware, None), bus=bus
        )
        if target not in (None, hardware.chip.target):
            raise InputError(f"--target {target}: {board} is {hardware.chip.target}")
        target = hardware.chip.target
        bench = Bench(
            hardware=hardware, port=port, sensor=sensor, milliseconds=ms, timeout_s=timeout
        )
    elif any((port, device, firmware, bus, sensor, ms, timeout)):
        raise InputError(
            "--port, --device, --firmware, --bus, --sensor, --ms and --timeout need --board"
        )
    plan = load_plan(name, target=target, coefficients=coefficients or ())
    plan = for_board(plan) if bench else plan
    folder = out or Path("results") / (
        f"{plan.name}-{bench.hardware.board.name}" if bench else plan.name
    )
    on_board = BoardSweep(plan, bench, folder) if bench else None
    earlier = load_results(baseline) if baseline else None
    repeats = plan.file.repeats if repeats is None else repeats
    with Runner(plan, route=route, open_pool=pool.open, remote=bool(scheduler)) as runner:
        if dry_run:
            ahead = runner.remaining_work(repeats)
            print(
                f"{ahead.points} points: {ahead.skipped} make no sense, {ahead.cached} are cached"
                f" and {ahead.points - ahead.skipped - ahead.cached} are to run,"
                f" on {ahead.netlists} netlist{'s' * (ahead.netlists != 1)}.",
                f"Repeats of the leading rows add up to {ahead.repeat_netlists} netlists.",
                *[on_board.remaining_work()] if on_board else [],
            )
            return
        folder.mkdir(parents=True, exist_ok=True)
        if on_board:
            on_board.require_board()
        results = runner.run(repeats)
    try:
        for outcome in on_board.run(list(results.rows)) if on_board else ():
            if isinstance(outcome, Row):
                results.rows.append(outcome)
            else:
                results.skipped.append(outcome)
    finally:
        publish(f"LitePair sweep: {plan.name}", plan.name, results, folder, baseline=earlier)
    raise typer.Exit(0 if results.succeeded else 1)
