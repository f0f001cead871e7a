"""Gives the names in a sweep file the spelling that LitePair and its plug-ins use."""

from collections.abc import Mapping, Sequence
from typing import Any

from litepair.gateware.engine.unit import UNIT_KINDS
from litepair.host.algebra.curve import Curve
from litepair.host.algebra.curves import BUILT_IN_CURVES, find_curve
from litepair.host.algorithms.formulas import formulas_for
from litepair.host.algorithms.workloads import WORKLOADS
from litepair.host.engines import BlockEngine
from litepair.host.inputs import keywords, respell
from litepair.host.sweep.points import kinds_by_operation
from litepair.host.sweep.subjects.on_design import FORMULA_KEYS
from litepair.host.sweep.sweep_file import Claim, Group


def respell_group(group: Group, curves: Sequence[Curve]) -> Group:
    """Labels and results then do not depend on how a name was typed."""
    return group.model_copy(
        update={
            "operation": respell(group.operation, kinds_by_operation(curves)),
            "vary": _respell_parameters(group.vary),
        }
    )


def respell_claim(claim: Claim, identities: Sequence[Mapping[str, Any]]) -> Claim:
    """Return a claim with its names spelt as in the rows, with which it is matched by name."""
    curve = find_curve(claim.curve, BUILT_IN_CURVES)
    return claim.model_copy(
        update={
            "operation": respell(claim.operation, [x["operation"] for x in identities]),
            "curve": curve.name
            if curve
            else respell(claim.curve, [x["curve"] for x in identities]),
            "parameters": _respell_parameters(claim.parameters),
        }
    )


def _respell_parameters(parameters: Mapping[str, Any]) -> dict[str, Any]:
    return {key: respell(value, _names_for(key)) for key, value in parameters.items()}


def _names_for(key: str) -> list[str]:
    if key in FORMULA_KEYS:
        return [
            getattr(formula, key)
            for operation in WORKLOADS
            for curve in BUILT_IN_CURVES
            for formula in formulas_for(operation, curve)
        ]
    if key in ("multiplier", "adder"):
        return list(UNIT_KINDS)
    field = BlockEngine.model_fields.get(key)
    return keywords(field.annotation) if field else []
