"""report.html in a browser. These tests share a module so that they share one start of it."""

import re
import shutil
import subprocess
from itertools import product
from pathlib import Path
from random import Random
from xml.etree import ElementTree

import pytest
from playwright.sync_api import expect

from litepair.host.report.files import load_results
from litepair.host.sweep.results import Breakdown, Skipped
from support.rows import clocked, measured, row

pytestmark = pytest.mark.usefixtures("without_trouble")
NAMES = [
    "<script>",
    "=1+1",
    "</script><img src=x onerror=alert(1)>",
    r"[a]_%&\input{x}",
    "<b>b</b>",
]
TOO_LARGE = "does not fit XC7A35T: 30,000 LUTs of 20,800"
METHODS = {"montgomery": 1, "binary": 1.9}


def grid_row(digit, multipliers, method):
    """A wider engine is quicker and draws more power, and the widest does not fit."""
    parameters = {"digit": digit, "multipliers": multipliers, "method": method}
    name = " ".join(f"{key}={value}" for key, value in parameters.items())
    size = digit * multipliers
    by_unit = {"full0": size, "holding1": 1, "holding2": 2, "cpu": 3}
    return row(
        f"grid coordinates=lopez_dahab {name}",
        parameters=parameters | {"registers": 32},
        time=METHODS[method] * (5000 / digit / multipliers**0.7 + 20),
        lut=size + 6,
        luts=900 + 110 * size,
        noise=[1.01],
        flags=[TOO_LARGE] if size == 96 else [],
        breakdown=Breakdown(by_class={"logic": size + 6}, by_unit=by_unit),
    )


GRID = [grid_row(*each) for each in product((1, 4, 16, 32), (1, 2, 3), METHODS)]
RANKED = [each for each in GRID if not each.flags]


@pytest.fixture(scope="module")
def grid_page(opened, results_of):
    point = {"parameters": {}, "operation": "ecmul", "curve": "b163", "reason": "needs <32> words"}
    return opened(results_of(GRID, [Skipped(design=name, **point) for name in ("one", "two")]))


@pytest.fixture
def grid(grid_page):
    yield grid_page
    grid_page.page.locator("[type=search]").fill("")


@pytest.fixture(scope="module")
def array(opened):
    """The released row of the array, and a twin in the same place that does not fit."""
    results = load_results(Path(__file__).with_name("released") / "sweep")
    small = results.rows[-1]
    name, keys = "parallel-subbytes-mixcolumns offline", {"mapping": "parallel-subbytes-mixcolumns"}
    changes = {"design": name, "parameters": small.parameters | keys, "flags": [TOO_LARGE]}
    results.rows = [small, small.model_copy(update=changes)]
    layouts = results.sweeps[0].entry("layouts")
    layouts[name] = layouts["small offline"]
    return opened(results)


def cells_of(latex):
    lines = (line for line in latex.splitlines() if " & " in line)
    layout = r"\\parbox\[t\]\{\d+pt\}\{\\raggedright (.*)\\strut\}|.*@\{\}\}(.*)\\end\{tabular\}"
    return [
        [re.sub(layout, r"\1\2", x).replace("\\\\", " ") for x in line[:-3].split(" & ")]
        for line in lines
    ]


def test_names_stay_text_in_the_table_the_charts_and_the_exports(opened, results_of):
    reader = opened(
        results_of([row(name, lut=10 + at, time=100 + at) for at, name in enumerate(NAMES)])
    )
    assert reader.column("design") == NAMES
    for title in ("Energy against power", "Dynamic power by unit"):
        shown = " ".join(reader.texts(reader.figure(title), "text"))
        assert [name for name in NAMES if name not in shown] == []

    name, picture = reader.download(reader.page.locator(".save-svg"))
    assert name == "ecmul-b163-on-artix7-energy-against-power.svg"
    assert set(NAMES) <= set(ElementTree.fromstring(picture).itertext())

    _, table = reader.download(reader.page.locator(".save-latex"))
    names = [cells[0] for cells in cells_of(table)]
    assert names[1:3] == [r"\textless{}script\textgreater{}", "=1+1"]
    assert names[4] == r"{[}a]\_\%\&\textbackslash{}input\{x\}"
    assert table.isascii()


def test_every_point_of_the_front_is_named_clear_of_the_lines(grid):
    figure = grid.figure("Energy against power")
    front = [
        one
        for one in sorted(RANKED, key=lambda each: each.power_mw)
        if not any(x.power_mw <= one.power_mw and x.energy_uj < one.energy_uj for x in RANKED)
    ]
    texts = grid.texts(figure, ".annotation-text")
    letters = list("ABCDEFGHIJKL"[: len(front)])
    assert texts[: len(front)] == letters
    key = texts[texts.index("grid coordinates=lopez_dahab method=montgomery:") + 1 :]
    columns = [[word for block in key[at::3] for word in block.split()] for at in range(3)]
    assert columns[0] == letters
    for words, name in zip(columns[1:], ("digit", "multipliers"), strict=True):
        assert list(filter(str.isdigit, words)) == [str(each.parameters[name]) for each in front]
    assert grid.clashes(figure) == []


def test_the_reader_chooses_the_axes_and_the_colours(grid):
    figure = grid.figure("Area against time")
    assert grid.texts(figure, ".legendtext")[:4] == [f"grid digit={x}" for x in (1, 4, 16, 32)]
    grid.choose(figure, x="clock", y="power", colouring="design and method")
    titles = grid.texts(figure, "h3, .xtitle, .ytitle")
    assert titles == ["Power against clock", "Clock, MHz", "Power, mW (estimated)"]
    assert grid.texts(figure, ".legendtext")[:2] == [f"grid method={x}" for x in METHODS]
    assert "80" in grid.texts(figure, ".xtick text")


@pytest.mark.slow
def test_a_hidden_series_loses_its_labels(grid):
    figure = grid.figure("Energy against power")
    first = figure.locator(".annotation-text", has_text=re.compile("^A$"))
    for count in (0, 1):
        figure.locator(".legendtoggle").first.click()
        expect(first).to_have_count(count, timeout=60_000)


def test_a_zoomed_logarithmic_axis_keeps_its_numbers(grid):
    figure = grid.figure("Energy against power")
    chart, spans = figure.locator(".chart"), []
    for _ in range(3):
        box = figure.locator(".nsewdrag").bounding_box()
        grid.page.mouse.move(box["x"] + 0.3 * box["width"], box["y"] + 0.3 * box["height"])
        grid.page.mouse.down()
        grid.page.mouse.move(box["x"] + 0.42 * box["width"], box["y"] + 0.42 * box["height"])
        with_old_range = chart.evaluate("x => x.layout.yaxis.range[0]")
        grid.page.mouse.up()
        zoomed = "([x, old]) => x.layout.yaxis.range[0] !== old"
        grid.page.wait_for_function(zoomed, arg=[chart.element_handle(), with_old_range])
        ticks = grid.texts(grid.settled(figure), ".ytick text")
        assert len(set(ticks)) == len(ticks) >= 2
        spans.append(float(ticks[-1]) / float(ticks[0]))
    assert chart.evaluate("x => x.layout.yaxis.type") == "log"
    assert 1 < spans[-1] < 1.02
    grid.choose(figure, y="energy")


@pytest.mark.parametrize(
    "title", ["Energy against power", pytest.param("Dynamic power by unit", marks=pytest.mark.slow)]
)
def test_a_saved_figure_fits_a_column_with_its_title(grid, opened, title):
    _, picture = grid.download(grid.figure(title).get_by_role("button", name="one column"))
    assert ElementTree.fromstring(picture).get("width") == "88mm"
    paper = opened(picture, suffix="svg")
    svg = paper.page.locator("svg")
    assert any(re.match(f"{title}.* ecmul b163 on artix7$", x) for x in paper.texts(svg, "text"))
    edge = svg.bounding_box()
    measure = "x => [x.getBoundingClientRect(), parseFloat(getComputedStyle(x).fontSize)]"
    for box, pixels in svg.locator("text").evaluate_all(f"all => all.map({measure})"):
        assert -1 <= box["left"] < box["right"] <= edge["width"]
        assert -1 <= box["top"] < box["bottom"] <= edge["height"]
        assert pixels * 72 / 96 > 6.9
    assert paper.clashes(svg) == []


def test_series_differ_in_more_than_their_colour(grid):
    symbols = grid.figure("Energy against power").locator(".legendpoints path")
    shapes = symbols.evaluate_all("all => all.map(x => x.getAttribute('d'))")
    assert len(set(shapes)) == len(shapes) == 5  # Four digit sizes, and what is not ranked.
    chart = grid.figure("Dynamic power by unit").locator(".chart")
    patterns = chart.evaluate("x => x.data.map(layer => layer.marker.pattern.shape)")
    assert len(set(patterns)) == 3


def test_the_breakdown_has_each_leader_and_words_for_units(grid):
    figure = grid.figure("Dynamic power by unit")
    assert grid.texts(figure, ".legendtext") == ["multiplier with adder", "compact adder", "CPU"]
    assert f"Lowest power, area {GRID[0].design}" in grid.texts(figure, ".annotation-text")


def test_the_clock_and_the_uncertainty_stand_beside_a_verdict(grid):
    verdict, clock, doubt = (
        grid.page.locator(".verdicts tr", has_text="Least time").locator("td").all_text_contents()
    )
    assert verdict.endswith("wins.")
    assert clock == "80 MHz, assumed; its estimated limit is 100 MHz ±25%."
    assert doubt.startswith("116 µs in every case.")


def test_latex_has_what_is_shown_in_the_columns_that_are_chosen(grid):
    page = grid.page
    page.locator("th button", has_text="energy µJ").click()
    page.locator("[type=search]").fill("digit=32")
    headings, *rows = cells_of(grid.download(page.locator(".save-latex"))[1])
    energies = [cells[headings.index(r"energy $\mu$J")] for cells in rows]
    assert energies == grid.column("energy µJ") == sorted(energies, key=float)
    assert (len(rows), sum(cells[0].endswith(r"\dag{}") for cells in rows)) == (6, 2)
    assert page.locator(".fit").text_content().endswith("These fit a page.")

    page.locator(".columns summary").click()
    page.locator(".columns label", has_text="time µs").uncheck()
    changed, *_ = cells_of(grid.download(page.locator(".save-latex"))[1])
    assert changed == [each for each in headings if not each.startswith("time")] != headings
    boxes = page.locator(".columns input")
    boxes.evaluate_all("all => all.forEach(box => box.checked || box.click())")
    assert re.search(r"\d+ pt too wide", page.locator(".fit").text_content())


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("pdflatex"), reason="pdflatex is not installed")
@pytest.mark.parametrize("options", ["onecolumn", "twocolumn"])
def test_a_long_table_compiles_and_fits_its_pages(opened, results_of, tmp_path, options):
    rows = [*GRID * 4, *map(row, NAMES)]
    reader = opened(results_of(rows))
    _, table = reader.download(reader.page.locator(".save-latex"))
    (tmp_path / "paper.tex").write_text(
        rf"\documentclass[{options}]{{article}}\begin{{document}}Text.{table}\end{{document}}"
    )
    command = ["pdflatex", "-interaction=nonstopmode", "-no-shell-escape", "paper.tex"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert (done.returncode, re.findall("Overfull.*|Float too large.*", done.stdout)) == (0, [])
    assert len(cells_of(table)) == len(rows) + table.count(r"\caption") > len(rows) + 1


@pytest.mark.parametrize(
    ("text", "count"),
    [("does not fit", 2), ("DIGIT=1", 6), ("digit=1 binary", 3), ("registers=32", 24), ("naf", 0)],
)
def test_the_filter_finds_names_notes_and_settings(grid, text, count):
    grid.page.locator("[type=search]").fill(text)
    assert len(grid.column("design")) == count
    assert grid.page.locator(".count").text_content() == f"{count} of 24"


def test_the_filter_holds_after_back(grid):
    grid.page.locator("[type=search]").fill("digit=4")
    grid.page.goto("about:blank")
    grid.page.go_back()
    grid.page.locator(".count", has_text="6 of 24").wait_for()
    assert grid.page.locator("[type=search]").input_value() == "digit=4"
    assert len(grid.column("design")) == 6


def test_skipped_points_are_listed_under_their_reason(grid):
    grid.page.locator(".skipped summary", has_text="needs <32> words").click()
    names = grid.page.locator(".skipped li").all_inner_texts()
    assert names == ["one (ecmul b163)", "two (ecmul b163)"]


def test_shaded_rows_have_a_key_and_a_reason(array):
    for section in array.page.locator("section").all():
        assert "is not ranked" in section.locator(".key").inner_text()
        assert section.locator("tr.unranked").get_attribute("title").endswith(TOO_LARGE)
    assert array.column("notes") == ["-", TOO_LARGE]


def test_names_stay_in_view_when_a_table_scrolls(array):
    frame = array.page.locator(".scroll").first
    assert frame.evaluate("x => { x.scrollLeft = x.scrollWidth; return x.scrollLeft }") > 200
    assert frame.locator("td").first.bounding_box()["x"] == frame.bounding_box()["x"]


@pytest.mark.parametrize(
    ("name", "least", "most"), [("a", 20, 100), ("a" * 300, 300, 400)], ids=["short", "long"]
)
def test_names_take_only_the_width_that_they_need(opened, results_of, name, least, most):
    cell = opened(results_of([row(name)])).page.locator(".rows td").first
    assert least < cell.bounding_box()["width"] < most


def test_a_rows_name_leads_to_its_drawing(array):
    array.page.get_by_role("link", name="parallel-subbytes-mixcolumns offline").first.click()
    drawing = array.page.locator(".layout:target")
    caption = "parallel-subbytes-mixcolumns offline: 3 cores"
    assert drawing.locator("summary").text_content() == caption
    assert drawing.locator(".link").count() == drawing.locator(".head").count() == 5
    _, picture = array.download(drawing.get_by_role("button"))
    assert caption in ElementTree.fromstring(picture).itertext()


def test_points_in_one_place_all_show_with_whole_names_and_units(array):
    figure = array.figure("Throughput against cores")
    below, above, *_ = figure.locator(".scatterlayer .point").all()
    assert below.bounding_box()["width"] > 1.3 * above.bounding_box()["width"]
    lines = array.hover(figure, above)
    assert {"small offline", "parallel-subbytes-mixcolumns offline", "3 cores"} < set(lines)
    assert lines.count("0.102 bits per cycle") == 2


@pytest.mark.slow
def test_trends_against_text_a_boolean_and_the_clock(opened, results_of):
    rows = [
        clocked(
            f"d method={method} divider={str(divider).lower()} clock_mhz={mhz}",
            mhz,
            parameters={"method": method, "divider": divider},
        )
        for method, divider, mhz in product(("naf", "<b>2020-01</b>"), (False, True), (40, 80))
    ]
    reader = opened(results_of(rows, against=["method", "divider", "clock_mhz"]))
    for name, ticks in (("method", ["naf", "<b>2020-01</b>"]), ("divider", ["false", "true"])):
        assert reader.texts(reader.figure(f"Area against {name}"), ".xtick text") == ticks
    figure = reader.figure("Energy against the clock")
    assert "d method=naf divider=false" in reader.texts(figure, ".legendtext")
    lines = reader.hover(figure, figure.locator(".scatterlayer .point").first)
    assert {"clock_mhz=40", "energy: 18.0 µJ"} < set(lines)


@pytest.mark.slow
def test_measured_rows_and_the_change_from_a_baseline(opened, results_of):
    estimates = [row("quick", time=50, parameters={"digit": 2}), row("slow", parameters={"x": 1})]
    baseline = results_of([row("quick", time=100)])
    reader = opened(results_of([*estimates, *map(measured, estimates)]), baseline=baseline)
    assert reader.column("energy change") == ["-50.0%", "-"]
    assert "3 of 4 rows are not in the baseline" in reader.page.locator(".warning").inner_text()

    section = reader.page.locator("section").nth(1)
    assert "rail power, measured" in section.locator("h2").text_content()
    assert reader.column("above-idle µJ", section=1) == ["5.00", "5.00"]
    energy = section.locator(".verdicts tr", has_text="Least energy").inner_text()
    assert "14.8 to 15.3 µJ within the measurement's error" in energy
    figure = section.locator("figure")
    figure.scroll_into_view_if_needed()
    assert reader.texts(reader.settled(figure), ".ytitle") == ["Energy, µJ (measured)"]
    lines = reader.hover(figure, figure.locator(".scatterlayer .point").first)
    assert lines == ["quick", "energy: 15 µJ", "power: 300 mW"]


@pytest.mark.slow
def test_two_thousand_rows_sort_and_filter(opened, results_of):
    rng = Random(0)
    luts = rng.sample(range(500, 20_000), 2000)
    rows = [
        row(f"d digit={at % 20} n={at}", luts=x, lut=rng.uniform(1, 90), time=rng.uniform(9, 900))
        for at, x in enumerate(luts)
    ]
    reader = opened(results_of([*rows, row("no area", luts=0).model_copy(update={"luts": None})]))
    assert reader.figure("Energy against power").locator(".point").count() > 2000
    by_area = [each.design for each in sorted(rows, key=lambda each: each.luts)]
    for expected in (by_area, by_area[::-1]):
        reader.page.get_by_role("button", name="LUTs").click()
        assert reader.column("design") == [*expected, "no area"]
    reader.page.locator("[type=search]").fill("digit=1")
    assert reader.page.locator(".count").text_content() == "100 of 2001"
