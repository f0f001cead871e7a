"""Others' claims beside our verdicts."""

import pytest

from litepair.host.report.contents import build_report
from litepair.host.report.findings import findings
from litepair.host.sweep.results import Results, SweepRecord
from litepair.host.sweep.sweep_file import Claim
from support.rows import clocked, row


def claims_by_curve(digit, rival_power):
    claim = Claim(
        work="X",
        operation="ecmul",
        curve="b163",
        metric="power",
        parameters={"digit": digit},
        figure="1",
    )
    empty = {"operand_seeds": [], "synthesis_seeds": [], "coefficients": [], "published": []}
    record = SweepRecord(
        name="", file="", description="", note="", plugins={}, claims=[claim], **empty
    )
    rows = [
        row(f"d{size}", lut=power, noise=[1.01], curve=curve, parameters={"digit": size})
        for curve in ("b163", "k163")
        for size, power in ((1, 10), (2, rival_power))
    ]
    results = Results(tools={}, sweeps=[record], rows=rows, skipped=[])
    return [x.findings[0].claims for x in build_report("", {"run": results}, by="power").sections]


@pytest.mark.parametrize(
    ("digit", "rival_power", "ending"),
    [
        (1, 30, "Our ranking agrees."),
        (1, 10.01, "That is our lowest too, but no winner."),
        (
            2,
            30,
            "number 2 of 2, at 100 mW (+25.0%), behind our lowest. Our ranking differs in digit=1.",
        ),
        (2, 10.01, "level with our lowest. Our ranking differs in digit=1."),
        (3, 30, "which is not ranked here."),
    ],
)
def test_a_claim_is_judged_on_its_own_curve_only(digit, rival_power, ending):
    (text,), on_another_curve = claims_by_curve(digit, rival_power)
    assert (text.endswith(ending), on_another_curve) == (True, [])


def test_a_tie_names_variants_by_what_differs():
    names = ["d digit=1 method=naf", "d digit=1 method=binary", "other digit=1 method=naf", "x"]
    (finding,) = findings([row(name, noise=[1.01]) for name in names], ["area"], [])
    assert finding.text == (
        "a tie. d digit=1 method=naf (1,000 LUT equivalents) is lowest, and level with the same"
        " with method=binary (1,000 LUT equivalents); other digit=1 method=naf (1,000 LUT"
        " equivalents); 1 more."
    )


def test_a_tie_says_what_the_lead_rests_on():
    (finding,) = findings([clocked("a", 40), clocked("b", 50)], ["time"], [])
    assert finding.text == (
        "a tie. b (160 µs) is lowest, and level with a (200 µs; the lead rests on their different"
        " clocks)."
    )


def test_a_winner_that_leaves_no_room_for_the_soc_says_so():
    rows = [row("large", time=10, soc_overflows=["92 DSPs of 90"]), row("small")]
    (finding,) = findings(rows, ["time"], [])
    assert finding.text == "large (10.0 µs) wins. It fits the part alone, but not with the SoC."


@pytest.mark.parametrize(
    ("leader", "words"),
    [
        (
            clocked("a", 60, cycles=10),
            "60 MHz, assumed; its estimated limit is 100 MHz ±25%. The others run at 40 to 50 MHz.",
        ),
        (clocked("a", 100, fmax_source="routed"), "100 MHz, its routed limit. The others"),
        (clocked("a", 100), "100 MHz ±25%, its estimated limit."),
        (clocked("a", 60, fmax_mhz=None, fmax_source=None), "60 MHz, assumed; its limit is not"),
    ],
    ids=["assumed", "routed", "estimated", "unknown"],
)
def test_a_verdict_gives_its_clocks_unless_it_is_on_area(leader, words):
    time, area = findings([leader, clocked("b", 40), clocked("c", 50)], ["time", "area"], [])
    assert (time.clocks[: len(words)], area.clocks) == (words, "")


def test_a_verdict_gives_the_range_of_its_figure_and_its_lead():
    rows = [row("a", lut=30, glitches=2, noise=[1.5]), row("b", lut=50, noise=[1])]
    (power,) = findings(rows, ["power"], [])
    # Half the static power; and the larger synthesis, with glitches, at twice the price.
    assert power.uncertainty == (
        "65.0 to 250 mW over the assumptions and 2 syntheses. The next row is 20.0% higher."
    )


def test_a_clock_near_its_estimated_limit_widens_the_range_of_time():
    (time,) = findings([clocked("a", 96), clocked("b", 48)], ["time"], [])
    assert time.uncertainty.startswith("83.3 to 100 µs")
