"""Reads the text reports of Vivado's report_utilization, report_timing_summary and report_power."""

import re
from dataclasses import dataclass
from pathlib import Path

from litepair.host.errors import BuildError

_MILLIWATTS = {"W": 1e3, "mW": 1.0, "uW": 1e-3}
_SLACKS = ("WNS(ns)", "WHS(ns)", "WPWS(ns)")  # Setup, hold and pulse width.


@dataclass(frozen=True, kw_only=True)
class Utilisation:
    """The cells that a design uses, and the part and Vivado version that they were counted for."""

    luts: int  # Those used as RAM or shift register included.
    ffs: int
    dsps: int
    brams: float  # In tiles of 36 kbit.
    part: str  # As the report spells it: some versions leave out the xc, others the package.
    version: str


@dataclass(frozen=True, kw_only=True)
class Clock:
    """The frequency that one clock is constrained to, and the one that it could reach."""

    required_mhz: float
    # From the worst setup slack within this clock, taken as that of a path of one whole period.
    # None where the clock has no such paths.
    fmax_mhz: float | None


@dataclass(frozen=True, kw_only=True)
class Timing:
    """Whether a design meets its timing constraints, and by how much it misses them."""

    met: bool  # Setup, hold and pulse width, within clocks and between them.
    clocks: dict[str, Clock]
    violations: dict[str, float]  # The worst slack in ns, for each of the three that fails.
    unclocked_pins: int  # Of registers that no clock constraint reaches, and `met` does not cover.


@dataclass(frozen=True, kw_only=True)
class Power:
    """Vivado's estimate of on-chip power, and how far it trusts that estimate."""

    total_mw: float
    static_mw: float
    dynamic_mw: float
    components_mw: dict[str, float | None]  # Dynamic. None is less than the report can show.
    confidence: str  # Low, Medium or High.
    nets_matched: tuple[int, int] | None  # Those found in the activity file, and all of them.


def read_utilisation(path: Path) -> Utilisation:
    """Read the output of report_utilization. Raises BuildError if a figure is missing."""
    report = _Report(path, "Utilization Design Information")
    return Utilisation(
        luts=int(report.number(report.cell("Slice LUTs"))),
        ffs=int(report.number(report.cell("Slice Registers"))),
        brams=report.number(report.cell("Block RAM Tile")),
        dsps=int(report.number(report.cell("DSPs"))),
        part=report.find(r"^\| Device +: (\S+)", "device")[1],
        version=report.version,
    )


def read_timing(path: Path) -> Timing:
    """Read the output of report_timing_summary.

    Raises BuildError for a design with no constraints, which can neither meet nor miss them.
    """
    report = _Report(path, "Timing Summary Report")
    summary = report.section("Design Timing Summary")
    if "no user specified timing constraints" in summary:
        raise BuildError(f"{path}: the design has no timing constraints, so nothing was timed")
    verdict = report.find(r"constraints are (not )?met\.", "verdict on the constraints")
    overall = next(iter(_slacks(report, summary).values()), None)
    if not overall:
        raise report.lacks("slack in its summary")
    violations = {
        check: overall[title]
        for check, title in zip(("setup", "hold", "pulse width"), _SLACKS, strict=True)
        if overall.get(title, 0) < 0
    }

    within, clocks = _slacks(report, report.section("Intra Clock Table")), {}
    listed = re.findall(r"^ *(\S+) +\{.*\} +(\S+) +(\S+)", report.section("Clock Summary"), re.M)
    for name, period, frequency in listed:
        slack = within.get(name, {}).get("WNS(ns)")
        # A path with a multicycle or delay exception can have more slack than the period.
        needed_ns = 0 if slack is None else report.number(period) - slack
        clocks[name] = Clock(
            required_mhz=report.number(frequency),
            fmax_mhz=1e3 / needed_ns if needed_ns > 0 else None,
        )
    unclocked = re.findall(
        r"There (?:are|is) (\d+) register/latch pins? with no clock", report.text
    )
    return Timing(
        met=not verdict[1] and not violations,
        clocks=clocks,
        violations=violations,
        unclocked_pins=sum(map(int, unclocked)),
    )


def read_power(path: Path) -> Power:
    """Read the output of report_power, and convert whatever unit it uses to mW."""
    report = _Report(path, "Power Report")
    unit = report.find(r"^\| Total On-Chip Power \(([mu]?W)\)", "total")[1]

    def milliwatts(text: str) -> float | None:
        # A remark may follow, such as that the junction is too hot.
        number = text.partition(" ")[0]
        return None if number.startswith("<") else report.number(number) * _MILLIWATTS[unit]

    def summary(label: str) -> float:
        value = milliwatts(report.cell(f"{label} ({unit})"))
        if value is None:
            raise BuildError(f"{path}: {label} is too small to show; use `set_units -power mW`")
        return value

    total, static, dynamic = map(summary, ("Total On-Chip Power", "Device Static", "Dynamic"))
    table = report.find(r"^\| On-Chip +\| Power .*\n((?:[+|].*\n)+?)\| Static Power", "components")[
        1
    ]
    # An indented row is a share of the one above it.
    components = re.findall(r"^\| (\S[^|]*?) *\| *(\S+) *\|", table, re.M)
    matched = re.search(r"\((\d+)/(\d+)\)", report.cell("Design Nets Matched"))
    return Power(
        total_mw=total,
        static_mw=static,
        dynamic_mw=dynamic,
        components_mw={name: milliwatts(text) for name, text in components},
        confidence=report.cell("Confidence Level"),
        nets_matched=(int(matched[1]), int(matched[2])) if matched else None,
    )


class _Report:
    def __init__(self, path: Path, title: str) -> None:
        self._path = path
        try:
            # Paths and host names are in the encoding of whichever machine wrote them.
            self.text = path.read_text(encoding="utf-8", errors="replace")
        except OSError as error:
            raise BuildError(f"{path}: {error.strerror}") from None
        version = re.search(r"^\| Tool Version *: Vivado v\.(\S+)", self.text, re.M)
        if not version or not re.search(rf"^{title} *$", self.text, re.M):
            raise BuildError(f"{path}: not Vivado's {title}")
        self.version = version[1]

    def lacks(self, what: str) -> BuildError:
        return BuildError(f"{self._path}: has no {what}; it is cut short, or of another layout")

    def find(self, pattern: str, what: str) -> re.Match[str]:
        if found := re.search(pattern, self.text, re.M):
            return found
        raise self.lacks(what)

    def cell(self, label: str) -> str:
        """Return the cell after the first with this label, which may carry a footnote's star."""
        return self.find(rf"^\| {re.escape(label)}\*? *\| *([^|\n]*?) *\|", f"row for {label}")[1]

    def section(self, title: str) -> str:
        """Return a section of a timing summary. It is whole, since another follows it."""
        return self.find(rf"^\| {title}\n\| -+\n-+\n((?s:.*?))^-+\n\| \w", f"whole {title}")[1]

    def number(self, text: str) -> float:
        if re.fullmatch(r"-?\d+(\.\d+)?", text):
            return float(text)
        raise BuildError(f"{self._path}: has {text!r} where a number belongs")


def _slacks(report: _Report, section: str) -> dict[str, dict[str, float]]:
    """Return a table's slacks, by each row's first word and then by title.

    Cells may be blank, so one belongs to the title that ends in the same column.
    """
    table = re.search(r"^(.*W\w+S\(ns\).*)\n[- ]+\n((?:.*\S.*\n)*)", section, re.M)
    if not table:
        raise report.lacks("table of slacks")
    titles = {x.end(): x[0] for x in re.finditer(r"\S+", table[1]) if x[0] in _SLACKS}
    rows = {}
    for line in table[2].splitlines():
        cells = {titles[x.end()]: x[0] for x in re.finditer(r"\S+", line) if x.end() in titles}
        rows[line.split()[0]] = {
            title: report.number(text) for title, text in cells.items() if text not in ("NA", "inf")
        }
    return rows
