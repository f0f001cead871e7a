"""`litepair search`."""

from functools import partial
from math import isfinite
from pathlib import Path
from textwrap import fill
from typing import Annotated

import typer

from litepair.host.board.choices import Hardware, choose_hardware
from litepair.host.cli.entry import curve_named
from litepair.host.cli.options import Device
from litepair.host.cli.pools import Jobs, Scheduler, choose_pool
from litepair.host.cli.power_options import CoefficientsFile, PowerTarget, coefficients_for
from litepair.host.cli.results import publish
from litepair.host.design import Design, load_design
from litepair.host.errors import InputError
from litepair.host.flow.soc.firmware import Firmware
from litepair.host.flow.user_folder import make_folder
from litepair.host.inputs import respell
from litepair.host.report.terminal import PARAGRAPH_WIDTH
from litepair.host.search.boards import CLOCKS_MHZ, for_chip, possible_clocks
from litepair.host.search.goal import Goal
from litepair.host.search.workload import Workload
from litepair.host.sweep.ranking import METRICS
from litepair.host.sweep.runner import Runner
from litepair.host.sweep.sweep_file import MAX_REPEATS, SweepFile

MAX_BUDGET = 200


def search(
    operations: Annotated[
        list[str],
        typer.Argument(
            metavar="OP CURVE...",
            help="As `bench` names them. For a mix, give several pairs, each OP as OP:WEIGHT.",
        ),
    ],
    board: Annotated[str | None, typer.Option(help="The design must fit it, with its SoC.")] = None,
    device: Device = None,
    target: PowerTarget = None,
    minimize: Annotated[
        str, typer.Option(metavar="METRIC", help=f"{', '.join(METRICS)}.")
    ] = "energy",
    max_luts: Annotated[int | None, typer.Option(min=1, metavar="N", help="Of the core.")] = None,
    max_dsps: Annotated[int | None, typer.Option(min=0, metavar="N", help="Of the core.")] = None,
    max_time_us: Annotated[float | None, typer.Option(metavar="T")] = None,
    max_power_mw: Annotated[
        float | None, typer.Option(metavar="P", help="Static included.")
    ] = None,
    clock_mhz: Annotated[
        list[float] | None,
        typer.Option(metavar="MHZ", help="A clock to try. [default: up to 80% of each limit]"),
    ] = None,
    budget: Annotated[
        int, typer.Option(min=1, max=MAX_BUDGET, metavar="NETLISTS", help="The most to synthesise.")
    ] = 8,
    repeats: Annotated[
        int, typer.Option(min=0, max=MAX_REPEATS, help="Further syntheses of each leading design.")
    ] = 0,
    seed: Annotated[int, typer.Option(min=0, help="Of the optimiser.")] = 0,
    design: Annotated[
        str, typer.Option(metavar="NAME|FILE", help="Gives curves, plug-ins, defences and a rival.")
    ] = "default",
    coefficients: CoefficientsFile = None,
    out: Annotated[
        Path | None, typer.Option(metavar="DIR", help="[default: results/search-OP-CURVE]")
    ] = None,
    jobs: Jobs = None,
    scheduler: Scheduler = None,
) -> None:
    """Find the best engine, formula and clock for an operation. Run it again to resume."""
    if len(operations) % 2:
        raise InputError(f"{operations[-1]} has no curve; give each OP with its CURVE")
    if (metric := respell(minimize, METRICS)) not in METRICS:
        raise InputError(f"--minimize {minimize}: must be one of {', '.join(METRICS)}")
    for name, limit in (("--max-time-us", max_time_us), ("--max-power-mw", max_power_mw)):
        if limit is not None and not (isfinite(limit) and limit > 0):
            raise InputError(f"{name} {limit:g}: must be a number above 0")
    hardware = _hardware(board, device, target)
    prices = coefficients_for(hardware.chip.target if hardware else target, coefficients)
    if prices.target == "asic" and (max_luts, max_dsps) != (None, None):
        raise InputError("--max-luts and --max-dsps are for an FPGA, and the target is asic")
    pool, loaded = choose_pool(jobs, scheduler), load_design(design)
    curves = [curve_named(loaded, name) for name in operations[1::2]]
    workload = Workload.of(list(zip(operations[::2], curves, strict=True)), loaded)
    goal = Goal(
        metric=metric,
        prices=for_chip(prices, hardware) if hardware else prices,
        hardware=hardware,
        clocks_mhz=_clocks(clock_mhz, hardware, loaded),
        chooses_clock=not clock_mhz,
        max_luts=max_luts,
        max_dsps=max_dsps,
        max_time_us=max_time_us,
        max_power_mw=max_power_mw,
    )
    make_folder(folder := out or Path("results") / f"search-{workload.name}")

    # Optuna takes a second to import, which the other commands should not pay.
    from litepair.host.search import answer
    from litepair.host.search.rounds import Search

    open_runner = partial(Runner, route=False, open_pool=pool.open, remote=bool(scheduler))
    searching = Search(workload, goal, open_runner, seed=seed, jobs=pool.jobs)
    if not (found := searching.run(budget)).tried:
        raise InputError("none of the engines that were tried holds the programs")
    plan = searching.plan([each.point for each in found.tried], SweepFile(repeats=repeats))
    with open_runner(plan) as runner:
        results = runner.run(repeats)
    answer.flag_misses(results.rows, found.tried)
    paragraphs = [*answer.summary(found, results.rows, goal), *answer.on_bare_operations(workload)]
    results.sweeps[0].description = " ".join(paragraphs)
    best = answer.best_of(answer.buildable(found.tried))
    files = answer.design_files(best, workload, goal, design, folder) if best else {}
    beside = {**dict.fromkeys(answer.earlier_files(folder)), **files}
    publish(f"LitePair search: {workload.name}", plan.name, results, folder, beside=beside)
    print(
        "", *(fill(each, PARAGRAPH_WIDTH, break_long_words=False) for each in paragraphs), sep="\n"
    )
    raise typer.Exit(0 if answer.BEST in files and results.succeeded else 1)


def _hardware(board: str | None, device: str | None, target: str | None) -> Hardware | None:
    if not board:
        if device:
            raise InputError("--device needs --board")
        return None
    hardware = choose_hardware(board, device=device, firmware=Firmware())
    if target and respell(target, [hardware.chip.target]) != hardware.chip.target:
        raise InputError(f"--target {target}: {board} is {hardware.chip.target}")
    return hardware


def _clocks(given: list[float] | None, hardware: Hardware | None, design: Design) -> list[float]:
    for clock in (each for each in given or () if not 10 <= each <= 400):
        raise InputError(f"--clock-mhz {clock:g}: must be from 10 to 400")
    if not hardware:
        return given or list(CLOCKS_MHZ)
    possible = possible_clocks(hardware, design, given or CLOCKS_MHZ)
    for clock in (each for each in given or () if each not in possible):
        others = ", ".join(f"{x:g}" for x in possible_clocks(hardware, design, CLOCKS_MHZ))
        raise InputError(f"--clock-mhz {clock:g}: {hardware.board.name} has {others}")
    return possible
