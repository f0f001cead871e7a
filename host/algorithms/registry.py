"""The public interface through which algorithms, built in or not, become programs."""

from collections.abc import Callable, Mapping, Sequence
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
    del _BUILDERS[name][curve_type]
    if not _BUILDERS[name]:
        del _BUILDERS[name]


def programs_for(curve: Curve) -> dict[str, Program]:
    """Return the programs that apply to a curve, each by its most specific registration."""
    programs = {}
    for name, builders in _BUILDERS.items():
        matches = [builders[kind] for kind in type(curve).__mro__ if kind in builders]
        for builder, field_of in matches[:1]:
            if built := builder(curve):
                best, *fallbacks = [built] if isinstance(built, Mapping) else built
                programs[name] = Program(
                    name=f"{curve.name}_{name}",
                    field=field_of(curve),
                    entries=best,
                    fallbacks=fallbacks,
                )
    return programs
