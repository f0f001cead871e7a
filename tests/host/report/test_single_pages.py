"""The pages of `trace` and `leakage`, in a browser."""

import pytest

from support.commands import litepair

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("without_trouble")]
SMALL = "ecmul", "b163", "--design", "binary163"


def test_power_against_time_names_its_parts_and_routines(opened, tmp_path):
    assert litepair("trace", *SMALL, "--out", tmp_path).returncode == 0
    reader = opened((tmp_path / "power.html").read_text())
    figure = reader.figure("Dynamic power")
    assert {"highest cycle", "clock tree"} <= set(reader.texts(figure, ".legendtext"))
    assert {"climb_block", "itoh_tsujii"} <= set(reader.texts(figure, ".y2tick text"))
    name, drawing = reader.download(figure.get_by_role("button", name="two columns"))
    assert (name[-4:], "Power, mW (estimated)" in drawing) == (".svg", True)


def test_the_t_test_shows_both_sets_against_the_threshold(opened, tmp_path):
    run = litepair("leakage", *SMALL, "--unprotected", "--traces", 500, "--out", tmp_path)
    reader = opened((tmp_path / "report.html").read_text())
    figure = reader.figure("Welch's t")
    assert (run.returncode, figure.locator(".scatterlayer .js-line").count()) == (1, 4)
    assert any(text.startswith("threshold, 4.") for text in reader.texts(figure, ".legendtext"))
    assert "Instructions that leak" in reader.page.locator("h2").all_text_contents()
