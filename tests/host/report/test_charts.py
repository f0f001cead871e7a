"""What goes into the charts: colours, bars and trends."""

from itertools import product

import pytest

from litepair.gateware.engine.unit import UNIT_KINDS
from litepair.host.design import load_design
from litepair.host.report.charts.breakdowns import MAX_BARS, breakdown_charts
from litepair.host.report.charts.colouring import colourings
from litepair.host.report.charts.trade_offs import trade_off_charts
from litepair.host.report.charts.trends import trend_charts
from litepair.host.report.schedule import unit_names
from litepair.host.report.units import kind_in_words, part_in_words
from support.rows import clocked, row


def test_each_of_a_few_designs_gets_a_colour():
    rows = [row(f"{name} digit={x}", parameters={"digit": x}) for name in "abc" for x in (1, 2)]
    first, second = colourings(rows)
    assert (first.series, first.of_rows) == (["a", "b", "c"], [0, 0, 1, 1, 2, 2])
    assert second.series[:2] == ["a digit=1", "a digit=2"]


def test_a_design_with_most_of_the_rows_is_divided_by_what_matters_most():
    rows = [
        row(f"a x={x} digit={digit}", parameters={"x": x, "digit": digit}, time=900 / digit + x)
        for x, digit in product((1, 2, 3), (16, 4))
    ]
    first, *_ = colourings([*rows, row("b", parameters={"x": 1, "digit": 163})])
    assert first.series == ["a digit=4", "a digit=16", "b"]


def test_of_too_many_designs_those_with_the_least_energy_keep_a_symbol():
    (only,) = colourings([row(f"d{at}", time=100 - at) for at in range(30)])
    assert only.series == [*(f"d{at}" for at in range(19, 30)), "others"]


def test_different_operations_are_named_and_compared_by_the_bit():
    rows = [row("d", operation=name, payload_bits=128) for name in ("aes", "ecmul")]
    first, second = trade_off_charts(rows)
    assert (first["y"], second["x"]) == ("energy_nj_per_bit", "throughput_mbps")
    assert [each["name"] for each in first["rows"]] == ["d, aes b163", "d, ecmul b163"]


def test_leaders_keep_their_bars_however_poor_their_product():
    rows = [row(f"d{at}", time=100 + at) for at in range(20)]
    rows += [row("frugal", lut=1, time=9000), row("tiny", luts=10, time=20_000)]
    bars = breakdown_charts(rows, are_rivals=True)[0]["bars"]
    assert len(bars) == MAX_BARS
    assert [tuple(bar.values()) for bar in bars[-2:]] == [
        ("frugal", "Lowest power"),
        ("tiny", "Lowest area"),
    ]


def test_every_built_in_unit_has_a_name_in_words():
    own = [kind for kind, unit in UNIT_KINDS.items() if unit.__module__.startswith("litepair.gate")]
    assert "holding" in own
    assert [kind for kind in own if kind_in_words(kind) == kind] == []
    assert unit_names(load_design("hydra").specs[0])[-1].startswith("compact adder")


@pytest.mark.parametrize(
    ("part", "words"),
    [
        ("sha512_unrolled0", "unrolled SHA-512 (unit 0)"),
        ("my_own2", "my_own (unit 2)"),
        ("bus",) * 2,
    ],
)
def test_a_part_in_words(part, words):
    assert part_in_words(part) == words


def names_on_lines(chart):
    return sorted([text.split("<br>")[0] for text in line["hovertext"]] for line in chart["data"])


def test_every_row_that_has_a_like_is_on_a_line():
    rows = [
        row(f"{name} {clock} {digit}", parameters={"digit": digit}, clock_mhz=clock)
        for name, clock, digit in product("ab", (50, 100), (14, 7))
    ]
    charts = trend_charts([*rows, row("alone", parameters={"digit": 1, "adders": 2})], ["digit"])
    assert [chart["title"].split()[0] for chart in charts] == ["Area", "Time", "Power", "Energy"]
    assert names_on_lines(charts[0]) == [
        [f"{name} {clock} 7", f"{name} {clock} 14"] for name, clock in product("ab", (100, 50))
    ]


def test_rows_with_no_like_are_drawn_without_lines():
    rows = [clocked(f"d{mhz}", mhz, parameters={"digit": mhz}) for mhz in (40, 50)]
    (points,) = trend_charts(rows, ["clock_mhz"])[0]["data"]
    assert (points["mode"], points["x"]) == ("markers", [40, 50])


def test_a_list_of_units_is_a_parameter_too():
    rows = [row(kind, parameters={"units": [{"kind": kind}]}) for kind in ("a", "b")]
    ticks = trend_charts(rows, ["units", "absent"])[-1]["layout"]["xaxis"]["ticktext"]
    assert ticks == ['[{"kind": "a"}]', '[{"kind": "b"}]']
