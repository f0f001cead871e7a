"""The public interface through which algorithms, built in or not, become programs."""

from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from typing import Any

from litepair.host.algebra.curve import Curve
from litepair.host.algebra.finite_field import FiniteField
from litepair.host.algebra.program import Entry, Program

Entries = Mapping[str, Entry]
Builder = Callable[[Any], Entries | Sequence[Entries]]
FieldOf = Callable[[Curve], FiniteField]
_BUILDERS: dict[str, dict[type, tuple[Builder, FieldOf]]] = {}


def register_algorithm(
    name: str, curve_type: type, *, field: FieldOf = lambda curve: curve.field
) -> Callable[[Builder], Builder]:
    """Decorate a function from a curve of the given type to a program's entry points.

    It may return several sets of them, best first, for ever smaller engines; or none, for a curve
    that has no such program. `field` is what the program computes in.
    """

    def register(builder: Builder) -> Builder:
        if curve_type in _BUILDERS.setdefault(name, {}):
            raise ValueError(f"{name!r} is already registered for {curve_type.__name__}")
        _BUILDERS[name][curve_type] = builder, field
        return builder

    return register


def registered_builders() -> dict[tuple[str, type], Builder]:
    """Return each builder by its program's name and its type of curve."""
    return {
        (name, curve_type): builder
        for name, builders in _BUILDERS.items()
        for curve_type, (builder, _) in builders.items()
    }


def unregister_algorithm(name: str, curve_type: type) -> None:
    """Withdraw a registration, so that an edited plug-in can make it again."""
    del _BUILDERS[name][curve_type]
    if not _BUILDERS[name]:
        del _BUILDERS[name]


def program_names() -> list[str]:
    """Return the names that are registered, for whatever curves."""
    return list(_BUILDERS)


def find_program(curve: Curve, name: str) -> Program | None:
    """Return a curve's program, by the most specific registration of its name."""
    builders = _BUILDERS.get(name, {})
    kind = next((kind for kind in type(curve).__mro__ if kind in builders), None)
    if kind is None:
        return None
    return _built(name, curve, *builders[kind])


@lru_cache(maxsize=4096)
def _built(name: str, curve: Curve, builder: Builder, field_of: FieldOf) -> Program | None:
    """A builder may take seconds to work out its constants, and is asked for often."""
    if not (built := builder(curve)):
        return None
    best, *fallbacks = [built] if isinstance(built, Mapping) else built
    return Program(
        name=f"{curve.name}_{name}", field=field_of(curve), entries=best, fallbacks=fallbacks
    )


def program_of(curve: Curve, name: str) -> Program:
    """Return a program that the curve is known to have."""
    program = find_program(curve, name)
    assert program, f"{curve.name} has no {name}"
    return program


def programs_for(curve: Curve) -> dict[str, Program]:
    """Return every program that applies to a curve, by name."""
    return {name: program for name in _BUILDERS if (program := find_program(curve, name))}
