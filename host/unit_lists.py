"""An engine's `units`: a list whose items are kinds of unit, or tables with a `kind`."""

from collections.abc import Sequence
from dataclasses import fields
from typing import Annotated, Any, cast

from pydantic import BeforeValidator

from litepair.gateware.engine.operations import Operation
from litepair.gateware.engine.unit import UNIT_KINDS
from litepair.host.inputs import respell

MAX_UNITS = 16


def keys_of(kind: str) -> list[str]:
    """Return the parameters that a design file may give a kind of unit."""
    return [each.name for each in fields(cast(Any, UNIT_KINDS[kind])) if each.name != "datapath"]


def _as_table(item: object) -> dict[str, Any]:
    table = item if isinstance(item, dict) else {"kind": item}
    kind = respell(table.get("kind"), UNIT_KINDS)
    if not isinstance(kind, str) or kind not in UNIT_KINDS:
        raise ValueError(f"must be one of {', '.join(UNIT_KINDS)}, or a table with such a kind")
    allowed = ["kind", *keys_of(kind)]
    for key, value in table.items():
        if key not in allowed:
            raise ValueError(f"{key}: unknown key; allowed: {', '.join(allowed)}")
        if not isinstance(value, bool | int | float | str):
            raise ValueError(f"{key}: must be a number, a string, true or false")
    return table | {"kind": kind}


ListedUnit = Annotated[dict[str, Any], BeforeValidator(_as_table)]


def check_mix(units: Sequence[ListedUnit], roles: tuple[Operation, Operation]) -> None:
    """Raise ValueError unless all are of one field, and can multiply and add between them."""
    multiply, add = roles
    field = next(unit.field for unit in UNIT_KINDS.values() if multiply in unit.operations)
    allowed = {kind: unit for kind, unit in UNIT_KINDS.items() if unit.field == field}
    kinds = [each["kind"] for each in units]
    for kind in (kind for kind in kinds if kind not in allowed):
        raise ValueError(f"units: {kind} is for another field; allowed: {', '.join(allowed)}")
    able = {
        "a multiplier": [kind for kind, unit in allowed.items() if unit.operations[0] is multiply],
        "an adder": [kind for kind, unit in allowed.items() if add in unit.operations],
    }
    for role, choices in able.items():
        if set(choices).isdisjoint(kinds):
            raise ValueError(f"units: {role} is missing; add one of {', '.join(choices)}")
