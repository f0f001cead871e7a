"""Reads a console line as its command's declaration says, to name what a board measures."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from litepair.host.algebra.curves import BUILT_IN_CURVES, CURVES, find_curve
from litepair.host.algorithms.workloads import WORKLOADS
from litepair.host.operations.catalogue import COMMANDS, PROTOCOLS, find_protocol, find_task
from litepair.host.operations.declaration import CURVE

_NO_CURVE = "-"


@dataclass(frozen=True, kw_only=True)
class Work:
    """What a line does. Until the firmware has accepted it, any of its words may be a secret."""

    line: str
    operation: str
    curve: str
    is_checked: bool  # The firmware compares every run with a known answer.
    milliseconds: str | None = None


def work_of(line: str) -> Work:
    """Return the work that a console line asks for.

    A line with no operands is measured as the `bench` that does the same.
    """
    words, milliseconds = line.split(), None
    if words[0].lower() == "power" and len(words) > 2:
        milliseconds, words = words[1], words[2:]
    command, *rest = words
    command = command.lower()
    if (is_bench := command == "bench" and bool(rest)) or (command == "call" and rest):
        operation, curve = rest[0].lower(), _curve_name(rest[1:])
    else:
        operation, curve, operands = _declared(command, rest)
        if is_bench := operation in WORKLOADS and curve != _NO_CURVE and not operands:
            words = ["bench", operation, curve]
    return Work(
        line=" ".join(words),
        operation=operation,
        curve=curve,
        is_checked=is_bench or operation == "selftest",
        milliseconds=milliseconds,
    )


def _declared(command: str, words: Sequence[str]) -> tuple[str, str, Sequence[str]]:
    """Return the name of a line's operation, that of its curve, and the words after those."""
    operation = COMMANDS[command].operation_for(words) if command in COMMANDS else None
    if operation is None:
        return command, _NO_CURVE, words
    name = operation.name_for(words) if operation.name_for else operation.name
    words = words[1:] if operation.word else words
    if CURVE in operation.arguments[:1]:
        return name, _curve_name(words), words[1:]
    return name, operation.curve.name if operation.curve else _NO_CURVE, words


def _curve_name(words: Sequence[str]) -> str:
    name = words[0].lower() if words else _NO_CURVE
    found = find_curve(name, BUILT_IN_CURVES) or find_task("", name)
    return found.name if found else name


def headline_lines(info: dict[str, Any]) -> list[str]:
    """Return a pairing, a point multiplication and each yardstick or, with none, a first check."""
    commands = [COMMANDS[name] for name in info["commands"] if name in COMMANDS]
    unbroken = [name for name in info["curves"] if name not in info.get("broken", ())]
    known = [CURVES[name] for name in unbroken if name in CURVES]
    points = [x for x in unbroken if x not in CURVES or COMMANDS["ecmul"].applies_to(CURVES[x])]
    bare = {"pair": info["pairings"], "ecmul": points}
    lines = [
        f"bench {name} {on[0]}" for name, on in bare.items() if on and name in info["commands"]
    ]
    lines += [f"bench {task.operation} {task.name}" for x in commands for task in x.tasks[:1]]
    others = [
        f"bench {name} {curve.name}"
        for name in sorted(PROTOCOLS, key=lambda name: "verify" not in name)
        for curve in known
        if PROTOCOLS[name] in commands and find_protocol(name, curve)
    ]
    others += [
        f"bench {command.name} {curve.name}"
        for command in commands
        for curve in known
        if command.name in WORKLOADS and command.applies_to(curve)
    ]
    return lines or others[:1]
