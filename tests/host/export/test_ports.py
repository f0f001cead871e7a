"""Runs support/port_cases.py on each bus, under Icarus Verilog."""

import pytest
from cocotb_tools.check_results import get_results
from cocotb_tools.runner import get_runner

from litepair.gateware.ports.core import ADAPTERS

TOP = "litepair_engine0"


@pytest.mark.parametrize("bus", ADAPTERS)
def test_a_port_works_with_foreign_bus_models(exported, tmp_path, bus):
    folder, runner = exported("binary163", bus), get_runner("icarus")
    runner.build(sources=[folder / f"{TOP}.v"], hdl_toplevel=TOP, build_dir=tmp_path)
    environment = {"BUS": bus, "EXPORT": str(folder), "COCOTB_LOG_LEVEL": "WARNING"}
    results = runner.test("support.port_cases", TOP, extra_env=environment, seed=1)
    cases, failures = get_results(results)
    assert cases > 0
    assert failures == 0
