"""The multiplier that sums products, as each FPGA's netlist has it."""

from functools import cache

import pytest

from litepair.host.algebra.curves import BN254
from litepair.host.flow.core.sources import unit_sources
from litepair.host.netlist.fpga import FAMILIES
from litepair.host.netlist.targets import Flow, map_design
from litepair.host.netlist.unit_bench import InterpretedUnit, check_unit, run_products
from support.engines import prime_spec

UNIT = prime_spec(multiplier="sum_of_products").units[0]
# The ECP5's has the primitive, and the Artix-7's the portable version.
pytestmark = [pytest.mark.slow, pytest.mark.parametrize("target", FAMILIES)]


@cache
def lowered(target):
    return map_design(unit_sources(UNIT), Flow(target=target), "test").lowered


def test_it_agrees_with_the_model_on_36_dsps(target):
    check_unit(UNIT, lowered(target).circuit, BN254.field)
    assert lowered(target).area.dsps == 36


def test_nothing_switches_while_it_is_idle(target):
    windows = run_products(UNIT, InterpretedUnit(lowered(target).circuit), BN254.field, 0).counted
    assert windows.busy.zero_delay[1:].any()
    assert not windows.idle.unit_delay[1:].any()
