"""`litepair leakage`."""

from math import ceil, isfinite
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

import numpy as np
import typer
from numpy.typing import NDArray

from litepair.host.algebra.curves import spelling_key
from litepair.host.algorithms.protected.defences import NO_DEFENCES
from litepair.host.cli.entry import CurveArgument, choose_entry, curve_named, no_engine
from litepair.host.cli.pools import choose_pool
from litepair.host.cli.power_options import (
    CoefficientsFile,
    PowerTarget,
    coefficients_for,
    cycle_range,
)
from litepair.host.design import Design, load_design
from litepair.host.errors import InputError
from litepair.host.flow.progress import countdown, note, step
from litepair.host.flow.user_folder import make_folder, set_aside, write_files
from litepair.host.leakage import numpy_files
from litepair.host.leakage.batches import SETS, Batch, batches
from litepair.host.leakage.experiments import Experiment, of_command, of_entry, of_task
from litepair.host.operations.catalogue import COMMANDS, OPERATIONS, TASKS, find_task
from litepair.host.operations.entries import find_workload, users_operations
from litepair.host.power.traces import MOST_CYCLES, power_meter

RESULTS, PAGE = "leakage.json", "report.html"
LEAST_TRACES, MOST_TRACES = 64, 10_000_000
_GROUPS = 2 * SETS
_LINES_SHOWN = 5
_WITH_SECRETS = {x.name: x for x in OPERATIONS if x.takes_secret and (x.secret_work or x.sample)}


def leakage(
    operation: Annotated[
        str, typer.Argument(metavar="OP", help="As `bench` names it, such as ecdsa_sign.")
    ],
    curve_name: CurveArgument,
    design: Annotated[str, typer.Option(metavar="NAME|FILE")] = "default",
    traces: Annotated[
        int, typer.Option(min=LEAST_TRACES, max=MOST_TRACES, help="In both sets together.")
    ] = 512,
    unprotected: Annotated[
        bool, typer.Option("--unprotected", help="Switch off the design's defences.")
    ] = False,
    out: Annotated[Path, typer.Option(metavar="DIR")] = Path("results/leakage"),
    noise: Annotated[
        float,
        typer.Option(min=0, metavar="MW", help="The deviation of noise to add to each cycle."),
    ] = 0,
    cycles: Annotated[
        str | None, typer.Option(metavar="FIRST:LAST", help="Test only these cycles of a trace.")
    ] = None,
    save_traces: Annotated[
        bool, typer.Option("--save-traces", help="Also write the traces, as NumPy files.")
    ] = False,
    seed: Annotated[int, typer.Option(min=0, help="Of the secrets, the masks and the noise.")] = 0,
    target: PowerTarget = None,
    coefficients: CoefficientsFile = None,
    jobs: Annotated[
        int | None,
        typer.Option(
            "--jobs", "-j", min=1, help="Simulations at once. [default: the cores, up to 4]"
        ),
    ] = None,
) -> None:
    """Test whether an operation's estimated power shows its secret, and attack it."""
    # SciPy takes a second to import, which the other commands should not pay.
    from litepair.host.leakage.assessment import assess
    from litepair.host.report import leakage as report

    if not isfinite(noise):
        raise InputError(f"--noise {noise}: must be a number of mW")
    loaded, prices = load_design(design), coefficients_for(target, coefficients)
    window, group_size = cycle_range(cycles), ceil(traces / _GROUPS)
    name, subject, experiment = _choose(loaded, operation, curve_name, unprotected=unprotected)
    length = sum(
        experiment.images[x.program].entries[x.entry].cycles for x in experiment.draw(0, 0)
    )
    if length > MOST_CYCLES:
        raise InputError(f"a trace of {length:,} cycles is over the limit of {MOST_CYCLES:,}")
    make_folder(out)

    workers, total = choose_pool(jobs, None).jobs, _GROUPS * group_size
    with (
        power_meter(experiment.spec, prices, loaded.clock_mhz, loaded.name) as meter,
        TemporaryDirectory(dir=out, prefix=".") as unfinished,
        countdown("Traces", total) as advance,
    ):
        files = numpy_files.NumpyFiles(Path(unfinished), total, experiment.spec.datapath.width)

        def on_batch(batch: Batch, power: NDArray[np.float32]) -> None:
            if save_traces:
                files.add(batch, power)
            advance(len(batch.jobs), f"Set {batch.set_number + 1}: one trace")

        made = batches(experiment, meter, group_size=group_size, seed=seed, workers=workers)
        found = assess(
            experiment, meter, made, noise_mw=noise, cycles=window, seed=seed, on_batch=on_batch
        )
        if earlier := [each for each in numpy_files.NAMES if (out / each).exists()]:
            note(f"Kept the traces of an earlier run in {set_aside(out, earlier)}")
        for path in Path(unfinished).iterdir():
            path.rename(out / path.name)

    defences = sorted(map(str, experiment.defences))
    settings = {
        "operation": name,
        "curve": subject,
        "design": loaded.name,
        "defences": defences,
        "target": prices.target,
        "clock_mhz": loaded.clock_mhz,
        "noise_mw": noise,
        "seed": seed,
        "trace_step_mw": files.step_mw or None,
    }
    sentence = (
        f"Power is estimated for {prices.target} at {loaded.clock_mhz:g} MHz, with {noise:g} mW of"
        f" noise. LitePair's own defences: {', '.join(defences) or 'none'}."
    )
    page = report.to_html(found, f"{name} {subject} on {loaded.name}", sentence)
    write_files(out, {RESULTS: report.to_json(found, settings), PAGE: page})
    note(f"Wrote {out / RESULTS} and {out / PAGE}")
    print(report.verdict(found), sentence, *report.attacks(found), sep="\n")
    if found.leaks:
        print("Leaking cycles by unit:", ", ".join(f"{x}: {n:,}" for x, n in report.by_unit(found)))
        for source, count in report.by_source(found)[:_LINES_SHOWN]:
            print(f"{count:8,}  {source}")
        raise typer.Exit(1)


def _choose(
    design: Design, operation: str, curve_name: str, *, unprotected: bool
) -> tuple[str, str, Experiment]:
    """Return the operation's name, that of its curve or size, and its experiment."""
    names = {spelling_key(x): x for x in (*_WITH_SECRETS, *(task.operation for task in TASKS))}
    name = names.get(spelling_key(operation), operation)
    if sizes := [task.name for task in TASKS if task.operation == name]:
        if not (task := find_task(name, curve_name)) or task.operation != name:
            raise InputError(f"{name} must be followed by one of {', '.join(sizes)}")
        if not (spec := next(filter(task.runs_on, design.specs), None)):
            raise InputError(f"design {design.name} has no engine for {name} {task.name}")
        return name, task.name, of_task(task, spec)

    curve = curve_named(design, curve_name)
    suited = {
        x.name: x.secret_work or x.sample
        for x in _WITH_SECRETS.values()
        if x.applies_to(curve) or (x.secret_work and COMMANDS[x.command].applies_to(curve))
    }
    if work := suited.get(name):
        if not (engines := design.engines_for(curve)):
            raise no_engine(design, curve)
        defences = NO_DEFENCES if unprotected else design.defences_for(curve)
        with step(f"Compiling {name} {curve.name}"):
            return name, curve.name, of_command(work, curve, engines[0].spec, defences)
    if not find_workload(operation, curve):
        choices = ", ".join([*suited, *users_operations(curve), "PROGRAM.ENTRY"])
        raise InputError(
            f"{curve.name} has no operation {operation} with a secret; OP must be one of {choices}"
        )
    chosen = choose_entry(design, operation, curve_name)
    with step(f"Compiling {chosen.operation} {curve.name}"):
        experiment = of_entry(chosen.workload, curve, chosen.program, chosen.engine.spec)
    return chosen.operation, curve.name, experiment
