"""The netlist interpreter on a small core with multipliers and RAMs, mapped to each target."""

from functools import cache
from random import Random

import numpy as np
import pytest

from litepair.host.errors import BuildError
from litepair.host.flow.core.bench import Bench
from litepair.host.flow.core.sources import core_sources
from litepair.host.netlist import fpga
from litepair.host.netlist.activity import totals
from litepair.host.netlist.cells import Cell, Netlist
from litepair.host.netlist.interpreter import run_core
from litepair.host.netlist.targets import Flow, map_design
from litepair.host.power.energy import TARGETS
from support.engines import prime_spec, random_image

SPEC = prime_spec(bits=44, registers=256, program_words=2048)
EVERY_TARGET = pytest.mark.parametrize(
    "target", [pytest.param(x, marks=[pytest.mark.slow] * (x == "asic")) for x in TARGETS]
)
PARTS = {"montgomery0", "pipelined1", "register file", "sequencer", "decode and write-back", "bus"}


@cache
def mapped(target):
    return map_design(core_sources(SPEC), Flow(target=target), "test")


def run(target, seeds):
    """Run a random program in each lane. Return what each gave, its windows and what it should."""
    benches, expected = [], []
    for seed in seeds:
        image, registers = random_image(Random(seed), SPEC)
        entry, bench = image.entries["main"], Bench(SPEC)
        bench.add_steps(bench.loading(image, "main", []))
        bench.add_run(entry)
        benches.append(bench)
        expected.append((entry.cycles, registers))
    lanes = run_core(mapped(target).lowered.circuit, benches)
    return (
        [(jobs[-1].cycles, jobs[-1].outputs) for jobs, _ in lanes],
        [x for _, x in lanes],
        expected,
    )


@EVERY_TARGET
def test_different_programs_in_every_lane_agree_with_the_simulator(target):
    results, windows, expected = run(target, range(64))
    assert results == expected
    assert [each.busy.zero_delay[0] for each in windows] == [cycles for cycles, _ in expected]


def test_a_lanes_counts_do_not_depend_on_its_neighbours():
    (alone,), among = run("artix7", [3])[1], run("artix7", range(6))[1][3]
    assert np.array_equal(alone.busy.zero_delay, among.busy.zero_delay)
    assert np.array_equal(alone.busy.unit_delay, among.busy.unit_delay)


@EVERY_TARGET
def test_every_part_works_when_busy_and_none_when_idle(target):
    (windows,), weigh = run(target, [1])[1], mapped(target).lowered.weights.apply
    busy, with_glitches = weigh(windows.busy.zero_delay), weigh(windows.busy.unit_delay)
    assert {part for part, counts in busy.items() if counts.get("net_toggles")} == PARTS
    assert totals(with_glitches)["net_toggles"] > totals(busy)["net_toggles"]
    assert not windows.idle.unit_delay[1:].any()


@pytest.mark.parametrize("target", fpga.FAMILIES)
def test_hard_blocks_count_only_their_active_cycles(target):
    (windows,), lowered = run(target, [1])[1], mapped(target).lowered
    busy = lowered.weights.apply(windows.busy.zero_delay)
    counts, area = totals(busy), lowered.area
    assert area.dsps == 2 * SPEC.datapath.digits + 1
    assert (
        0 < busy["montgomery0"]["dsp_cycles"] == counts["dsp_cycles"] < area.dsps * counts["cycles"]
    )
    assert 0 < busy["register file"]["bram_cycles"] < counts["bram_cycles"]
    assert counts["bram_cycles"] < area.brams * counts["cycles"]
    assert counts["ff_cycles"] == pytest.approx(area.ffs * counts["cycles"])
    # The adder holds two operands, a carry, a tag and its busy bit.
    adder_ffs = busy["pipelined1"]["ff_cycles"] / counts["cycles"]
    assert adder_ffs == 2 * SPEC.datapath.width + 1 + SPEC.register_bits + 1


def test_standard_cells_are_timed_and_their_rams_kept_apart():
    result = mapped("asic")
    assert 100 < result.fmax_mhz < 400
    assert result.lowered.area.ram_bits == 256 * (SPEC.datapath.width + 1) + 2048 * 42
    assert result.lowered.area.gates > 4 * result.lowered.area.ffs


def test_an_unknown_cell_is_refused():
    with pytest.raises(BuildError, match="no model of LDCE"):
        fpga.area(
            Netlist([Cell("LDCE", {}, {"D": (2,)}, {"Q": (3,)})], {}), fpga.FAMILIES["artix7"]
        )


def test_luts_used_as_ram_or_carry_count():
    cells = [
        Cell("LUT2", {}, {}, {"O": (2,)}),
        Cell("CARRY4", {}, {"S": (2, 3, 4, 0)}, {}),
        Cell("RAM32M", {}, {}, {}),
        Cell("RAMB18E1", {}, {}, {}),
    ]
    area = fpga.area(Netlist(cells, {}), fpga.FAMILIES["artix7"])
    assert (area.luts, area.brams) == (1 + 2 + 4, 0.5)
