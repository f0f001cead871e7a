"""The public interface through which algorithms, built in or not, become programs."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from litepair.host.algebra.curve import Curve
from litepair.host.algebra.program import Entry, Program

Entries = Mapping[str, Entry]
Builder = Callable[[Any], Entries | Sequence[Entries]]
_BUILDERS: dict[str, dict[type, Builder]] = {}


def register_algorithm(name: str, curve_type: type) -> Callable[[Builder], Builder]:
    """Decorate a function from a curve of the given type to a program's entry points.

    It may return several sets of them, best first, for ever smaller engines.
    """

    def register(builder: Builder) -> Builder:
        if curve_type in _BUILDERS.setdefault(name, {}):
            raise ValueError(f"{name!r} is already registered for {curve_type.__name__}")
        _BUILDERS[name][curve_type] = builder
        return builder

    return register


def registered_builders() -> list[Builder]:
    return [builder for builders in _BUILDERS.values() for builder in builders.values()]


def programs_for(curve: Curve) -> dict[str, Program]:
    """Return the programs that apply to a curve, each by its most specific registration."""
    programs = {}
    for name, builders in _BUILDERS.items():
        if matches := [builders[kind] for kind in type(curve).__mro__ if kind in builders]:
            built = matches[0](curve)
            best, *fallbacks = [built] if isinstance(built, Mapping) else built
            programs[name] = Program(
                name=f"{curve.name}_{name}", field=curve.field, entries=best, fallbacks=fallbacks
            )
    return programs
