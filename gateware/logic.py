"""Small Migen idioms that the engine and its units share."""

from collections.abc import Callable, Sequence
from operator import or_
from typing import Any

from migen import Cat, If, Module, Mux, Signal

# Migen expressions carry no type information.
Expression = Any


def tree(combine: Callable[[Expression, Expression], Expression], terms: Sequence[Any]) -> Any:
    """Combine terms as a balanced tree, so that logic depth grows with their logarithm."""
    if len(terms) == 1:
        return terms[0]
    half = len(terms) // 2
    return combine(tree(combine, terms[:half]), tree(combine, terms[half:]))


def any_of(*terms: Expression) -> Expression:
    """Return the bitwise OR of one or more terms, as a balanced tree."""
    return tree(or_, terms)


def one_hot(*choices: tuple[Expression, Expression]) -> Expression:
    """Return the value whose condition holds, or zero; at most one condition may hold."""
    return any_of(*(Mux(condition, value, 0) for condition, value in choices))


class Logic(Module):
    """A module that can name its intermediate values."""

    def wire(self, name: str, shape: int | tuple[int, bool], value: Expression) -> Signal:
        """Return `value` at an explicit width, which Verilog would otherwise infer."""
        signal = Signal(shape, name=name)
        self.comb += signal.eq(value)
        return signal

    def register(
        self,
        name: str,
        shape: int | tuple[int, bool],
        value: Expression,
        *,
        enable: Expression = None,
    ) -> Signal:
        """Return `value` one cycle later. It is data, so reset leaves it alone."""
        signal = Signal(shape, name=name, reset_less=True)
        self.sync += signal.eq(value) if enable is None else If(enable, signal.eq(value))
        return signal

    def strobes(self, name: str, strobe: Expression, cycles: int) -> list[Signal]:
        """Return a control bit delayed by 0, 1, ... `cycles` cycles. Reset clears them."""
        stages = [self.wire(name, 1, strobe)]
        stages += [Signal(name=f"{name}_{cycle + 1}") for cycle in range(cycles)]
        self.sync += Cat(*stages[1:]).eq(Cat(*stages[:-1]))
        return stages

    def carry_along(self, name: str, value: Expression, strobes: Sequence[Signal]) -> Expression:
        """Delay `value` by one register per strobe, each loaded only when its strobe is high."""
        for index, strobe in enumerate(strobes):
            value = self.register(f"{name}_{index}", len(value), value, enable=strobe)
        return value
