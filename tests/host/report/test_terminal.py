"""Tables on terminals of several widths."""

import sys

import pytest

from litepair.host.report.terminal import print_table

HEADINGS = ["design", *(f"figure {number}" for number in range(20)), "notes"]
FIGURES = [[f"{row},{number:03},000" for number in range(20)] for row in (1, 2)]


def printed(capsys, monkeypatch, width, name, *, is_terminal=True):
    monkeypatch.setenv("COLUMNS", str(width))
    monkeypatch.setenv("TTY_COMPATIBLE", "0")
    monkeypatch.setattr(sys.stdout, "isatty", lambda: is_terminal)
    rows = [[name, *figures, "a remark " * 12] for figures in FIGURES]
    print_table(HEADINGS, rows, text_columns={0, len(HEADINGS) - 1})
    return capsys.readouterr().out.splitlines()


@pytest.mark.parametrize("width", [40, 80, 132])
@pytest.mark.parametrize("name", ["mine", "mine " + "multipliers=2 " * 8])
def test_a_narrow_terminal_gets_every_figure_whole_beside_its_name(
    capsys, monkeypatch, width, name
):
    lines = printed(capsys, monkeypatch, width, name)
    assert max(map(len, lines)) <= width
    for figure in (each for figures in FIGURES for each in figures):
        (line,) = (line for line in lines if figure in line.split())
        assert line.startswith("mine")


def test_a_pipe_gets_each_row_on_one_line(capsys, monkeypatch):
    lines = printed(capsys, monkeypatch, 80, "mine", is_terminal=False)
    assert [line.split()[1:21] for line in lines if line.startswith("mine")] == FIGURES
