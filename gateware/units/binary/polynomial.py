"""Reduction and squaring modulo a fixed polynomial over GF(2), as networks of XOR gates."""

from operator import xor

from migen import C, Cat, Signal

from litepair.gateware.engine.datapath import BinaryDatapath
from litepair.gateware.logic import Logic, tree


def reduce_polynomial(logic: Logic, value: Signal, datapath: BinaryDatapath) -> Signal:
    """Return `value` modulo the field's polynomial, in the same cycle. The gates go in `logic`."""
    degree = datapath.degree
    taps = [tap for tap in range(degree) if datapath.polynomial >> tap & 1]
    while len(value) > degree:
        excess = value[degree:]
        terms = [value[:degree], *(excess << tap for tap in taps)]
        value = logic.wire("reduced", max(degree, len(excess) + taps[-1]), tree(xor, terms))
    return value


def square_polynomial(logic: Logic, a: Signal, datapath: BinaryDatapath) -> Signal:
    """Return a^2 in the field, by spreading the coefficients over the even powers and reducing."""
    spread = Cat(*(Cat(a[index], C(0, 1)) for index in range(datapath.degree)))
    return reduce_polynomial(logic, logic.wire("spread", 2 * datapath.degree - 1, spread), datapath)
