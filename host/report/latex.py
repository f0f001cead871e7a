"""A report's table as LaTeX, needing no package."""

import re

from litepair.host.report.sections import Section

_SPECIALS = {
    **{character: f"\\{character}" for character in "#$%&_{}"},
    "\\": r"\textbackslash{}",
    "^": r"\textasciicircum{}",
    "~": r"\textasciitilde{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    # At the start of a row, these would be read as options of the line break before them.
    "[": "{[}",
    "*": "{*}",
    "µ": r"$\mu$",
    "·": r"$\cdot$",
    "±": r"$\pm$",
    "°": r"$^\circ$",
}


def to_latex(section: Section) -> str:
    """Return a `table` environment with the section's title as its caption."""

    def line(cells: list[str]) -> str:
        return " & ".join(map(_escaped, cells)) + r" \\"

    columns = section.columns
    alignment = "".join("r" if column.number else "l" for column in columns)
    return "\n".join(
        [
            r"\begin{table}",
            rf"\caption{{{_escaped(section.title)}}}",
            rf"\begin{{tabular}}{{{alignment}}}",
            r"\hline",
            line([column.title for column in columns]),
            r"\hline",
            *(line([column.text(row) for column in columns]) for row in section.rows),
            r"\hline",
            r"\end{tabular}",
            r"\end{table}",
            "",
        ]
    )


def _escaped(text: str) -> str:
    return re.sub(r"\s+", " ", text).translate(str.maketrans(_SPECIALS))
