"""The ternary engine's adders, which also copy, select and test for zero."""

from dataclasses import dataclass
from typing import ClassVar

from migen import Cat, Module, Mux

from litepair.gateware.engine.datapath import TernaryDatapath
from litepair.gateware.engine.operations import IS_ZERO, SELECT, SHIFT, Operation
from litepair.gateware.engine.ternary_operations import (
    TRIT_ADD,
    TRIT_ADD_ADD,
    TRIT_ADD_SUBTRACT,
    TRIT_NEGATE,
    TRIT_SUBTRACT,
)
from litepair.gateware.engine.unit import Timing, Unit, UnitPort, register_unit
from litepair.gateware.logic import Expression, any_of, one_hot
from litepair.gateware.units.ternary.trit_logic import TritLogic, chosen, planes_of, word_of


@register_unit
@dataclass(frozen=True, kw_only=True)
class TernaryAlu(Unit):
    """Does any of its operations in one cycle, and can start one in every cycle."""

    datapath: TernaryDatapath

    kind = "two_input"
    field = "ternary"
    operations: ClassVar[tuple[Operation, ...]] = (
        *(TRIT_ADD, TRIT_SUBTRACT, TRIT_NEGATE),
        *(SHIFT, SELECT, IS_ZERO),
    )
    holds_result = True

    def timing(self, operation: Operation, digits: int) -> Timing:
        return Timing(latency=1)

    def build(self, port: UnitPort) -> Module:
        return _TernaryAluLogic(self.datapath, port)


@register_unit
@dataclass(frozen=True, kw_only=True)
class ThreeInputAlu(TernaryAlu):
    """Also gives a + b ± c in one cycle, which costs the register file a full third read port."""

    kind = "three_input"
    operations = (*TernaryAlu.operations, TRIT_ADD_ADD, TRIT_ADD_SUBTRACT)


class _TernaryAluLogic(TritLogic):
    """A copy is a sum with zero, which passes even bits that are no trit."""

    def __init__(self, datapath: TernaryDatapath, port: UnitPort) -> None:
        degree, busy = datapath.degree, self.strobes("busy", any_of(*port.start.values()), 1)

        def doing(*operations: Operation) -> Expression:
            return any_of(0, *(port.current[each] for each in operations if each in port.current))

        copy_a = self.wire("copy_a", 1, doing(SHIFT, IS_ZERO) | doing(SELECT) & port.condition)
        copy_b = self.wire("copy_b", 1, doing(SELECT) & ~port.condition)
        adding = doing(TRIT_ADD, TRIT_ADD_ADD, TRIT_ADD_SUBTRACT)
        a, b, c = (planes_of(word, degree) for word in (port.a, port.b, port.c))
        terms = [
            chosen((copy_a | adding | doing(TRIT_SUBTRACT), a)),
            chosen((copy_b | adding, b), (doing(TRIT_SUBTRACT, TRIT_NEGATE), -b)),
        ]
        if TRIT_ADD_ADD in port.current:
            terms.append(chosen((doing(TRIT_ADD_ADD), c), (doing(TRIT_ADD_SUBTRACT), -c)))
        total = self.total(degree, [self.trits("term", degree, each) for each in terms])
        spare = one_hot((copy_a, port.a[2 * degree :]), (copy_b, port.b[2 * degree :]))
        result = Cat(word_of(total), self.wire("spare", datapath.width - 2 * degree, spare))
        value = self.register("value", datapath.width, result, enable=busy[0])

        testing = self.register("testing", 1, doing(IS_ZERO), enable=busy[0])
        self.comb += [
            port.done.eq(busy[1]),
            port.result.eq(Cat(value[:-1], Mux(testing, value == 0, value[-1]))),
            port.result_tag.eq(self.carry_along("tag", port.tag, busy[:1])),
        ]
