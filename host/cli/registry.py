"""The door through which a study adds commands to `litepair`."""

from collections.abc import Callable
from typing import NamedTuple

Action = Callable[..., None]


class CommandGroup(NamedTuple):
    """Commands that follow a word of their own, as in `litepair array run`."""

    name: str
    description: str
    actions: tuple[Action, ...]


ACTIONS: list[Action] = []
GROUPS: list[CommandGroup] = []


def register_action(action: Action) -> Action:
    """Decorator that makes a function a command, with its parameters as Typer reads them."""
    ACTIONS.append(action)
    return action


def register_group(name: str, description: str, *actions: Action) -> None:
    """Add a group of such commands."""
    GROUPS.append(CommandGroup(name, description, actions))
