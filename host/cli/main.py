"""The `litepair` command."""

import os
import signal
import sys
import traceback
from importlib import metadata
from typing import Annotated

import typer

from litepair.host.cli import (
    build,
    cache,
    calibrate,
    checks,
    compare,
    console,
    export,
    inventory,
    leakage,
    measure,
    search,
    sweep,
    trace,
    vivado,
)
from litepair.host.cli.compile import compile_command
from litepair.host.cli.registry import ACTIONS, GROUPS, Action
from litepair.host.discovery import discover
from litepair.host.errors import LitePairError
from litepair.host.flow.processes import collect_less_often, handle_signals
from litepair.host.plugins import describe_failure, place_of

discover("litepair.host.studies.*.cli")

# What a shell reports of any program whose reader has gone.
CLOSED_PIPE_STATUS = 128 + signal.SIGPIPE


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
    handle_signals()
    collect_less_often()
    # The locale may lack the letters of a design's name. LiteX's colorama has wrapped sys.stdout.
    if sys.__stdout__:
        sys.__stdout__.reconfigure(errors="backslashreplace")
    try:
        status = _status_of(application)
    except OSError as error:  # Not even the message could be written.
        status = CLOSED_PIPE_STATUS if isinstance(error, BrokenPipeError) else 2
    _drop_unwritten_output()
    sys.exit(status)


def _status_of(application: typer.Typer) -> int | str | None:
    """Run a command. Status 1 is a verdict, so no accident may end with it."""
    try:
        try:
            return application()  # type: ignore[no-any-return]
        finally:
            if sys.stdout:
                sys.stdout.flush()
    except SystemExit as stop:
        # Typer and Rich both answer a closed pipe with status 1.
        return CLOSED_PIPE_STATUS if isinstance(stop.__context__, BrokenPipeError) else stop.code
    except BrokenPipeError:
        return CLOSED_PIPE_STATUS
    except LitePairError as error:
        print(f"error: {place_of(error)}{error}", file=sys.stderr)
        return error.exit_status
    except OSError as error:
        subject = f"{error.filename}: " if error.filename else ""
        print(f"error: {subject}{error.strerror or error}", file=sys.stderr)
    except MemoryError:
        print("error: out of memory", file=sys.stderr)
    except Exception as error:
        if place_of(error):
            print(f"error: {describe_failure(error)}", file=sys.stderr)
        else:
            traceback.print_exc()
    return 2


def _drop_unwritten_output() -> None:
    """Python would try it again on leaving, complain, and change the status."""
    for stream in filter(None, (sys.__stdout__, sys.__stderr__)):
        try:
            stream.flush()
        except OSError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def _print_version(is_asked_for: bool) -> None:
    if is_asked_for:
        print(f"LitePair {metadata.version('litepair')}")
        raise typer.Exit


def _common_options(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Show the version and exit.")
    ] = False,
) -> None:
    pass


def main() -> None:
    """Run the command that `sys.argv` names, and exit with its status."""
    application = _application("Pairing and elliptic-curve cores: run, build and compare them.")
    application.callback()(_common_options)
    actions: tuple[Action, ...] = (
        console.run,
        console.console,
        checks.groth16,
        checks.drand,
        checks.verify,
        sweep.sweep,
        search.search,
        compare.compare,
        trace.trace,
        leakage.leakage,
        build.build,
        export.export,
        measure.measure,
        calibrate.calibrate,
        vivado.vivado,
        *ACTIONS,
        inventory.designs,
        inventory.doctor,
        cache.cache,
    )
    for action in actions:
        application.command()(action)
    application.command("compile")(compile_command)
    for name, description, actions in GROUPS:
        group = _application(description)
        for action in actions:
            group.command()(action)
        application.add_typer(group, name=name)
    _launch(application)


def litex_build() -> None:
    """Run `litepair build` alone, as LiteX's users expect of a target's script."""
    application = _application("")
    application.command(no_args_is_help=True)(build.build)
    _launch(application)
