"""Rewritten logic must compute what LiteX's own Verilog for it does."""

import subprocess
from operator import add, and_, eq, ge, gt, le, lt, mul, ne, or_, sub, xor
from random import Random

import pytest
from litex.gen.fhdl import verilog
from migen import Array, Case, Cat, ClockDomain, Constant, If, Module, Mux, Replicate, Signal

from litepair.gateware.verilog.module import lint_clean_verilog

OPERATORS = [add, sub, mul, and_, or_, xor, eq, ne, lt, le, gt, ge]
SHAPES = [(1, False), (2, False), (3, True), (5, False), (7, True), (9, False)]
OUTPUTS = 60


class RandomLogic(Module):
    def __init__(self, seed):
        self._rng = rng = Random(seed)
        self.clock_domains.cd_sys = ClockDomain("sys")
        self.given, self.got = (
            Signal(32, name_override="given"),
            Signal(12 * OUTPUTS, name_override="got"),
        )
        self._inputs = [Signal(shape) for shape in SHAPES]
        self.comb += Cat(*self._inputs).eq(self.given)
        outputs = [Signal(rng.randint(2, 12), reset=rng.randrange(4)) for _ in range(OUTPUTS)]
        for output in outputs:
            logic = rng.choice((self.comb, self.comb, self.sync))
            logic += [self._statement(output, 2) for _ in range(2)]
        self.comb += self.got.eq(Cat(*outputs))
        self.ports = {self.cd_sys.clk, self.cd_sys.rst, self.given, self.got}

    def _statement(self, target, depth):
        rng = self._rng

        def inner():
            return self._statement(target, depth - 1)

        match rng.randrange(5) if depth else 0:
            case 1:
                return If(self._expression(2), inner()).Else(inner())
            case 2:
                return Case(self._inputs[1], {0: inner(), 2: inner(), "default": inner()})
            case 3:
                return target[rng.randrange(len(target)) :].eq(self._expression(2))
        return target.eq(self._expression(3))

    def _expression(self, depth):
        rng, signal = self._rng, self._rng.choice(self._inputs)
        if depth == 0:
            leaves = signal, signal, signal[rng.randrange(len(signal)) :]
            return rng.choice((*leaves, Constant(rng.randint(-9, 40))))
        a, b, c = (self._expression(rng.randrange(depth)) for _ in range(3))
        distance = rng.choice((self._inputs[1], rng.randrange(4)))
        lone = signal if isinstance(a, Constant) else a  # LiteX would print --1.
        rare = ~lone, -lone, a << distance, a >> distance, Cat(a, b), Replicate(a, 2), Mux(a, b, c)
        rare += (Array([a, b, c])[self._inputs[1]],)
        return rng.choice(rare) if rng.random() < 0.5 else rng.choice(OPERATORS)(a, b)


BENCH = f"""
module bench;
    reg clock = 0, reset = 1;
    reg [31:0] given = 0;
    wire [{12 * OUTPUTS - 1}:0] expected, got;
    plain plain(.sys_clk(clock), .sys_rst(reset), .given(given), .got(expected));
    clean clean(.sys_clk(clock), .sys_rst(reset), .given(given), .got(got));
    initial begin
        repeat (200) begin
            #1 given = $random;
            #1 clock = 1;
            #1 clock = 0;
            reset = given[31:28] == 0;
            if (^got === 1'bx || got !== expected) $fatal(1, "%h", got ^ expected);
        end
        $display("same");
    end
endmodule
"""


@pytest.mark.parametrize(
    "seed", [0, 1, *(pytest.param(x, marks=pytest.mark.slow) for x in range(2, 30))]
)
def test_random_logic_keeps_its_values(tmp_path, seed):
    plain, clean = RandomLogic(seed), RandomLogic(seed)
    files = lint_clean_verilog(clean, name="clean", ports=clean.ports) | {"bench.v": BENCH}
    files["plain.v"] = verilog.convert(plain, ios=plain.ports, name="plain").main_source
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    subprocess.run(["iverilog", "-o", "bench", *files], cwd=tmp_path, check=True)
    assert subprocess.run(["vvp", "bench"], cwd=tmp_path, capture_output=True).stdout == b"same\n"


def test_a_very_wide_concatenation_passes_lint(tmp_path):
    module = Module()
    given, got = Signal(8000, name_override="given"), Signal(8000, name_override="got")
    module.clock_domains.cd_sys = ClockDomain("sys")
    module.sync += got.eq(Cat(~bit for bit in reversed(list(given))))
    ports = {module.cd_sys.clk, module.cd_sys.rst, given, got}
    (tmp_path / "wide.v").write_text(lint_clean_verilog(module, name="wide", ports=ports)["wide.v"])
    lint = subprocess.run(
        ["verilator", "--lint-only", "-Wall", "wide.v"], cwd=tmp_path, capture_output=True
    )
    assert (lint.returncode, lint.stderr) == (0, b"")
