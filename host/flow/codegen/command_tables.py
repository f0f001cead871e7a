"""Generates the console's tables from the commands' declarations."""

from collections.abc import Sequence

from litepair.host.algebra.curve import Curve
from litepair.host.flow.codegen.c_source import NOTICE, header, string_literal
from litepair.host.flow.codegen.contents import Contents
from litepair.host.flow.codegen.table_store import initialiser
from litepair.host.operations.catalogue import COMMANDS
from litepair.host.operations.declaration import Argument, Command, Operation

COMMANDS_HEADER, COMMANDS_SOURCE = "litepair_commands.h", "litepair_commands.c"
_PROLOGUE = """\
#include "console/operation.h"

#define ALWAYS(works, name, ...) {#name, __VA_ARGS__, works, lp_command_##name, NULL, NULL},
#define SYSTEM(...) ALWAYS(false, __VA_ARGS__)
#define ENGINE(...) ALWAYS(true, __VA_ARGS__)"""


def commands_header() -> str:
    """Return the list that `litepair/commands.h` gives a port's shell."""
    rows = (f"X({command.name}, {_description(command)})" for command in COMMANDS.values())
    return header({"LP_DECLARED_COMMANDS(X)": " \\\n    ".join(["", *rows])})


def commands_source(contents: Contents) -> str:
    """What is left out is never referred to, so the linker drops its code."""
    parts, rows = [NOTICE, _PROLOGUE], []
    for command in COMMANDS.values():
        if absence := contents.command_absence(command.name):
            work = f"NULL, NULL, {string_literal(absence)}"
        elif command.has_own_parser:
            work = f"lp_command_{command.name}, NULL, NULL"
        else:
            parts.append(_operations_table(command, contents))
            work = f"lp_run_protocol, {command.name}_operations, NULL"
        rows.append(
            f'{{"{command.name}", {_description(command)}, {command.uses_engine:d}, {work}}},'
        )
    table = ["LP_SYSTEM_COMMANDS(SYSTEM) LP_ENGINE_COMMANDS(ENGINE)", *rows, "{0},"]
    parts.append("\n    ".join(["const command lp_commands[] = {", *table]) + "\n};")
    return "\n\n".join(parts) + "\n"


def _description(command: Command) -> str:
    """Return its arguments, summary and counts. A protocol's operations have their own."""
    arguments, counts = "", "LP_TAKES_AT_LEAST(0)"
    if command.has_own_parser:
        (operation,) = command.operations
        arguments = operation.usage.removeprefix(command.name)
        required = sum(not argument.is_optional for argument in operation.arguments)
        most = len(operation.arguments)
        taken = {required, most - operation.joinable_pairs, most}
        counts = " | ".join(f"LP_TAKES({count})" for count in sorted(taken))
    return f"{string_literal(arguments)}, {string_literal(command.summary)}, {counts}"


def _operations_table(command: Command, contents: Contents) -> str:
    handlers = ", ".join(dict.fromkeys(operation.handler for operation in command.operations))
    rows = (f"    {_operation_row(operation, contents)}," for operation in command.operations)
    start = f"static const operation {command.name}_operations[] = {{"
    in_pieces = (each.intake.name for each in command.operations if each.piece_words)
    intakes = (f"extern const lp_intake {name};" for name in dict.fromkeys(in_pieces))
    return "\n".join([f"lp_handler {handlers};", *intakes, start, *rows, "    {0},", "};"])


def _arguments_table(arguments: Sequence[Argument]) -> str:
    rows = (
        f"{{{string_literal(x.name)}, {x.size}, {x.kind.name}, {x.is_long:d}, {x.is_key:d}}}"
        for x in arguments
    )
    return f"(const argument[]){{{', '.join([*rows, '{0}'])}}}"


def _operation_row(operation: Operation, contents: Contents) -> str:
    arguments, curve = operation.arguments, operation.curve
    # The console refuses one whose program is absent, and so needs none of its code.
    can_run = not curve or not isinstance(contents.program(curve, operation.program), str)
    has_pieces = can_run and operation.piece_words
    return initialiser(
        {
            "word": string_literal(operation.word),
            "usage": string_literal(operation.usage),
            "summary": string_literal(operation.summary),
            "run": operation.handler if can_run else "NULL",
            "arguments": _arguments_table(arguments),
            "intake": f"&{operation.intake.name}" if has_pieces else "NULL",
            "piece_words": _arguments_table(operation.piece_words) if has_pieces else "NULL",
            "curve": _curve_macro(curve),
            "program": f"LP_PROGRAM_{operation.program.upper()}" if operation.program else 0,
            "group": operation.group,
            "count": len(arguments),
            "repeated": sum(argument.repeats for argument in arguments),
            "joinable_pairs": operation.joinable_pairs,
            "takes_secret": int(operation.takes_secret),
            "last_is_optional": int(arguments[-1].is_optional),
            "takes_tag": int(operation.takes_tag),
            "is_check": int(operation.is_check),
        }
    )


def _curve_macro(curve: Curve | None) -> str:
    return f"LP_{curve.name.upper()}" if curve else "NULL"
