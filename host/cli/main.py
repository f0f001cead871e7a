"""The `litepair` command."""

import sys

import typer

from litepair.host.cli import (
    array,
    baseline,
    build,
    calibrate,
    compare,
    console,
    export,
    groth16,
    inventory,
    measure,
    sweep,
    vivado,
)
from litepair.host.cli.compile import compile_command
from litepair.host.errors import LitePairError
from litepair.host.flow.tools import unwind_on_termination


def _application(description: str) -> typer.Typer:
    return typer.Typer(
        help=description,
        add_completion=False,
        no_args_is_help=True,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
        context_settings={"help_option_names": ["-h", "--help"]},
    )


def _launch(application: typer.Typer) -> None:
    unwind_on_termination()
    # The locale may lack the letters of a design's name. LiteX's colorama has wrapped sys.stdout.
    if sys.__stdout__:
        sys.__stdout__.reconfigure(errors="backslashreplace")
    try:
        application()
    except LitePairError as error:
        print(f"error: {error}", file=sys.stderr)
        sys.exit(error.exit_status)
    except OSError as error:
        subject = f"{error.filename}: " if error.filename else ""
        print(f"error: {subject}{error.strerror or error}", file=sys.stderr)
        sys.exit(2)


def main() -> None:
    application = _application("Pairing and elliptic-curve cores: run, build and compare them.")
    for command in (
        console.run,
        console.console,
        groth16.groth16,
        sweep.sweep,
        compare.compare,
        build.build,
        export.export,
        measure.measure,
        calibrate.calibrate,
        vivado.vivado,
        baseline.baseline,
        inventory.designs,
        inventory.doctor,
    ):
        application.command()(command)
    application.command("compile")(compile_command)
    on_the_array = _application("Run AES, or your own dataflow graph, on the processor array.")
    for job in (array.run, array.draw, array.source, array.export):
        on_the_array.command()(job)
    application.add_typer(on_the_array, name="array")
    _launch(application)


def litex_build() -> None:
    application = _application("")
    application.command(no_args_is_help=True)(build.build)
    _launch(application)
