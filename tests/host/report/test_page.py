"""report.html in headless Chromium, offline."""

import shutil
from pathlib import Path
from random import Random
from xml.etree import ElementTree

import pytest
from playwright.sync_api import sync_playwright

from support.commands import litepair
from support.rows import row, saved

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
pytestmark = pytest.mark.skipif(not CHROMIUM, reason="Chromium is not installed")
NAMES = [
    "<script>",
    "=1+1",
    "</script><img src=x onerror=alert(1)>",
    r"[a]_%&\input{x}",
    "<b>b</b>",
]


@pytest.fixture
def open_page(tmp_path):
    """Open the page of some rows. It must raise no error or dialog, and fetch nothing."""
    trouble = []

    def open_(rows):
        assert litepair("compare", saved(tmp_path / "run", rows), "--out", tmp_path).returncode == 0
        address = (tmp_path / "report.html").as_uri()
        page = browser.new_page(offline=True)
        page.on("pageerror", trouble.append)
        page.on("dialog", lambda dialog: trouble.append(dialog.message) or dialog.dismiss())
        page.on("request", lambda x: x.url.startswith((address, "blob:")) or trouble.append(x.url))
        page.goto(address)
        page.wait_for_selector(".chart .main-svg .point")
        return page

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM)
        yield open_
        browser.close()
    assert not trouble


def download(page, button):
    with page.expect_download() as started:
        page.locator(button).first.click()
    return started.value.suggested_filename, Path(started.value.path()).read_text()


def designs(page):
    return page.eval_on_selector_all(
        "table.rows tbody tr:not([hidden])", "rows => rows.map(row => row.cells[0].textContent)"
    )


def test_names_stay_text_in_the_table_the_charts_and_the_exports(open_page):
    page = open_page([row(name, lut=10 + at, time=100 + at) for at, name in enumerate(NAMES)])
    assert designs(page) == NAMES
    for chart in page.locator(".chart").all():
        chart.scroll_into_view_if_needed()
        chart.locator(".main-svg").first.wait_for()
        assert set(NAMES) <= set(map(str.strip, chart.locator("text").all_text_contents()))

    name, picture = download(page, ".save-svg")
    assert name == "ecmul-b163-on-artix7-energy-against-power.svg"
    assert {*NAMES, "Pareto front", "equal product"} <= set(
        ElementTree.fromstring(picture).itertext()
    )

    _, table = download(page, ".save-latex")
    cells = [line.split(" & ")[0] for line in table.splitlines() if " & " in line]
    assert cells[1:3] == [r"\textless{}script\textgreater{}", "=1+1"]
    assert cells[4] == r"{[}a]\_\%\&\textbackslash{}input\{x\}"
    assert table.isascii()


@pytest.mark.slow
def test_two_thousand_rows_sort_and_filter(open_page):
    rng = Random(0)
    luts = rng.sample(range(500, 20_000), 2000)
    rows = [
        row(f"d digit={at % 20} n={at}", luts=x, lut=rng.uniform(1, 90), time=rng.uniform(9, 900))
        for at, x in enumerate(luts)
    ]
    page = open_page([*rows, row("no area", luts=0).model_copy(update={"luts": None})])
    by_area = [each.design for each in sorted(rows, key=lambda each: each.luts)]
    for expected in (by_area, by_area[::-1]):
        page.get_by_role("button", name="LUTs").click()
        assert designs(page) == [*expected, "no area"]
    page.get_by_role("searchbox").fill("DIGIT=1")
    assert (len(designs(page)), page.locator(".count").text_content()) == (100, "100 of 2001")
    assert page.locator(".chart").first.locator(".point").count() > 2000
