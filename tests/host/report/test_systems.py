"""What a report says of whole SoCs, beside software and beside a board."""

import pytest

from litepair.host.report.contents import build_report
from litepair.host.report.systems import gain_of
from litepair.host.sweep.board.calibration import usable_samples
from litepair.host.sweep.counterparts import estimate_of
from litepair.host.sweep.results import Results, Sampling, SocShares
from support.rows import measured, row


def accelerated(engine_idle_mw, **changes):
    """It takes 17 µJ, of which 7 are above idle."""
    shares = SocShares(
        cpu_uj=1,
        cpu_share=0.1,
        asleep_cycles=6000,
        sleep_saves_uj=2,
        engine_uj=8,
        engine_idle_mw=engine_idle_mw,
    )
    return row("mine", lut=100, time=100, scope="soc", idle_mw=100, soc=shares, **changes)


# It takes 1,007 µJ above idle, and manages 20 operations a second.
WINDOWS = Sampling(windows=32, cycles=320_000, error_uj=9)
SOFTWARE = row("software", lut=32, time=50_000, scope="soc", idle_mw=81.86, sampling=WINDOWS)


def finding(*rows):
    section = build_report("", {"": Results(tools={}, rows=rows, skipped=[])}).sections[0]
    (only,) = section.findings
    return only.text


def test_the_engine_repays_its_idle_power_where_both_systems_draw_alike():
    gain = gain_of(accelerated(15), [SOFTWARE])
    assert (gain.times_less_energy, gain.break_even_rate) == pytest.approx((300, 15))
    text = finding(accelerated(15), SOFTWARE)
    assert all(x in text for x in ("300 times less", "error of 9.00", "from 15.0 operations"))


def test_the_shares_add_up_to_the_dynamic_energy():
    rows = [accelerated(15)]
    section = build_report("", {"": Results(tools={}, rows=rows, skipped=[])}).sections[0]
    cells = {column.title: column.value(rows[0]) for column in section.columns}
    shares = [cells[f"{name} µJ"] for name in ("engine", "CPU", "all-else", "dynamic")]
    assert shares == pytest.approx([8, 1, 1, 10])


def test_a_rate_that_software_cannot_reach_is_not_offered():
    text = finding(accelerated(30), SOFTWARE)
    assert "not repay its idle power at any rate that software can reach, which is up to 20" in text


def test_software_on_other_work_is_no_rival():
    assert gain_of(accelerated(15, curve="k163"), [SOFTWARE]) is None


def test_a_measurement_is_set_beside_the_whole_soc_before_the_core():
    core = row("mine", time=50, parameters={"digit": 4}, idle_mw=72)
    soc = accelerated(15, parameters={"digit": 4, "engine_cycles": core.cycles})
    board = measured(core)
    rows = [soc, core, board]
    assert (estimate_of(board, rows), estimate_of(board, rows[1:])) == (soc, core)
    (sample,), _ = usable_samples(rows)
    assert (sample.is_whole_soc, sample.counts) == (True, soc.activity)
    section = build_report("", {"": Results(tools={}, rows=rows, skipped=[])}).sections[-1]
    cells = {column.title: column.text(section.rows[0]) for column in section.columns}
    assert (cells["estimated above-idle µJ"], cells["estimate covers"]) == ("7.00", "whole SoC")
