"""Walks the tuples and dataclasses in which algorithms group their values."""

from collections.abc import Callable
from dataclasses import fields, is_dataclass, replace
from typing import Any, TypeVar, cast

T = TypeVar("T")


class Leaf:
    """A run-time value. Everything around the leaves is fixed at compile time."""


def leaves(structure: object) -> list[Any]:
    """Return the leaves in the order of tuple items and dataclass fields."""
    if isinstance(structure, Leaf):
        return [structure]
    if isinstance(structure, tuple):
        return [leaf for item in structure for leaf in leaves(item)]
    if is_dataclass(structure):
        return leaves(tuple(getattr(structure, field.name) for field in fields(structure)))
    return []


def map_leaves(function: Callable[..., Any], structure: T, *others: T) -> T:
    """Rebuild `structure` from `function` of each leaf and its counterparts in `others`."""
    if isinstance(structure, Leaf):
        return cast(T, function(structure, *others))
    if not leaves(structure):
        return structure
    if isinstance(structure, tuple):
        rows = zip(structure, *cast(Any, others), strict=True)
        return cast(T, tuple(map_leaves(function, *row) for row in rows))
    dataclass = cast(Any, structure)
    parts = {
        field.name: map_leaves(function, *(getattr(x, field.name) for x in (structure, *others)))
        for field in fields(dataclass)
    }
    return cast(T, replace(dataclass, **parts))
