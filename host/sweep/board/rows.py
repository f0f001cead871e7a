"""Asks a board for the power of a console line, and makes a row of its reply."""

from dataclasses import dataclass
from typing import Any

from litepair.gateware.bus.layout import signature
from litepair.host.algebra.curves import BLS12_381, BN254, BUILT_IN_CURVES, CURVES, find_curve
from litepair.host.algorithms.workloads import WORKLOADS
from litepair.host.design import Design, load_design
from litepair.host.errors import InputError, RefusalError
from litepair.host.flow.progress import note
from litepair.host.inputs import preset_names
from litepair.host.link.console import Console
from litepair.host.protocols.samples import PROTOCOLS
from litepair.host.studies.yardsticks import TASK_COMMANDS, find_task, task_names
from litepair.host.sweep.points import firmware_parameters
from litepair.host.sweep.results import Measurement, Row

BOARD_MS = 2000
SIMULATED_MS = 10  # A simulator takes some hundred times as long as the time it simulates.
_ONLY_CURVES = {"x25519": "curve25519"}
_TAKE_A_CURVE = (*WORKLOADS, "ecdh", "groth16")
_TAKE_AN_OPERATION = ("ecdsa", "bls", "eth", "joux", "ibe", "peks")
_AES_NAMES = {"decrypt": "aes_decrypt", "cbc_encrypt": "aes_cbc", "cbc_decrypt": "aes_cbc_decrypt"}
_BENCH_NAMES = {"bls_hash_to_g1": "hash_to_g1", "bls_hash_to_g2": "hash_to_g2", "joux_key": "joux"}


@dataclass(frozen=True, kw_only=True)
class Work:
    """What a line does. Until the firmware has accepted it, any of its words may be a secret."""

    line: str
    operation: str
    curve: str
    is_checked: bool  # The firmware compares every run with a known answer.
    milliseconds: str | None = None


def work_of(line: str) -> Work:
    """A line with no operands is measured as the `bench` that does the same."""
    words, milliseconds = line.split(), None
    if words[0].lower() == "power" and len(words) > 2:
        milliseconds, words = words[1], words[2:]
    is_bench = words[0].lower() == "bench" and len(words) > 1
    operation, *rest = words[is_bench:]
    operation, curve = operation.lower(), "-"
    if operation in _ONLY_CURVES and not is_bench:
        rest = [_ONLY_CURVES[operation], *rest]
    if is_bench or operation in _TAKE_A_CURVE:
        curve = _curve_name(rest)
    elif operation in _TAKE_AN_OPERATION and rest:
        operation, curve = _operation_and_curve(operation, rest)
    elif operation == "aes" and rest:
        operation = _AES_NAMES.get(rest[0].lower(), operation)
    elif operation == "drand":
        curve = BLS12_381.name
    if operation == "ecmul" and rest and "," in rest[-1]:  # The firmware takes it for G2.
        operation = "g2mul"
    if operation in WORKLOADS and len(rest) == 1:
        words, is_bench = ["bench", operation, curve], True
    return Work(
        line=" ".join(words),
        operation=operation,
        curve=curve,
        is_checked=is_bench or operation == "selftest",
        milliseconds=milliseconds,
    )


def _curve_name(words: list[str]) -> str:
    name = words[0].lower() if words else "-"
    return (
        found.name if (found := find_curve(name, BUILT_IN_CURVES) or find_task("", name)) else name
    )


def _operation_and_curve(command: str, words: list[str]) -> tuple[str, str]:
    """Name it as `bench` does, if that has it."""
    name = words[0].lower()
    if command == "ecdsa":
        return f"ecdsa_{name}", _curve_name(words[1:])
    curve = BN254 if name.startswith(BN254.name) else BLS12_381
    name = f"{command}_{name.removeprefix('eip2537_').removeprefix('bn254_')}"
    return _BENCH_NAMES.get(name, name), curve.name


def headline_lines(info: dict[str, Any]) -> list[str]:
    """Return a pairing, a point multiplication and each yardstick or, with none, a first check."""
    commands, curves = info["commands"], info["curves"]
    points = [
        name for name in curves if name not in (*_ONLY_CURVES.values(), *info.get("broken", ()))
    ]
    bare = {"pair": info["pairings"], "ecmul": points}
    lines = [f"bench {name} {on[0]}" for name, on in bare.items() if on and name in commands]
    others = [
        f"bench {name} {curve}"
        for name in sorted(PROTOCOLS, key=lambda name: "verify" not in name)
        for curve in filter(CURVES.__contains__, curves)
        if PROTOCOLS[name].command in commands and PROTOCOLS[name].applies_to(CURVES[curve])
    ]
    lines += [f"bench {x} {task_names(x)[0]}" for x in commands if x in TASK_COMMANDS]
    others += [f"bench {name} {curve}" for name, curve in _ONLY_CURVES.items() if name in commands]
    return lines or others[:1]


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
    info = board.info
    duration = (
        work.milliseconds or milliseconds or (SIMULATED_MS if info["simulated"] else BOARD_MS)
    )
    power = _ask(board, f"power {duration} {work.line}")
    cycles, parameters = power["cycles"], {}
    # A protocol's cost depends on its line, so only its stored sample is a sweep's counterpart.
    is_sample = work.is_checked and work.operation in (*PROTOCOLS, *TASK_COMMANDS)
    task = find_task(work.operation, work.curve) if is_sample else None
    if work.operation in WORKLOADS or is_sample:
        if not work.is_checked:
            bare = _ask(board, f"bench {work.operation} {work.curve}")
            cycles = bare.get("latency", bare["cycles"])
        parameters = firmware_parameters(design, work.operation, work.curve) if design else {}
    return Row(
        design=info["design"] + " with checks" * (cycles != power["cycles"]),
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
        verified=work.is_checked,
        measurement=Measurement.model_validate(
            sensor | info | power | {"engine_cycles": power["cycles"]}
        ),
    )


def _ask(board: Console, line: str) -> dict[str, Any]:
    if not (fields := board.ask(line).fields)["ok"]:
        raise RefusalError(fields["code"], fields["message"])
    return fields
