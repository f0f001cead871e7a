"""Asks a board for the power of a console line, and makes a row of its reply."""

from dataclasses import replace
from typing import Any

from litepair.gateware.bus.layout import signature
from litepair.host.algebra.curves import find_curve, spelling_key
from litepair.host.algorithms.workloads import WORKLOADS
from litepair.host.design import Design, load_design
from litepair.host.errors import CommandError, InputError, RefusalError
from litepair.host.flow.progress import note
from litepair.host.inputs import preset_names
from litepair.host.link.console import Console
from litepair.host.link.reply import hex_numbers
from litepair.host.operations.catalogue import find_task
from litepair.host.operations.entries import find_workload, sample_for
from litepair.host.sweep.board.work import Work
from litepair.host.sweep.points import firmware_subject
from litepair.host.sweep.results import Measurement, Row

BOARD_MS = 2000
SIMULATED_MS = 10  # A simulator takes some hundred times as long as the time it simulates.


def design_on(board: Console, named: str | None) -> Design | None:
    """Return the design whose engines the board has: the named one, or else a built-in one."""
    name = board.info["design"]
    if named is None and name not in preset_names("design"):
        note(f"Give --design with the file of {name} to have its parameters in the rows.")
        return None
    design = load_design(named or name)
    if [f"{signature(spec):08x}" for spec in design.specs] == board.info["engines"]:
        return design
    if named:
        raise InputError(f"--design {named}: the board runs {name}, whose engines are different")
    note(f"The board's engines are not those of the built-in {name}; see --design.")
    return None


def choose_sensor(board: Console, settings: str | None) -> dict[str, Any]:
    """Return the sensor's fields. Without `settings`, it is the one that the board has now."""
    return _ask(board, f"sensor {settings or ''}")


def measure_row(
    board: Console,
    work: Work,
    *,
    sensor: dict[str, Any],
    design: Design | None,
    milliseconds: int | None,
) -> Row:
    """Raises CommandError if the board refuses the line, or gives a `call` a wrong answer."""
    info = board.info
    duration = (
        work.milliseconds or milliseconds or (SIMULATED_MS if info["simulated"] else BOARD_MS)
    )
    power = _ask(board, f"power {duration} {work.line}")
    cycles, parameters, is_verified = power["cycles"], {}, work.is_checked
    own_entries = {spelling_key(name): name for name in info.get("calls", ())}
    if own := own_entries.get(spelling_key(work.operation)):
        work = replace(work, operation=own)
        is_verified = is_verified or _matches_the_model(board, work, design)
    # A protocol's cost depends on its line, so only its stored sample is a sweep's counterpart.
    task = find_task(work.operation, work.curve) if work.is_checked else None
    if own or work.operation in WORKLOADS or work.is_checked:
        if not work.is_checked:
            bare = _ask(board, f"bench {work.operation} {work.curve}")
            cycles = bare.get("latency", bare["cycles"])
        subject = design and firmware_subject(design, work.operation, work.curve)
        parameters = subject.parameters if subject else {}
    return Row(
        design=info["design"] if cycles == power["cycles"] else f"{info['design']} with checks",
        parameters=parameters,
        operation=work.operation,
        curve=work.curve,
        target="ecp5" if info["part"].startswith("LFE5") else "artix7",
        part=info["part"],
        clock_mhz=info["clock_hz"] / 1e6,
        cycles=cycles,
        payload_bits=task.payload_bits if task else None,
        time_us=power["time_us"],
        power_mw=power["busy_mw"],
        idle_mw=power["idle_mw"],
        energy_uj=power["energy_uj"],
        ep_product=power["energy_uj"] / 1e3 * power["busy_mw"],
        scope="rail" if power["rail"] == "core" else "board",
        power_source=power["source"],
        verified=is_verified,
        measurement=Measurement.model_validate(
            sensor | info | power | {"engine_cycles": power["cycles"]}
        ),
    )


def _matches_the_model(board: Console, work: Work, design: Design | None) -> bool:
    """Without the design's plug-in there is no model, and so no verdict."""
    curve = design and find_curve(work.curve, design.all_curves)
    if not curve or not find_workload(work.operation, curve):
        return False
    words = [int(word, 16) for word in work.line.split()[3:]]
    answer = hex_numbers(_ask(board, work.line)["out"])
    if answer != sample_for(work.operation, curve, 0, words).outputs:
        raise CommandError(
            f"the board's {work.operation} differs from the integer model's;"
            " was its firmware built from this version of the plug-in?"
        )
    return True


def _ask(board: Console, line: str) -> dict[str, Any]:
    if not (fields := board.ask(line).fields)["ok"]:
        raise RefusalError(fields["code"], fields["message"])
    return fields
