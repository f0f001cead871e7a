"""Walks the tuples and dataclasses in which algorithms group their values."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import fields, is_dataclass
from functools import cache
from typing import Any, TypeVar, cast

from litepair.host.errors import InputError

T = TypeVar("T")


class Leaf:
    """A run-time value. Everything around the leaves is fixed at compile time."""

    __slots__ = ()


def leaves(structure: object) -> list[Any]:
    """Return the leaves in the order of tuple items and dataclass fields."""
    found: list[Leaf] = []
    _collect((structure,), found)
    return found


def _collect(parts: Iterable[object], found: list[Leaf]) -> None:
    for part in parts:
        if isinstance(part, Leaf):
            found.append(part)
        elif isinstance(part, tuple):
            _collect(part, found)
        elif names := _field_names(cast(type, type(part))):
            _collect([getattr(part, name) for name in names], found)


def map_leaves(function: Callable[..., Any], structure: T, *others: T) -> T:
    """Rebuild `structure` from `function` of each leaf and its counterparts in `others`."""
    if isinstance(structure, Leaf):
        return cast(T, function(structure, *others))
    if not leaves(structure):
        if others.count(structure) < len(others):
            raise InputError("select chooses between values; x.constant(n) makes one of a number")
        return structure
    if isinstance(structure, tuple):
        rows = zip(structure, *cast(Any, others), strict=True)
        return cast(T, tuple([map_leaves(function, *row) for row in rows]))
    everyone = structure, *others
    parts = {
        name: map_leaves(function, *[getattr(each, name) for each in everyone])
        for name in _field_names(cast(type, type(structure)))
    }
    return type(structure)(**parts)


@cache
def _field_names(kind: type) -> tuple[str, ...]:
    """Anything but a dataclass has none, and so counts as fixed."""
    if issubclass(kind, list | dict | set | Iterator):  # Its values would be overlooked.
        raise InputError(f"group values in a tuple, and not in a {kind.__name__}")
    return tuple(field.name for field in fields(kind) if field.init) if is_dataclass(kind) else ()
