"""From counts to milliwatts."""

import pytest

from litepair.gateware.cores.standalone import Sources
from litepair.host.errors import InputError
from litepair.host.flow.tools.liberty import library_text, parse_library
from litepair.host.inputs import PRESETS
from litepair.host.netlist import asic
from litepair.host.netlist.activity import totals
from litepair.host.netlist.area import Area
from litepair.host.netlist.cells import Cell, Netlist
from litepair.host.netlist.interpreter import run_stimulus
from litepair.host.netlist.models.library_cells import Library
from litepair.host.power.energy import load_coefficients

ARTIX7, ECP5 = (PRESETS / "coefficients" / f"{name}.toml" for name in ("artix7", "ecp5"))
COUNTS = {"cycles": 10, "ff_cycles": 10_000, "lut_toggles": 1000, "ff_toggles": 2000}
COUNTS |= {"net_toggles": 4000, "dsp_cycles": 20, "bram_cycles": 5}


def test_power_from_counts():
    picojoules = 10 * (19.5 + 32) + 230 + 50 + 600 + 194 + 95
    (terms,) = load_coefficients(ARTIX7).milliwatts({"core": COUNTS}, 100).values()
    assert sum(terms.values()) == pytest.approx(picojoules * 1e-12 / 100e-9 * 1e3)


def test_routed_nets_are_priced_by_length_instead():
    prices = load_coefficients(ECP5)
    plain, routed = (
        sum(prices.picojoules(x).values()) for x in (COUNTS, COUNTS | {"tile_toggles": 1e4})
    )
    assert routed - plain == pytest.approx(167 - 600)


def test_what_does_not_fit_is_named():
    area = Area(luts=20800, ffs=10, dsps=94, brams=50.5)
    assert load_coefficients(ARTIX7).overflows(area) == ["94 DSPs of 90", "50.5 RAMs of 50"]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("static_mw", "static", "static = 70: unknown key; allowed: target, part"),
        ("= 9.7", "= -1", "dsp_pj_per_cycle = -1: must be greater"),
        ('"artix7"', '"zynq"', "target = 'zynq': must be one of artix7, ecp5, asic"),
        ('"artix7"', "[1]", "must be one of artix7"),
        ('"estimated"', '"measured"', "source = 'measured': must be 'estimated' or 'borrowed'"),
    ],
)
def test_a_bad_coefficient_file(tmp_path, old, new, message):
    (tmp_path / "mine.toml").write_text(ARTIX7.read_text().replace(old, new))
    with pytest.raises(InputError, match=message):
        load_coefficients(tmp_path / "mine.toml")


def test_a_file_need_not_state_the_conditions_of_its_static_power(tmp_path):
    (tmp_path / "mine.toml").write_text(ECP5.read_text().replace("static_conditions", "#"))
    mine = load_coefficients(tmp_path / "mine.toml")
    assert (mine.static_mw, mine.static_conditions) == (233, None)


def test_standard_cell_energy_against_the_library_read_by_eye():
    """A flip-flop that drives its own input through an inverter toggles in every cycle."""
    cells = [
        Cell("DFFPOSX1", {}, {"CLK": (2,), "D": (3,)}, {"Q": (4,)}),
        Cell("INVX1", {}, {"A": (4,)}, {"Y": (3,)}),
    ]
    library = Library(parse_library(library_text()))
    lowered = asic.lower(Netlist(cells, {}), library, Sources({}, {}, ["unit"]))
    _, windows = run_stimulus(lowered.circuit, (2,), (4,), [("", 0)] + [("busy", 0)] * 100)
    counts = totals(lowered.weights.apply(windows.busy.zero_delay))

    assert (lowered.area.gates, counts["net_toggles"]) == (round((96 + 16) / 24), 200)
    assert counts["clock_pj"] / 100 == pytest.approx(0.0069 + 0.1147 + 0.0279 * 1.8**2, rel=0.01)
    assert counts["switching_pj"] / 100 == pytest.approx((0.0088 + 0.0093) * 1.8**2 / 2, rel=0.01)
    assert library.cell("FAX1").tables == {"YC": 0b11101000, "YS": 0b10010110}
    assert library.cell("MUX2X1").tables == {"Y": 0b01010011}
