"""Made-up results, and a reader who opens their pages in headless Chromium, offline."""

import shutil
from itertools import count
from pathlib import Path

import pytest
from playwright.sync_api import sync_playwright

from litepair.host.report.contents import build_report
from litepair.host.report.page.sweep import to_html
from litepair.host.sweep.results import Results, SweepRecord

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")

# The labels that touch a line, a marker or another label, by the browser's own geometry.
_CLASHES = """root => {
  const boxes = (query) => [...root.querySelectorAll(query)].map(x => x.getBoundingClientRect());
  const dots = [...root.querySelectorAll(".scatterlayer .js-line")].flatMap(path => {
    const matrix = path.getScreenCTM();
    return Array.from({ length: path.getTotalLength() / 3 }, (_, at) => {
      const { x, y } = path.getPointAtLength(3 * at).matrixTransform(matrix);
      return new DOMRect(x, y, 0, 0);
    });
  });
  const [labels, others] = [boxes(".annotation-text"), [...dots, ...boxes(".scatterlayer .point")]];
  const meet = (a, b) => a !== b && a.left < b.right && b.left < a.right
    && a.top + 1 < b.bottom && b.top < a.bottom - 1;
  return [...root.querySelectorAll(".annotation-text")]
    .filter((_, at) => [...labels, ...others].some(other => meet(labels[at], other)))
    .map(x => x.textContent);
}"""


class Reader:
    def __init__(self, page):
        self.page = page

    def figure(self, title):
        """Scroll to the first figure with this title, and return it once it is drawn."""
        titles = self.page.locator("figure h3").all_text_contents()
        place = next(at for at, each in enumerate(titles) if each.startswith(title))
        figure = self.page.locator("figure").nth(place)
        figure.evaluate("x => x.scrollIntoView()")
        return self.settled(figure)

    def settled(self, figure):
        figure.and_(self.page.locator("[aria-busy=false]")).wait_for()
        return figure

    def choose(self, figure, **choices):
        for name, text in choices.items():
            figure.locator(f"[name={name}]").select_option(label=text)
        self.settled(figure)

    def hover(self, figure, marker):
        """Return the lines that pointing at a marker shows."""
        figure.evaluate("x => x.scrollIntoView()")
        box = marker.bounding_box()
        self.page.mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        figure.locator(".hovertext").wait_for()
        lines = figure.locator(".hovertext .line").all_text_contents()
        self.page.mouse.move(0, 0)
        figure.locator(".hovertext").wait_for(state="detached")
        return lines

    def download(self, button):
        with self.page.expect_download() as started:
            button.first.click()
        return started.value.suggested_filename, Path(started.value.path()).read_text()

    def column(self, title, section=0):
        """Return the cells of a table's column, in the rows that are shown."""
        table = self.page.locator("table.rows").nth(section)
        place = table.locator("th").all_text_contents().index(title) + 1
        return table.locator(f"tbody tr:not([hidden]) td:nth-child({place})").all_text_contents()

    @staticmethod
    def texts(element, selector):
        """Return the texts of a chart, with the lines of each joined again."""
        script = """all => all.map(text => {
          const lines = [...text.querySelectorAll(".line")];
          return (lines.length ? lines : [text]).map(x => x.textContent).join(" ");
        })"""
        return element.locator(selector).evaluate_all(script)

    @staticmethod
    def clashes(element):
        return element.evaluate(_CLASHES)


@pytest.fixture(scope="session")
def results_of():
    def make(rows, skipped=(), **keys):
        empty = {key: [] for key in ("operand_seeds", "synthesis_seeds", "coefficients")}
        empty |= {"published": [], "claims": [], "plugins": {}}
        record = SweepRecord(name="", file="", description="", note="", **empty | keys)
        return Results(tools={}, sweeps=[record], rows=rows, skipped=skipped)

    return make


@pytest.fixture(scope="module")
def _browser():
    """Playwright keeps an event loop running, which must not outlast these tests."""
    if not CHROMIUM:
        pytest.skip("Chromium is not installed")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM)
        yield browser.new_context(offline=True, viewport={"width": 900, "height": 700})
        browser.close()


@pytest.fixture(scope="module")
def _trouble():
    return []


@pytest.fixture(scope="module")
def opened(_browser, _trouble, tmp_path_factory):
    """Open the page of some results, or a file's text."""
    folder, numbers = tmp_path_factory.mktemp("pages"), count()

    def open_(contents, *, suffix="html", **options):
        if isinstance(contents, Results):
            contents = to_html(build_report("A report", {"run": contents}, **options))
        path = folder / f"{next(numbers)}.{suffix}"
        path.write_text(contents)
        own = path.as_uri(), "blob:"
        page = _browser.new_page()
        page.on("pageerror", _trouble.append)
        page.on("dialog", lambda dialog: _trouble.append(dialog.message) or dialog.dismiss())
        page.on("request", lambda x: x.url.startswith(own) or _trouble.append(x.url))
        page.goto(path.as_uri())
        return Reader(page)

    return open_


@pytest.fixture
def without_trouble(_trouble):
    """A page must raise no error or dialog, and fetch nothing."""
    yield
    found, _trouble[:] = list(_trouble), []
    assert not found
