"""No winner rests on an assumed clock, a hot chip's static power or an area of LUTs alone."""

import pytest

from litepair.host.sweep.leads import Doubt
from litepair.host.sweep.ranking import METRICS, verdict
from support.rows import clocked, measured, row

CLOCKED_METRICS = [name for name in METRICS if name != "area"]


def outcome(rows, metric):
    """Return the winner's name, or else why there is none."""
    result = verdict(rows, metric)
    return result.winner.design if result.winner else [doubt for _, doubt in result.doubts]


def at_limit(name, mhz, source="estimated", **changes):
    return clocked(name, mhz, fmax_mhz=mhz, fmax_source=source, **changes)


@pytest.mark.parametrize("metric", CLOCKED_METRICS)
@pytest.mark.parametrize("source", ["estimated", "routed"])
@pytest.mark.parametrize("clocks", [(50, 60), (33.3, 99.9), (10, 70)])
def test_twins_at_different_assumed_clocks_tie(metric, source, clocks):
    twins = [clocked(f"at {mhz}", mhz, fmax_source=source) for mhz in clocks]
    assert outcome(twins, metric) in ([Doubt.CLOCKS], [Doubt.NARROW])


def test_a_lead_that_holds_at_either_clock_wins():
    rows = [clocked("quick", 50, cycles=4000), clocked("slow", 60)]
    assert (outcome(rows, "time"), outcome(rows, "energy")) == ("quick", "quick")


def test_a_slower_engine_does_not_win_by_its_assumed_clock():
    rows = [clocked("quick", 30, cycles=4000), clocked("slow", 90)]
    assert outcome(rows, "time") == [Doubt.CLOCKS]


def test_a_row_at_its_limit_does_not_beat_its_twin_at_an_assumed_clock():
    assert outcome([at_limit("a", 100, "routed"), clocked("b", 50)], "time") == [Doubt.CLOCKS]


@pytest.mark.parametrize(
    ("source", "mhz", "expected"),
    [
        ("routed", 86, [Doubt.LIMITS]),
        ("routed", 90, "fast"),
        ("estimated", 120, [Doubt.LIMITS]),
        ("estimated", 130, "fast"),
    ],
)
def test_a_higher_limit_wins_only_beyond_its_error(source, mhz, expected):
    assert (
        outcome([at_limit("fast", mhz, source), at_limit("slow", 80, source)], "time") == expected
    )


@pytest.mark.parametrize(
    ("rival", "expected"),
    [
        ({"fmax_mhz": 70}, [Doubt.NEAR_MISS]),
        ({"fmax_mhz": 60}, "a"),
        ({"fmax_mhz": 70, "fmax_source": "routed"}, "a"),
        ({"fmax_mhz": 70, "cycles": 9000}, "a"),
        ({"fmax_mhz": 70, "flags": ["does not fit", "misses the clock"]}, "a"),
    ],
)
def test_no_row_wins_because_an_estimate_put_a_better_one_just_over_its_limit(rival, expected):
    missing = clocked("missing", 80, **{"cycles": 4000, "flags": ["misses the clock"]} | rival)
    assert outcome([clocked("a", 80), clocked("b", 80, cycles=9000), missing], "time") == expected


@pytest.mark.parametrize(
    ("limit", "expected"),
    [
        ({"fmax_mhz": 82}, [Doubt.LIMITS]),
        ({"fmax_mhz": 98}, "near"),
        ({"fmax_mhz": 82, "fmax_source": "routed"}, "near"),
    ],
)
def test_a_lead_must_hold_at_the_lowest_clock_that_an_estimate_allows(limit, expected):
    rows = [clocked("near", 80, cycles=7600, **limit), clocked("safe", 80, fmax_mhz=150)]
    assert outcome(rows, "time") == expected


def test_a_routed_row_does_not_beat_its_unrouted_twin_by_power():
    twins = [clocked("a", 80, fmax_source="routed", nj_per_cycle=0.3), clocked("b", 80)]
    assert outcome(twins, "power") == [Doubt.WIRES]


def test_two_programs_on_one_netlist_share_the_error_of_its_limit():
    short = at_limit("short", 80, cycles=7600, ffs=500)
    assert outcome([short, at_limit("long", 80, ffs=500)], "time") == "short"
    assert outcome([short, at_limit("two copies", 80, luts=2000, ffs=1000)], "time") == "short"
    assert outcome([short, at_limit("other", 80, luts=2000, ffs=500)], "time") == [Doubt.LIMITS]


@pytest.mark.parametrize("metric", METRICS)
def test_a_row_with_no_limit_wins_only_by_area(metric):
    unknown = {"fmax_mhz": None, "fmax_source": None}
    better = {"cycles": 2000, "nj_per_cycle": 0.1, "luts": 500}
    rival = clocked("worse", 400, **unknown)
    assert outcome([clocked("better", 400, fmax_mhz=450, **better), rival], metric) == "better"
    rows = [clocked("better", 400, **better, **unknown), rival]
    assert outcome(rows, metric) == ("better" if metric == "area" else [])


@pytest.mark.parametrize("metric", ["time", "power", "energy", "ep"])
def test_measured_twins_at_different_clocks_tie(metric):
    twins = [measured(clocked(f"at {x}", x), idle_mw=50 + x, noise_mw=0.01) for x in (50, 60)]
    assert outcome(twins, metric) == [Doubt.CLOCKS]


def test_a_measured_lead_beyond_the_clocks_wins():
    rows = [measured(clocked("quick", 60, cycles=4000)), measured(clocked("slow", 50))]
    assert (outcome(rows, "time"), outcome(rows, "energy")) == ("quick", "quick")


@pytest.mark.parametrize("change", [{"sensor": "ina226"}, {"shunt_mohm": 5}])
def test_twins_on_different_sensors_tie(change):
    twins = [measured(row(name), idle_mw=mw) for name, mw in (("a", 185), ("b", 200))]
    assert outcome(twins, "power") == "a"
    twins[1].measurement = twins[1].measurement.model_copy(update=change)
    assert outcome(twins, "power") == [Doubt.SENSORS]


def test_measured_twins_tie_though_the_board_warmed_up_between_them():
    twins = [measured(row(f"{mw}"), idle_mw=mw, noise_mw=0.01) for mw in (200, 203)]
    assert outcome(twins, "power") == [Doubt.NARROW]


def test_a_made_up_current_gives_no_verdict_on_power():
    rows = [measured(row(f"{x}", time=x), power_source="simulated") for x in (50, 100)]
    assert [name for name in METRICS if verdict(rows, name)] == ["time"]


@pytest.mark.parametrize(("target", "expected"), [("artix7", "hot"), ("ecp5", [Doubt.STATIC])])
def test_an_ecp5_winner_holds_at_a_tenth_of_the_static_power(target, expected):
    shared = {"static": 233, "target": target, "noise": [1]}
    rows = [row("hot", lut=100, time=60, **shared), row("frugal", lut=30, time=100, **shared)]
    assert outcome(rows, "energy") == expected
    rows[0] = row("better", lut=40, time=60, **shared)
    assert outcome(rows, "energy") == "better"


@pytest.mark.parametrize(
    ("target", "expected"),
    [("artix7", 1000 + 2 * 231 + 3 * 416), ("ecp5", 1000 + 2 * 536 + 3 * 402)],
)
def test_dsps_and_rams_count_as_their_share_of_the_part(target, expected):
    one = row("a", dsps=2, brams=3, target=target)
    assert (one.equivalent_area, one.equivalent_at_product) == (expected, expected / 1e4)
    assert (one.luts, one.at_product) == (1000, 0.1)


@pytest.mark.parametrize(
    ("blocks", "expected"),
    [
        ({"dsps": 20}, "logic"),
        ({"brams": 10}, "logic"),
        ({"dsps": 6}, [Doubt.BLOCKS]),
        ({"target": "asic", "ram_bits": 5000}, "logic"),
    ],
)
def test_fewer_luts_are_not_less_area(blocks, expected):
    logic = row("logic", luts=2000, noise=[1], target=blocks.get("target", "artix7"))
    assert outcome([row("blocks", noise=[1], **blocks), logic], "area") == expected


def test_twice_the_dsps_for_less_than_twice_the_speed_is_no_win():
    hydra = clocked("hydra", 80, luts=3730, dsps=33, brams=17, cycles=258_392)
    fast = {"luts": 4705, "dsps": 66, "brams": 17}
    assert outcome([hydra, clocked("fast", 80, cycles=145_197, **fast)], "at") == [Doubt.BLOCKS]
    assert outcome([hydra, clocked("fast", 80, cycles=120_000, **fast)], "at") == "fast"


def test_with_the_same_blocks_fewer_luts_win():
    rows = [row(f"{luts}", luts=luts, dsps=33, brams=17, noise=[1]) for luts in (3000, 4000)]
    assert outcome(rows, "area") == "3000"


@pytest.mark.parametrize(("ram_bits", "expected"), [(100, "less"), (101, [Doubt.MACROS])])
def test_standard_cells_win_no_power_by_moving_it_into_rams(ram_bits, expected):
    less = row("less", lut=5, target="asic", ram_bits=ram_bits, noise=[1])
    assert outcome([less, row("more", target="asic", ram_bits=100)], "power") == expected
