"""The netlist interpreter on a small Artix-7 core with DSPs, block RAM and LUT RAM."""

import json
from dataclasses import replace
from random import Random

import pytest

from litepair.gateware.cores.standalone import TOP
from litepair.host.errors import BuildError
from litepair.host.flow.core_bench import Bench, standalone_verilog
from litepair.host.flow.yosys import synthesise
from litepair.host.power import artix7
from litepair.host.power.activity import Activity, run_netlist
from litepair.host.power.cells import Cell, Netlist, read_netlist
from litepair.host.power.energy import load_coefficients
from support.engines import prime_spec, random_image

SPEC = prime_spec(bits=61, registers=256, program_words=2048)


@pytest.fixture(scope="module")
def mapped():
    return synthesise({"core.v": standalone_verilog(SPEC)}, top=TOP, target="artix7", label="test")


def run(lowered, seeds):
    bench, images = Bench(SPEC), [random_image(Random(seed), SPEC) for seed in seeds]
    for image, _ in images:
        bench.add_job(image, "main", [])
    expected = [(image.entries["main"].cycles, registers) for image, registers in images]
    return run_netlist(lowered, bench), expected


def test_random_programs_agree_with_the_simulator(mapped):
    netlist = read_netlist(mapped, TOP)
    outcome, expected = run(artix7.lower(netlist), range(6))
    assert [(result.cycles, result.outputs) for result in outcome.results] == expected

    area, busy, idle = artix7.area(netlist), outcome.busy, outcome.idle
    assert area.dsps == 2 * SPEC.datapath.digits + 1
    assert busy.cycles == expected[-1][0]
    assert 0 < busy.dsp_cycles < area.dsps * busy.cycles
    assert 0 < busy.bram_cycles < area.brams * busy.cycles
    assert (idle.net_toggles, idle.dsp_cycles, idle.bram_cycles) == (0, 0, 0)


def test_the_cycle_counter_toggles_as_a_binary_counter_does(mapped):
    names = json.loads(mapped.read_text())["modules"][TOP]["netnames"]
    counter = next(net["bits"] for name, net in names.items() if name.endswith("cycles"))
    lowered = artix7.lower(read_netlist(mapped, TOP))
    outcome, _ = run(replace(lowered, nets={"ff": counter, "lut": counter[:1], "net": []}), [0])
    steps = outcome.busy.cycles - 1
    assert outcome.busy.lut_toggles == steps
    assert outcome.busy.ff_toggles == 2 * steps - steps.bit_count()


def test_an_unknown_cell_is_refused():
    with pytest.raises(BuildError, match="no model of LDCE"):
        artix7.lower(Netlist([Cell("LDCE", {}, {"D": (2,)}, {"Q": (3,)})], {}))


def test_luts_used_as_ram_or_carry_count():
    cells = [
        Cell("LUT2", {}, {}, {"O": (2,)}),
        Cell("CARRY4", {}, {"S": (2, 3, 4, 0)}, {}),
        Cell("RAM32M", {}, {}, {}),
        Cell("RAMB18E1", {}, {}, {}),
    ]
    area = artix7.area(Netlist(cells, {}))
    assert (area.luts, area.brams) == (1 + 2 + 4, 0.5)


def test_power_from_counts():
    activity = Activity(
        cycles=10, lut_toggles=1000, ff_toggles=2000, net_toggles=4000, dsp_cycles=20, bram_cycles=5
    )
    picojoules = 10 * (19.5 + 32) + 230 + 50 + 600 + 194 + 95
    power = load_coefficients("artix7").dynamic_mw(activity, ffs=1000, clock_mhz=100)
    assert power == pytest.approx(picojoules * 1e-12 / 100e-9 * 1e3)
