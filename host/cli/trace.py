"""`litepair trace`."""

import re
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

import typer

from litepair.gateware.bus.layout import Status
from litepair.host.algebra.finite_field import encoded_bytes
from litepair.host.cli.entry import CurveArgument, OperationArgument, choose_entry, compile_entry
from litepair.host.cli.power_options import (
    CoefficientsFile,
    PowerTarget,
    coefficients_for,
    cycle_range,
)
from litepair.host.design import load_design
from litepair.host.errors import InputError
from litepair.host.flow.core.bench import Bench
from litepair.host.flow.core.trace import Trace, trace_entry
from litepair.host.flow.progress import note, step
from litepair.host.flow.user_folder import make_folder, write_files
from litepair.host.operations.entries import require_operands, sample_for
from litepair.host.power.traces import add_traced, power_meter
from litepair.host.report.instructions import TraceText
from litepair.host.report.power_profile import PowerProfile, routines_by_cycle

WAVEFORM, INSTRUCTIONS = "trace.vcd", "instructions.txt"
POWER_PAGE, POWER_TABLE = "power.html", "power.csv"
# A cycle takes about 200 bytes of the waveform, or 3 kB with all signals.
MOST_CYCLES, MOST_CYCLES_WITH_ALL_SIGNALS = 2_000_000, 100_000


def trace(
    operation: OperationArgument,
    curve_name: CurveArgument,
    words: Annotated[
        list[str] | None,
        typer.Argument(metavar="[WORD]...", help="The operands, in hex. [default: seeded ones]"),
    ] = None,
    design: Annotated[str, typer.Option(metavar="NAME|FILE")] = "default",
    out: Annotated[Path, typer.Option(metavar="DIR")] = Path("results/trace"),
    cycles: Annotated[
        str | None, typer.Option(metavar="FIRST:LAST", help="Write only these cycles.")
    ] = None,
    all_signals: Annotated[
        bool, typer.Option("--all-signals", help="Put the units' own signals in the waveform.")
    ] = False,
    with_power: Annotated[
        bool, typer.Option("--power/--no-power", help="Synthesise the core, and draw its power.")
    ] = True,
    target: PowerTarget = None,
    coefficients: CoefficientsFile = None,
) -> None:
    """Run an operation on the core: write its waveform and power, and check it with the model."""
    loaded, prices = load_design(design), coefficients_for(target, coefficients)
    chosen = choose_entry(loaded, operation, curve_name)
    entry, given = chosen.workload.entry, None
    if words:
        given = require_operands(chosen.program, entry, list(map(_hex_word, words)), "WORD")
    sample = sample_for(chosen.operation, chosen.curve, 0, given)
    compilation = compile_entry(chosen)
    image = compilation.image
    window = _window(cycles, image.entries[entry].cycles, all_signals)
    make_folder(out)

    with TemporaryDirectory() as temporary:
        waveform = Path(temporary) / WAVEFORM
        with step(f"Tracing {chosen.operation} {chosen.curve.name}"):
            run = trace_entry(
                image,
                entry,
                sample.inputs,
                waveform=waveform,
                cycles=window,
                all_signals=all_signals,
            )
        text = TraceText(run, compilation, chosen.program.field)
        lines = "".join(f"{line}\n" for line in text.lines(window))
        write_files(out, {WAVEFORM: waveform.read_bytes(), INSTRUCTIONS: lines})
    note(f"Wrote {out / WAVEFORM} and {out / INSTRUCTIONS}")

    digits = 2 * encoded_bytes(chosen.program.field)
    print(f"out={','.join(f'{x:0{digits}x}' for x in run.job.outputs)} cycles={run.job.cycles}")
    if problem := _problem(run, text, sample.outputs):
        print(problem)
        raise typer.Exit(1)
    print(f"The hardware agrees with the model in all {len(run.expected):,} instructions.")
    if with_power:
        bench = Bench(image.spec)
        add_traced(bench, image, entry, sample.inputs)
        with (
            power_meter(image.spec, prices, loaded.clock_mhz, loaded.name) as meter,
            step("Estimating the power of each cycle"),
        ):
            traces = meter.trace([bench])
        title = f"{chosen.operation} {chosen.curve.name} on {loaded.name}"
        power = PowerProfile(title, meter, traces, routines_by_cycle(compilation, run.expected))
        write_files(out, {POWER_PAGE: power.to_html(window), POWER_TABLE: power.to_csv(window)})
        note(f"Wrote {out / POWER_PAGE} and {out / POWER_TABLE}")
        print(power.summary())


def _problem(run: Trace, text: TraceText, modelled: list[int]) -> str:
    if first := next(run.differences(), None):
        return text.explain(first)
    if run.job.status is not Status.DONE:
        return f"The job ended with status {run.job.status.name}."
    if len(run.writes) != sum(step.write is not None for step in run.expected):
        due = {step.write.cycle for step in run.expected if step.write}
        stray = run.writes[min(run.writes.keys() - due)]
        return f"No instruction asked for the write to r{stray.register} in cycle {stray.cycle}."
    if run.job.outputs != modelled:
        return (
            "The hardware ran the microcode rightly, but the function gives"
            f" {','.join(f'{x:x}' for x in modelled)} on integers. Does it keep state between runs,"
            " or convert a word that is out of range?"
        )
    return ""


def _hex_word(text: str) -> int:
    if not re.fullmatch(r"(0[xX])?[0-9a-fA-F]+", text):
        raise InputError("WORD is not a hex number")
    return int(text, 16)


def _window(text: str | None, total: int, all_signals: bool) -> range:
    wanted = cycle_range(text)
    if not (window := range(wanted.start, min(wanted.stop, total))):
        raise InputError(
            f"--cycles {text}: holds none of this operation's, which are 0 to {total - 1}"
        )
    if len(window) > (limit := MOST_CYCLES_WITH_ALL_SIGNALS if all_signals else MOST_CYCLES):
        raise InputError(
            f"a waveform of {len(window):,} cycles is over the limit of {limit:,};"
            " choose some with --cycles FIRST:LAST"
        )
    return window
