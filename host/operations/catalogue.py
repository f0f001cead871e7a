"""Every declared command, and the lists that follow from them."""

from litepair.host.algebra.curve import Curve
from litepair.host.algebra.curves import spelling_key
from litepair.host.discovery import discover
from litepair.host.operations.declaration import REGISTERED, Command, Operation
from litepair.host.operations.task import Task

discover("litepair.host.protocols.*")
discover("litepair.host.studies.*.commands")


def _place(command: Command) -> tuple[object, ...]:
    """The bare operations lead, and the protocols follow by name."""
    name = command.name if command.programs and not command.has_own_parser else ""
    return not command.uses_engine, bool(command.tasks), name


COMMANDS = {command.name: command for command in sorted(REGISTERED.values(), key=_place)}
OPERATIONS = [operation for command in COMMANDS.values() for operation in command.operations]
# The command of each operation that has a sample, by the name that `bench` and sweeps take.
PROTOCOLS = {each.name: COMMANDS[each.command] for each in OPERATIONS if each.sample}
TASKS = [task for command in COMMANDS.values() for task in command.tasks]
SHORTCUTS = frozenset(name for command in COMMANDS.values() for name in command.shortcuts)
BUILT_IN_PROGRAMS = SHORTCUTS.union(*(command.programs for command in COMMANDS.values()))


def find_protocol(name: str, curve: Curve) -> Operation | None:
    """Return the operation of this name that has a sample on the curve."""
    return next((each for each in OPERATIONS if each.name == name and each.applies_to(curve)), None)


def find_task(operation: str, name: str) -> Task | None:
    """Return an operation's task of this name, or None if no task has the name.

    If the name is only another operation's, return that task, whose `operation` shows it.
    """
    named = [task for task in TASKS if task.name == spelling_key(name)]
    return min(named, key=lambda task: task.operation != operation, default=None)
