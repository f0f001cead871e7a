"""Reduction modulo a fixed polynomial over GF(2), as a network of XOR gates."""

from operator import xor

from migen import Signal

from litepair.gateware.engine.datapath import BinaryDatapath
from litepair.gateware.logic import Logic, tree


def reduce_polynomial(logic: Logic, value: Signal, datapath: BinaryDatapath) -> Signal:
    degree = datapath.degree
    taps = [tap for tap in range(degree) if datapath.polynomial >> tap & 1]
    while len(value) > degree:
        excess = value[degree:]
        terms = [value[:degree], *(excess << tap for tap in taps)]
        value = logic.wire("reduced", max(degree, len(excess) + taps[-1]), tree(xor, terms))
    return value
