"""The public interface of an arithmetic unit, and the registry that design files name."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, fields, is_dataclass
from typing import ClassVar, NamedTuple, TypeVar

from migen import Module, Signal

from litepair.gateware.engine.datapath import Datapath
from litepair.gateware.engine.operations import MODE_BITS, SHIFT_BITS, Operation
from litepair.gateware.logic import Expression, Logic


@dataclass(frozen=True, kw_only=True)
class Timing:
    """When a unit answers and when it can start again, in cycles counted from its start."""

    latency: int
    # Two operations on one unit may not claim the same cycle.
    claims: tuple[int, ...] = (0,)
    # The same for a second resource of the unit, such as its last stage.
    stage_claims: tuple[int, ...] = ()
    # Operations pack without gaps if they start a multiple of so many cycles apart.
    period: int = 1


class Controls(NamedTuple):
    """What a unit is told to do, as `UnitPort` describes it."""

    start: Mapping[Operation, Expression]
    current: Mapping[Operation, Expression]
    condition: Expression


class UnitPort:
    """The wires between the engine and one unit."""

    def __init__(self, *, operations: Iterable[Operation], width: int, tag_bits: int) -> None:
        # To the unit. One strobe pulses per operation; the rest is valid in that cycle only.
        self.start = {each: Signal(name=f"start_{each.name}") for each in operations}
        # With a start, the same as `start`. It then stays, and all units share it, so logic that
        # it steers switches less, and synthesis builds that logic once for units that are alike.
        self.current = {each: Signal(name=f"current_{each.name}") for each in self.start}
        self.a = Signal(width)
        self.b = Signal(width)
        self.c = Signal(width)  # Only for an operation with `whole_c`.
        self.condition = Signal()
        self.shift = Signal(SHIFT_BITS)
        self.mode = Signal(MODE_BITS)  # Only for an operation with `has_mode`.
        self.tag = Signal(tag_bits)
        # On a deep engine: `start`, `current` and `condition`, a cycle earlier.
        self.ahead: Controls | None = None
        # From the unit. `done` pulses `latency` cycles after the start of an operation that
        # writes; the result and the tag that it started with are valid in that cycle only.
        self.done = Signal()
        self.result = Signal(width)
        self.result_tag = Signal(tag_bits)
        # Optional: `done`, a cycle earlier, which gives it time to cross a deep engine.
        self.finishing: Signal | None = None

    def decoded(
        self, logic: Logic, name: str, rule: Callable[[Controls], Expression]
    ) -> Expression:
        """Return a bit that follows from the controls, and comes from a register where it can."""
        if self.ahead is None:
            return rule(Controls(self.start, self.current, self.condition))
        return logic.strobes(name, rule(self.ahead), 1)[-1]


class Unit(ABC):
    """A unit's parameters, from which its timing and its hardware follow.

    Subclasses are frozen, keyword-only dataclasses with a `datapath` field. A design file
    supplies their other fields.
    """

    kind: ClassVar[str]
    field: ClassVar[str]
    # The first says what the unit is: a multiplier or an adder.
    operations: ClassVar[tuple[Operation, ...]]
    # Whether the result stays still between operations, so that it need not be masked off.
    holds_result: ClassVar[bool] = False
    # The source of any Verilog modules that `build` instantiates.
    verilog: ClassVar[str] = ""

    datapath: Datapath

    @abstractmethod
    def timing(self, operation: Operation, digits: int) -> Timing:
        """Return the timing of an operation, given the digit count loaded with the modulus."""

    def timing_with(self, operation: Operation, digits: int, modulus: int) -> Timing:
        """As `timing`, for a unit that is quicker with some moduli."""
        return self.timing(operation, digits)

    @abstractmethod
    def build(self, port: UnitPort) -> Module:
        """Return the hardware behind `port`."""


UNIT_KINDS: dict[str, type[Unit]] = {}
U = TypeVar("U", bound=type[Unit])


def register_unit(unit: U) -> U:
    """Class decorator that lets design files name a unit by its `kind`."""
    if unit.kind in UNIT_KINDS:
        raise ValueError(f"a unit of kind {unit.kind!r} is already registered")
    # A core's signature and the cache tell units apart by their repr.
    if any(unit.__qualname__ == other.__qualname__ for other in UNIT_KINDS.values()):
        raise ValueError(f"another unit's class is called {unit.__qualname__} too; rename one")
    if not is_dataclass(unit) or "datapath" not in (field.name for field in fields(unit)):
        raise ValueError(f"{unit.__qualname__} must be a dataclass with a datapath field")
    if not (isinstance(unit.operations, tuple) and unit.operations):
        raise ValueError(f"{unit.__qualname__}.operations must be a tuple, as in (POLYMUL,)")
    UNIT_KINDS[unit.kind] = unit
    return unit
