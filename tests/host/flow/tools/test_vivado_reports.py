"""The readers of Vivado's reports."""

import pytest

from litepair.host.errors import BuildError, InputError
from litepair.host.flow.tools.vivado_project import full_part
from litepair.host.flow.tools.vivado_reports import (
    Clock,
    Power,
    Utilisation,
    read_power,
    read_timing,
    read_utilisation,
)
from support.vivado import power_report, timing_report, utilisation_report

MET = ("2.000", "0.050", "3.000")
CLOCKS = [("clk100", 10, "", "", "3.000"), ("  sys", 10, *MET), ("eth", 40, "15.000", "0.1", "9.0")]
REPORTS = {
    read_utilisation: utilisation_report(),
    read_timing: timing_report(MET, CLOCKS),
    read_power: power_report(),
}


@pytest.fixture
def saved(tmp_path):
    def save(text):
        (tmp_path / "a.rpt").write_bytes(text.encode("latin-1"))
        return tmp_path / "a.rpt"

    return save


@pytest.mark.parametrize("star", ["", "*"])
def test_utilisation(saved, star):
    assert read_utilisation(saved(utilisation_report(star))) == Utilisation(
        luts=1500, ffs=1700, dsps=4, brams=1.5, part="xc7a35tcsg324-1", version="2023.2"
    )


def test_each_clock_has_its_own_limit(saved):
    timing = read_timing(saved(timing_report(MET, CLOCKS, unclocked=7)))
    assert (timing.met, timing.violations, timing.unclocked_pins) == (True, {}, 7)
    assert timing.clocks == {
        "clk100": Clock(required_mhz=100, fmax_mhz=None),
        "sys": Clock(required_mhz=100, fmax_mhz=125),
        "eth": Clock(required_mhz=25, fmax_mhz=40),
    }


@pytest.mark.parametrize(
    ("overall", "violations"),
    [
        (("-1.500", "0.050", "3.000"), {"setup": -1.5}),
        (("2.000", "-0.020", "3.000"), {"hold": -0.02}),
        (("inf", "NA", "-0.600"), {"pulse width": -0.6}),
    ],
)
def test_a_miss_counts_though_no_clock_misses_within_itself(saved, overall, violations):
    timing = read_timing(saved(timing_report(overall, CLOCKS)))
    assert (timing.met, timing.violations) == (False, violations)


def test_vivados_verdict_counts_where_the_slack_rounds_to_zero(saved):
    text = timing_report(("0.000",) * 3, CLOCKS, verdict="Timing constraints are not met.")
    assert not read_timing(saved(text)).met


def test_no_constraints_is_not_met(saved):
    text = timing_report(("NA",) * 3, [], verdict="There are no user specified timing constraints.")
    with pytest.raises(BuildError, match="the design has no timing constraints"):
        read_timing(saved(text))


def test_power_in_milliwatts(saved):
    assert read_power(saved(power_report(activity="C:/José/a.saif"))) == Power(
        total_mw=82.25,
        static_mw=70,
        dynamic_mw=12.25,
        components_mw={"Clocks": 4, "Slice Logic": 3, "Signals": 5, "Block RAM": 0.25},
        confidence="Medium",
        nets_matched=(2000, 5000),
    )


def test_power_in_watts_and_without_activity(saved):
    text = power_report(
        unit="W", total="9.5 (Junction temp exceeded!)", activity="---", matched="NA"
    )
    power = read_power(saved(text))
    assert (power.total_mw, power.dynamic_mw, power.components_mw["Block RAM"]) == (9500, 12, None)
    assert power.nets_matched is None


@pytest.mark.parametrize(("total", "message"), [("nan", "a number belongs"), ("<0.001", "small")])
def test_a_total_that_is_no_figure(saved, total, message):
    with pytest.raises(BuildError, match=message):
        read_power(saved(power_report(total=total)))


@pytest.mark.parametrize("read", REPORTS)
def test_windows_line_ends(saved, read):
    assert read(saved(REPORTS[read].replace("\n", "\r\n"))) == read(saved(REPORTS[read]))


@pytest.mark.parametrize("read", REPORTS)
def test_a_report_cut_anywhere_is_refused_or_read_the_same(saved, read):
    text, refused = REPORTS[read], 0
    whole = read(saved(text))
    for length in range(len(text)):
        try:
            assert read(saved(text[:length])) == whole
        except BuildError:
            refused += 1
    assert refused > 0.75 * len(text)  # A report may end with tables that are not read.


@pytest.mark.parametrize("read", REPORTS)
def test_other_files_are_refused(saved, tmp_path, read):
    for text in ("", "\xff\x00", *(REPORTS[other] for other in REPORTS if other is not read)):
        with pytest.raises(BuildError, match=r"a\.rpt: not Vivado's"):
            read(saved(text))
    with pytest.raises(BuildError, match=r"absent\.rpt: No such file"):
        read(tmp_path / "absent.rpt")


def test_parts():
    names = ("XC7A35T", "xc7a200t", "XC7A35TICSG324-1L")
    assert list(map(full_part, names)) == [
        "xc7a35tcsg324-1",
        "xc7a200tsbg484-1",
        "xc7a35ticsg324-1L",
    ]
    with pytest.raises(InputError, match="is no Artix-7 part"):
        full_part("LFE5U-85F")
