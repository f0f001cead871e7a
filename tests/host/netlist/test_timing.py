"""Clock limits that are estimated from a netlist's cells."""

import re
from functools import cache
from pathlib import Path

import pytest

from litepair.gateware.cores.standalone import TOP
from litepair.host.errors import BuildError
from litepair.host.flow.core.sources import core_sources
from litepair.host.flow.tools.yosys import synthesise
from litepair.host.netlist.cells import Cell, Netlist, read_netlist
from litepair.host.netlist.fpga import FAMILIES
from litepair.host.netlist.targets import DELAYS
from litepair.host.netlist.timing import TOLERANCE, Wires, estimated_mhz
from litepair.host.studies.array.simulator import tile_sources
from litepair.host.sweep.plan import load_plan

DOCS = Path(__file__).parents[3] / "docs"
# Each routed core's name in docs/figures.md, and its point in the sweep that routed it.
SPEED = {f"`{name}`": name for name in ("hydra", "dense256", "compact384", "binary163")}
SPEED |= {f"`{name}`": name for name in ("fast256", "fast384", "binary163-fast")}
YARDSTICKS = {
    "AES-128, iterative; 128 blocks": "AES iterative",
    "AES-128, pipelined": "AES pipelined",
    "SHA-512, iterative; 16 blocks": "SHA-512 iterative",
    "SHA-512, unrolled": "SHA-512 unrolled",
    "RSA-1024, right-to-left": "RSA-1024 right-to-left",
    "RSA-1024, left-to-right": "RSA-1024 left-to-right",
    "P-256, affine, bit-serial": "ECC-256A bit-serial",
    "P-256, Jacobian, bit-serial": "ECC-256J bit-serial",
    "P-256, on 33 DSPs": "ECC-256J on DSPs",
    "Tate, on one bit-serial multiplier": "Tate-256 bit-serial multipliers=1",
    "Tate, on three": "Tate-256 bit-serial multipliers=3",
    "Tate, on 33 DSPs": "Tate-256 on DSPs",
}


def period_ns(target, cells, wires=(1, 0)):
    return 1e3 / estimated_mhz(Netlist(cells, {}), DELAYS[target], Wires(*wires))


def flop(d, q):
    return Cell("TRELLIS_FF", {}, {"DI": (d,)}, {"Q": (q,)})


def lut(inputs, output):
    return Cell(
        "LUT4", {}, {x: (net,) for x, net in zip("ABCD", inputs, strict=False)}, {"Z": (output,)}
    )


def test_the_longest_path_between_registers_sets_the_limit():
    cells = [lut([3, 2], 4), flop(4, 2), lut([2], 3), flop(2, 5)]
    assert period_ns("ecp5", cells) == pytest.approx(0.525 + 2 * 0.236 + 3)


def test_a_net_is_slower_for_each_doubling_of_its_readers():
    cells = [flop(0, 2), *(flop(2, 3 + index) for index in range(8))]
    assert period_ns("ecp5", cells, (1, 0.5)) == pytest.approx(0.525 + 1 + 3 * 0.5)


def test_a_carry_chain_takes_no_general_wires():
    def adder(stages):
        cells = [flop(0, 2), flop(100 + stages - 1, 3)]
        for at in range(stages):
            inputs = {"A0": (2,), "CIN": (9 + at if at else 0,)}
            outputs = {"COUT": (10 + at,), "S0": (50 + at,), "S1": (100 + at,)}
            cells.append(Cell("CCU2C", {}, inputs, outputs))
        return period_ns("ecp5", cells)

    assert adder(30) - adder(10) == pytest.approx(20 * 0.071)


@pytest.mark.parametrize(
    ("registers", "expected"),
    [("", 0.303 + 1 + 2.823 + 1), ("A", 2.952 + 1), ("M", 0.303 + 1 + 1.416), ("AMP", 1.557)],
)
def test_a_dsps_own_registers_cut_its_path(registers, expected):
    parameters = {f"{name}REG": str(int(name in registers)) for name in "ABCMP"}
    cells = [
        Cell("FDRE", {}, {"D": (3,), "CE": (1,)}, {"Q": (2,)}),
        Cell("DSP48E1", parameters, {"A": (2,), "B": (1,)}, {"P": (3,)}),
    ]
    assert period_ns("artix7", cells) == pytest.approx(expected)


def test_logic_between_ports_is_timed():
    netlist = Netlist([lut([2], 3)], {"a": (2,), "y": (3,)})
    assert estimated_mhz(netlist, DELAYS["ecp5"], Wires(1, 0)) == pytest.approx(1e3 / 2.236)


def test_a_loop_is_refused():
    with pytest.raises(BuildError, match="combinational loop"):
        period_ns("ecp5", [lut([2], 3), lut([3], 2)])


@pytest.mark.parametrize("target", FAMILIES)
def test_every_cell_that_can_be_simulated_has_delays(target):
    assert DELAYS[target].keys() == FAMILIES[target].keys()


@cache
def documented_mhz(heading, column):
    """Return a column of the first table under a heading of docs/figures.md, by the first cell."""
    section = (DOCS / "figures.md").read_text().split(f"## {heading}\n")[1]
    table = re.search(r"(^\|.*\n)+", section, re.MULTILINE)[0].splitlines()
    titles, _, *lines = ([cell.strip() for cell in line.split("|")[1:]] for line in table)
    cells = {line[0]: line[titles.index(column)] for line in lines}
    return {name: float(text) for name, text in cells.items() if re.fullmatch(r"[\d.]+", text)}


def routed_mhz():
    return documented_mhz("Speed", "Routed MHz") | documented_mhz("The yardsticks", "MHz")


def assert_near(sources, routed):
    path = synthesise(sources.files, top=TOP, target="ecp5", label="a routed core")
    estimate = estimated_mhz(read_netlist(path, TOP), DELAYS["ecp5"])
    assert 1 / TOLERANCE < estimate / routed < TOLERANCE


def test_no_routed_core_is_left_out_below():
    assert routed_mhz().keys() == (SPEED | YARDSTICKS).keys()


@pytest.mark.slow
@pytest.mark.parametrize("name", SPEED | YARDSTICKS)
def test_the_estimate_is_near_the_routed_clock(name):
    sweep, label = ("speed", SPEED[name]) if name in SPEED else ("algorithms", YARDSTICKS[name])
    point = next(point for point in load_plan(sweep).points if point.label == label)
    assert_near(core_sources(point.subject.engine.spec), routed_mhz()[name])


@pytest.mark.slow
def test_so_is_that_of_the_arrays_tile_which_was_not_in_the_fit():
    routed = re.search(r"\*\*routed\*\* at ([\d.]+) MHz", (DOCS / "array.md").read_text())[1]
    assert_near(tile_sources(), float(routed))
