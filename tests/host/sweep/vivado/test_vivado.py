"""`litepair vivado`. Vivado is a stand-in here, so this checks only LitePair's side."""

import json
import re
import shutil
import subprocess
from types import SimpleNamespace

import numpy as np
import pytest

from litepair.gateware.cores.standalone import TOP
from litepair.host.flow.core.sources import core_sources, unit_sources
from litepair.host.flow.tools.yosys import synthesise
from litepair.host.netlist import fpga
from litepair.host.netlist.cells import read_netlist
from litepair.host.netlist.interpreter import run_core
from litepair.host.netlist.targets import Flow
from litepair.host.netlist.unit_bench import InterpretedUnit, run_products
from litepair.host.sweep.plan import load_plan
from litepair.host.sweep.subject import Run
from litepair.host.sweep.vivado.rtl_activity import ProbedUnit
from litepair.host.sweep.vivado.rtl_runs import simulate
from litepair.host.sweep.vivado.saif import to_saif
from litepair.host.sweep.vivado.sweep import run_with_vivado
from support.commands import litepair
from support.rows import row, saved
from support.vivado import power_report, stand_in

DESIGN = 'name = "my $core"\nclock_mhz = 50\n[[engine]]\nfield = "binary"\ndigit = 4\n'
POINTS = '[[points]]\ndesign = "mine.toml"\noperation = "ecmul"\ncurve = "B-163"\n'
SWEEP = f'scalars = 2\n{POINTS}vary.method = ["naf"]\n'
PERIOD_PS = 20_000
needs_tcl = pytest.mark.skipif(not shutil.which("tclsh"), reason="the stand-in needs tclsh")


def nets_of(saif):
    """Return T0, T1 and TC by name."""
    nets = re.findall(r"\((\S+) \(T0 (\d+)\) \(T1 (\d+)\).* \(TC (\d+)\)\)", saif)
    return {name.replace("\\", ""): tuple(map(int, counts)) for name, *counts in nets}


def sweep_file(folder, text=SWEEP):
    (folder / "mine.toml").write_text(DESIGN)
    (folder / "sweep.toml").write_text(text)
    return folder / "sweep.toml"


def run_of(path):
    plan = load_plan(str(path))
    subject, seeds = plan.points[0].subject, plan.file.operand_seeds
    return Run(subject=subject, flow=Flow(target="artix7"), operand_seeds=seeds, label="")


def vivado(folder, program):
    out = folder / "out put"
    run = litepair("vivado", folder / "sweep.toml", "--out", out, LITEPAIR_VIVADO=program)
    path = out / "results.json"
    return SimpleNamespace(
        **vars(run),
        out=out,
        project=next(out.glob("vivado/*"), None),
        results=json.loads(path.read_text()) if path.exists() else None,
    )


@pytest.fixture(scope="module")
def unfinished(tmp_path_factory):
    folder = sweep_file(tmp_path_factory.mktemp("vivado")).parent
    return vivado(folder, "no-such-vivado")


@pytest.fixture
def folder(tmp_path):
    return sweep_file(tmp_path).parent


@pytest.fixture
def attempt(folder, monkeypatch):
    def run(program="no-such-vivado", part=None):
        monkeypatch.setenv("LITEPAIR_VIVADO", program)
        return run_with_vivado(load_plan(str(folder / "sweep.toml")), folder, part)

    return run


def mapped(sources):
    netlist = read_netlist(synthesise(sources.files, top=TOP, target="artix7", label="test"), TOP)
    return netlist, fpga.lower(netlist, fpga.FAMILIES["artix7"], sources).circuit


def assert_same_toggles(nets, netlist, toggles):
    """Compare every bit whose name survives synthesis."""
    pairs = [
        (nets[spelling][2], toggles[net])
        for name, bus in netlist.names.items()
        for index, net in enumerate(bus)
        for spelling in (name, f"{name}[{index}]")
        if net > 1 and name != "sys_clk" and spelling in nets
    ]
    assert sum(ours > 20 for ours, _ in pairs) > 400
    assert [ours for ours, _ in pairs] == [theirs for _, theirs in pairs]


@pytest.mark.slow
def test_a_counters_activity_is_the_known_one():
    verilog = f"""module {TOP} (
    input  wire sys_clk,
    input  wire enable,
    output wire [1:0] low
);
reg [69:0] count = 70'h3ffffffffffffffe;
reg [7:0] memory[0:3];
assign low = count[1:0];
always @(posedge sys_clk) begin
    count <= count + {{enable, 62'd0}} + enable;
end
endmodule
"""
    cycles = [("", 0), *[("busy", 1)] * 16, ("idle", 1)]
    seen, switching = ProbedUnit({"core.v": verilog}).run(["enable"], ["low"], cycles)
    values = [(1 << 62) - 2 + step * ((1 << 62) + 1) for step in (0, *range(16))]
    nets = nets_of(to_saif(switching, 10))
    assert seen[:4] == [2, 2, 3, 0]
    for index in range(70):
        bits = np.array([value >> index & 1 for value in values])
        high, toggles = 10 * bits[1:].sum(), abs(np.diff(bits)).sum()
        assert nets[f"count[{index}]"] == (160 - high, high, toggles)
        assert nets[f"count_reg_n_0_[{index}]"] == nets[f"count[{index}]"]
    assert (nets["sys_clk"], nets["enable"]) == ((80, 80, 32), (0, 160, 1))
    assert not any(name.startswith(("memory", "low_reg")) for name in nets)


def test_the_activity_is_that_of_the_sweeps_own_run(unfinished):
    run = run_of(unfinished.out.parent / "sweep.toml")
    netlist, circuit = mapped(core_sources(run.subject.engine.spec))
    lanes = run_core(circuit, [lane.bench for lane in run.subject.prepare(run.operand_seeds).lanes])
    toggles = sum(windows.busy.zero_delay for _, windows in lanes)
    nets = nets_of((unfinished.project / "activity.saif").read_text())
    assert_same_toggles(nets, netlist, toggles)
    assert nets["running"][:2] == (0, PERIOD_PS * sum(jobs[-1].cycles for jobs, _ in lanes))
    assert nets["engine_sequencer_program_adr[0]"][2] > 0


@pytest.mark.slow
def test_so_is_a_bare_multipliers(tmp_path):
    run = run_of(sweep_file(tmp_path, POINTS.replace("ecmul", "fieldmul")))
    unit, simulated = run.subject.unit, simulate(run)
    netlist, circuit = mapped(unit_sources(unit))
    toggles = run_products(
        unit, InterpretedUnit(circuit), run.subject.finite_field, 0
    ).counted.busy.zero_delay
    assert_same_toggles(nets_of(to_saif(simulated.switching, PERIOD_PS)), netlist, toggles)
    assert simulated.switching.cycles == toggles[0]


def test_without_vivado_it_says_how_to_finish(unfinished):
    assert (unfinished.returncode, unfinished.results) == (2, None)
    assert str(unfinished.project) in unfinished.stderr
    assert "run `vivado -mode batch -nolog -nojournal -source run.tcl`" in unfinished.stderr
    assert "-period 20.000 [get_ports sys_clk]" in (unfinished.project / "clock.xdc").read_text()


@needs_tcl
def test_reports_become_a_row_that_is_ranked_apart(folder):
    done = vivado(folder, stand_in(folder / "tool"))
    commands = re.findall(r"^\w+", (done.project / "vivado.log").read_text(), re.MULTILINE)
    assert (
        commands.index("route_design")
        < commands.index("read_saif")
        < commands.index("report_power")
    )
    (made,) = done.results["rows"]
    assert (done.returncode, made["verified"], made["flags"]) == (0, True, [])
    assert (made["luts"], made["fmax_mhz"], made["power_mw"]) == (1500, 62.5, 82.25)
    assert made["energy_uj"] == pytest.approx(82.25 * made["cycles"] / 50e3, rel=1e-4)
    assert made["breakdown"]["by_class"] == {"clock": 4, "logic": 8, "RAM": 0.25, "DSP": 0}
    assert made["vivado"] == {"version": "2023.2", "confidence": "Medium", "nets_matched": 0.4}
    assert (made["power_source"], made["spread"]["scalars"]) == ("estimated", 2)
    assert "nets_matched" in (done.out / "results.csv").read_text()
    assert "40% of nets matched" in (done.out / "report.html").read_text()

    ours = saved(folder / "ours", [row("estimate"), row("other", curve="k163")])
    shown = litepair("compare", ours, done.out, "--out", folder / "both").stdout
    assert re.findall(r"ecmul (\w+) on .*estimated( by Vivado)?", shown) == [
        ("b163", ""),
        ("b163", " by Vivado"),
        ("k163", ""),
    ]
    assert "Vivado 2023.2, medium confidence, 40% of nets matched" in shown
    assert "Best energy-power product" not in shown


@needs_tcl
def test_reports_made_elsewhere_are_read_while_the_inputs_stay(folder, unfinished, attempt):
    elsewhere = shutil.copytree(unfinished.project, folder / "elsewhere")
    power = power_report(activity="---", matched="NA")
    tool = stand_in(folder / "tool", slack="-5.000", power=power)
    subprocess.run([tool, "-source", elsewhere / "run.tcl"], check=True, capture_output=True)
    project = shutil.copytree(elsewhere, folder / "vivado" / unfinished.project.name)
    (made,) = attempt().results.rows
    assert made.fmax_mhz == 40
    assert made.flags == [
        "misses the clock: setup slack -5 ns",
        "Vivado matched none of the simulated activity",
    ]
    (project / "core.v").write_text("// Edited.")
    assert attempt().waiting
    assert (project / "earlier-1/core.v").read_text() == "// Edited."
    assert (project / "earlier-1/power.rpt").read_text() == (elsewhere / "power.rpt").read_text()
    assert attempt(part="XC7A100T").waiting
    # Nor do the reports count when they come back alone, for a project that has changed since.
    for name in ("finished.txt", "utilisation.rpt", "timing.rpt", "power.rpt"):
        shutil.copy(elsewhere / name, project)
    assert attempt(part="XC7A100T").waiting


@needs_tcl
def test_run_at_fmax_scales_a_row_to_the_clock_that_it_reaches(folder, attempt):
    sweep_file(folder, f"run_at_fmax = true\n{SWEEP}")
    (made,) = attempt(stand_in(folder / "tool", slack="-5.000")).results.rows
    assert (made.clock_mhz, made.fmax_mhz, made.flags) == (40, 40, [])
    assert made.time_us == pytest.approx(made.cycles / 40, rel=1e-4)
    assert (made.static_mw, made.power_mw) == (70, pytest.approx(70 + 12.25 * 40 / 50))
    assert sum(made.breakdown.by_class.values()) == pytest.approx(made.dynamic_mw)


@needs_tcl
def test_a_report_for_another_clock_fails_the_point(folder, attempt):
    (point,) = attempt(stand_in(folder / "tool", period=10)).results.skipped
    assert point.reason == "failed: Vivado's timing report has no sys_clk of 50 MHz"


@pytest.mark.parametrize(("program", "message"), [("false", "its log is"), ("true", "stopped")])
def test_a_run_that_does_not_finish_fails_the_point(attempt, program, message):
    results = attempt(program).results
    assert (results.succeeded, message in results.skipped[0].reason) == (False, True)


def test_a_sweep_for_another_target_is_taken_to_the_artix_7(folder):
    sweep_file(folder, f'target = "ecp5"\n{SWEEP}')
    result = litepair("vivado", folder / "sweep.toml", "--out", folder, LITEPAIR_VIVADO="absent")
    assert (result.returncode, len(list(folder.glob("vivado/*/run.tcl")))) == (2, 1)
