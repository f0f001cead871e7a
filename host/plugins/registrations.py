"""One view of the registries of units, programs and formulas."""

import inspect
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any

from litepair.gateware.engine.unit import UNIT_KINDS
from litepair.host.algorithms.formulas import registered_formulas, unregister_formula
from litepair.host.algorithms.registry import registered_builders, unregister_algorithm


@dataclass(frozen=True)
class Registration:
    """A registered unit, program or formula, with the function that unregisters it."""

    name: object
    definition: Any  # The class or function.
    withdraw: Callable[[], object] = field(compare=False)

    @property
    def module(self) -> str:
        """The name of the module that defines it, or an empty string if that is unknown."""
        return str(getattr(self._plain, "__module__", ""))

    @property
    def file(self) -> Path | None:
        """The file that defines it, or None if there is none, as for code typed at a prompt."""
        with suppress(TypeError, OSError):
            if (file := Path(inspect.getfile(self._plain))).is_file():
                return file
        return None

    @property
    def verilog(self) -> str:
        """A unit's `verilog` attribute if that is a string, and else an empty string."""
        return text if isinstance(text := getattr(self.definition, "verilog", ""), str) else ""

    @property
    def _plain(self) -> Any:
        return self.definition.func if isinstance(self.definition, partial) else self.definition


def registrations() -> list[Registration]:
    """Return all that is registered, built in or not."""
    return [
        *(Registration(x, unit, partial(UNIT_KINDS.pop, x)) for x, unit in UNIT_KINDS.items()),
        *(
            Registration(key, builder, partial(unregister_algorithm, *key))
            for key, builder in registered_builders().items()
        ),
        *(
            Registration(each, each.function, partial(unregister_formula, each))
            for each in registered_formulas()
            if each.function
        ),
    ]
