"""Different ways to do one operation, which a sweep can choose among by coordinates and method."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, TypeVar

from litepair.host.algebra.curve import (
    BinaryCurve,
    Curve,
    EdwardsCurve,
    MontgomeryCurve,
    PairingCurve,
    TateCurve,
    WeierstrassCurve,
)
from litepair.host.algebra.field import Word
from litepair.host.algebra.program import Entry, Program
from litepair.host.algebra.supersingular import EtaCurve
from litepair.host.algorithms.curves.endomorphisms import has_endomorphism
from litepair.host.algorithms.curves.programs import multiply_by_windows
from litepair.host.algorithms.registry import program_of
from litepair.host.algorithms.words import Group
from litepair.host.algorithms.workloads import WORKLOADS

Function = Callable[[Any, Sequence[Word]], Sequence[Word]]
F = TypeVar("F", bound=Function)
Recode = Callable[[Sequence[int]], list[int]]


@dataclass(frozen=True, kw_only=True)
class Formula:
    """One way to do an operation on a type of curve, named by its coordinates and method."""

    operation: str
    curve_type: type
    coordinates: str
    method: str
    function: Function | None = None  # None stands for the firmware's own program.
    recode: Recode = list
    variable_time: bool = False
    suits: Callable[[Any], bool] | None = None  # If it is for only some curves of its type.
    fallback_names: tuple[str, str] | None = None  # The coordinates and method of its fallback.

    def program(self, curve: Curve) -> Program:
        """Return the program that does the operation this way on a curve."""
        workload = WORKLOADS[self.operation]
        if self.function is None:
            return program_of(curve, workload.program)
        inputs = len(self.recode(workload.sample(curve).inputs))
        return Program(
            name=f"{curve.name}_{self.operation}_{self.coordinates}_{self.method}",
            field=curve.field,
            entries={
                workload.entry: Entry(partial(self.function, curve), inputs, self.variable_time)
            },
        )


_FORMULAS = [
    Formula(operation=operation, curve_type=curve_type, coordinates=coordinates, method=method)
    for operation, curve_type, coordinates, method in (
        ("ecmul", BinaryCurve, "lopez_dahab", "montgomery"),
        ("ecmul", EdwardsCurve, "extended", "window"),
        ("pair", PairingCurve, "projective", "optimal_ate"),
        ("pair", TateCurve, "jacobian", "tate"),
        ("pair", EtaCurve, "affine", "eta_t"),
        ("x25519", MontgomeryCurve, "projective", "montgomery"),
    )
]


def _multiplications(operation: str, curve_type: type, parts: int, method: str) -> list[Formula]:
    """The firmware splits the scalar where it can. A sweep may still ask for plain windows."""

    def splits(curve: WeierstrassCurve) -> bool:
        return has_endomorphism(Group(curve, parts))

    def by_windows(curve: WeierstrassCurve, words: Sequence[Word]) -> list[Word]:
        return multiply_by_windows(Group(curve, parts), words)

    formula = partial(Formula, operation=operation, curve_type=curve_type)
    windows = partial(formula, coordinates="jacobian", method="window")
    return [
        formula(
            coordinates="projective",
            method=method,
            suits=splits,
            fallback_names=("jacobian", "window"),
        ),
        windows(suits=lambda curve: not splits(curve)),
        windows(suits=splits, function=by_windows),
    ]


_FORMULAS += _multiplications("ecmul", WeierstrassCurve, 1, "glv")
_FORMULAS += _multiplications("g2mul", PairingCurve, 2, "gls")


def register_formula(
    operation: str,
    curve_type: type,
    *,
    coordinates: str,
    method: str,
    recode: Recode = list,
    variable_time: bool = False,
) -> Callable[[F], F]:
    """Decorate a function from a curve and the operation's input words to its output words.

    `recode` is work left to the host: it turns the operation's operands into the input words.
    Without `variable_time`, the compiler refuses a function that branches.
    """
    if operation not in WORKLOADS:
        raise ValueError(f"operation {operation!r} must be one of {', '.join(WORKLOADS)}")

    def register(function: F) -> F:
        key = operation, curve_type, coordinates, method
        if any(key == (x.operation, x.curve_type, x.coordinates, x.method) for x in _FORMULAS):
            raise ValueError(f"{operation} already has method {method!r} in {coordinates!r}")
        _FORMULAS.append(
            Formula(
                operation=operation,
                curve_type=curve_type,
                coordinates=coordinates,
                method=method,
                function=function,
                recode=recode,
                variable_time=variable_time,
            )
        )
        return function

    return register


def registered_formulas() -> list[Formula]:
    """Return a copy of the list of all formulas, in the order of their registration."""
    return list(_FORMULAS)


def unregister_formula(formula: Formula) -> None:
    """Undo `register_formula`, as when a plugin is unloaded."""
    _FORMULAS.remove(formula)


def find_formula(operation: str, curve: Curve, *, coordinates: str, method: str) -> Formula:
    """Return the formula with these names. It must be one that `formulas_for` gives."""
    formulas = formulas_for(operation, curve)
    return next(x for x in formulas if (x.coordinates, x.method) == (coordinates, method))


def formulas_for(operation: str, curve: Curve) -> list[Formula]:
    """Return the formulas that apply, the firmware's first."""
    of_type = (x for x in _FORMULAS if x.operation == operation and isinstance(curve, x.curve_type))
    return [x for x in of_type if not x.suits or x.suits(curve)]
