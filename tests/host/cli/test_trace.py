"""`litepair trace`, whose waveform is read back by pyvcd."""

import csv
from statistics import fmean

import pytest
from vcd.reader import TokenKind, tokenize

from litepair.host.algebra.curves import B163
from support import oracles
from support.commands import litepair, swept

BROKEN = """
from dataclasses import dataclass, replace
from migen import Module, Signal
from litepair.gateware.engine.unit import register_unit
from litepair.gateware.units import DigitSerialMultiplier

@register_unit
@dataclass(frozen=True, kw_only=True)
class Late(DigitSerialMultiplier):
    kind = "late"

    def timing(self, operation, digits):
        timing = super().timing(operation, digits)
        return replace(timing, latency=timing.latency + 1)

    def build(self, port):
        return DigitSerialMultiplier(datapath=self.datapath, digit=self.digit).build(port)
"""


def traced(out, *arguments, design="binary163"):
    return litepair("trace", "ecmul", "b163", *arguments, "--design", design, "--out", out)


def changes(waveform):
    """Return each signal's values by time."""
    names, signals, time = {}, {}, 0
    with waveform.open("rb") as file:
        for token in tokenize(file):
            if token.kind is TokenKind.VAR:
                names[token.var.id_code] = signals.setdefault(token.var.reference, {})
            elif token.kind is TokenKind.CHANGE_TIME:
                time = token.time_change
            elif token.kind in (TokenKind.CHANGE_SCALAR, TokenKind.CHANGE_VECTOR):
                names[token.data.id_code][time] = int(token.data.value)
    return signals


def at(values, time):
    return values[max(each for each in values if each <= time)]


def test_the_waveform_and_the_instructions_tell_the_same_story(tmp_path):
    result = traced(tmp_path, "0xC0FFEE", *(f"{x:x}" for x in B163.generator))
    assert (result.returncode, "agrees with the model" in result.stdout) == (0, True)
    product = [f"{x:042x}" for x in oracles.multiple(B163, 0xC0FFEE)]
    assert result.stdout.startswith(f"out={','.join(product)} ")

    signals = changes(tmp_path / "trace.vcd")
    lines = [line.split() for line in (tmp_path / "instructions.txt").read_text().splitlines()[1:]]
    for cycle, word, *_ in lines[:300] + lines[-5:]:
        time = 10 * int(cycle)
        assert (at(signals["trace_issue"], time), at(signals["trace_address"], time)) == (
            1,
            int(word),
        )
    results = {int(word, 16) for line in lines for word in line if word.startswith("0x")}
    assert {int(x, 16) for x in product} <= results <= set(signals["trace_write_value"].values())
    assert all(".py:" in " ".join(line) for line in lines)


def test_power_against_time_adds_up_to_what_a_sweep_estimates(tmp_path):
    result = traced(tmp_path)
    with (tmp_path / "power.csv").open() as file:
        rows = list(csv.DictReader(file))
    totals = [float(row["total_mw"]) for row in rows]
    assert [int(row["cycle"]) for row in rows] == list(range(6259))
    assert (
        f"the peak is {max(totals):.1f} mW, in cycle {totals.index(max(totals)):,}" in result.stdout
    )
    assert {"climb_block", "itoh_tsujii"} <= {row["routine"] for row in rows}
    for row, total in zip(rows, totals, strict=True):
        assert sum(map(float, list(row.values())[3:])) == pytest.approx(total, abs=0.01)

    points = '[[points]]\ndesign = "binary163"\noperation = "ecmul"\ncurve = "b163"'
    (row,) = swept(tmp_path, f'target = "artix7"\nrepeats = 0\n{points}').rows
    assert fmean(totals) == pytest.approx(row["power_mw"], rel=0.02)
    assert "digit_serial0" in (tmp_path / "power.html").read_text()


def test_some_cycles_with_all_signals(tmp_path):
    assert traced(tmp_path, "--cycles", "100:199", "--all-signals").returncode == 0
    signals = changes(tmp_path / "trace.vcd")
    assert (min(signals["sys_clk"]), max(signals["sys_clk"])) == (1000, 1995)
    assert any("multiplier" in name for name in signals)
    cycles = [x.split()[0] for x in (tmp_path / "instructions.txt").read_text().splitlines()[1:]]
    assert cycles
    assert all(100 <= int(cycle) <= 199 for cycle in cycles)


def test_it_names_the_first_instruction_that_a_broken_unit_spoils(tmp_path):
    (tmp_path / "late.py").write_text(BROKEN)
    (tmp_path / "late.toml").write_text(
        'plugins = ["late.py"]\n[[engine]]\nfield = "binary"\nmultiplier = "late"'
    )
    result = traced(tmp_path, design=tmp_path / "late.toml")
    lines = (tmp_path / "instructions.txt").read_text().splitlines()
    first = next(at for at, line in enumerate(lines) if "polymul" in line)
    assert [line.startswith("DIFFERS") for line in lines].index(True) == first + 1
    cycle, word = lines[first].split()[:2]
    assert f"at word {word}, issued in cycle {cycle}, on unit late" in result.stdout
    assert result.returncode == 1


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["1", "2"], "multiply takes 3 words, and not 2"),
        (["1", "2", "g"], "WORD is not a hex number"),
        (["1", "2", "f" * 43], "word 3 must be from 0 to 2^168 - 1"),
        (["--cycles", "5"], "must be FIRST:LAST"),
        (["--cycles", "9999999:"], "holds none of this operation's"),
    ],
)
def test_bad_usage_writes_nothing(tmp_path, arguments, message):
    result = traced(tmp_path / "out", *arguments)
    assert (result.returncode, message in result.stderr) == (2, True), result.stderr
    assert not (tmp_path / "out").exists()
