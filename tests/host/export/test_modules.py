"""An export's modules, and replacements that are written from modules.md alone."""

import re
import shutil

import pytest

from litepair.gateware.cores.standalone import TOP
from litepair.host.design import load_design
from litepair.host.flow.core.sources import core_sources
from litepair.host.flow.tools.yosys import synthesise
from litepair.host.flow.user_folder import write_files
from litepair.host.netlist import fpga
from litepair.host.netlist.cells import read_netlist
from support.exports import MODULE, files_of, run
from support.manual import examples


def documented(page):
    """Return each module's section, and its ports as (name, direction, bits)."""
    sections = re.findall(r"(?ms)^### `(\w+)`(.*?)(?=^##|\Z)", page)
    port = r"(?m)^\| `(\w+)` \| (in|out) \| (\d+) "
    return {name: (text, re.findall(port, text)) for name, text in sections}


def ram(text, ports):
    """It gives X wherever the page promises nothing."""
    depth = int(re.search(r"RAM of ([\d,]+) words", text)[1].replace(",", ""))
    shared = "address" if "address" in ports else None
    written = shared or "write_address"
    yield f"reg [{ports['write_data'] - 1}:0] cells[0:{depth - 1}];"
    yield f"always @(posedge clk) if (write_enable) cells[{written}] <= write_data;"
    for read in (x.removesuffix("_data") for x in ports if re.fullmatch(r"read\d?_data", x)):
        address = shared or f"{read}_address"
        if "asynchronous" in text:
            yield f"assign {read}_data = cells[{address}];"
        else:
            assert "never uses a word that it reads in the cycle of its write" in text
            word = f"write_enable && {written} == {address} ? 'bx : cells[{address}]"
            yield f"reg [{ports['write_data'] - 1}:0] {read}_held;"
            yield f"always @(posedge clk) if ({read}_enable) {read}_held <= {word};"
            yield f"assign {read}_data = {read}_held;"


def multiplier(text, ports, late=0):
    """By quarter squares, and with its registers in front of the logic."""
    cycles = int(re.search(r"latency is exactly (\d+)", text)[1]) + late
    cast = "$unsigned" if "unsigned" in text else "$signed"
    yield f"reg signed [79:0] x[1:{cycles}], y[1:{cycles}];"
    yield f"always @(posedge clk) begin x[1] <= {cast}(a); y[1] <= {cast}(b); end"
    for at in range(1, cycles):
        yield f"always @(posedge clk) begin x[{at + 1}] <= x[{at}]; y[{at + 1}] <= y[{at}]; end"
    yield f"wire signed [79:0] plus = x[{cycles}] + y[{cycles}], minus = x[{cycles}] - y[{cycles}];"
    yield "assign product = (plus * plus - minus * minus) >>> 2;"


def field_multiplier(text, ports):
    """A bit at a time, all in the first cycle, and then a delay line."""
    cycles, tag = int(re.search(r"`done` in cycle (\d+)", text)[1]), ports["tag"]
    yield f"""
        function [162:0] times(input [162:0] x, y);
            integer i;
            begin
                times = 0;
                for (i = 162; i >= 0; i = i - 1)
                    times = (times << 1) ^ (times[162] ? 8'hc9 : 0) ^ (x[i] ? y : 0);
            end
        endfunction
        reg [{163 + tag}:0] line[1:{cycles}];
        integer at;
        always @(posedge clk) begin
            line[1] <= 0;
            if (start_polymul && !rst) line[1] <= {{1'b1, tag, times(a, b)}};
            for (at = 2; at <= {cycles}; at = at + 1) line[at] <= rst ? 0 : line[at - 1];
        end
        assign {{done, result_tag}} = line[{cycles}][{163 + tag}:163];
        assign result = done ? line[{cycles}][162:0] : 'bx;"""


def replace(folder, kind, body):
    """Write each module of a kind anew, and remove the export's so that it cannot run."""
    (folder / "mine").mkdir(exist_ok=True)
    modules = documented((folder / "modules.md").read_text())
    chosen = [name for name in modules if kind in name]
    assert chosen
    for name in chosen:
        text, ports = modules[name]
        pins = ", ".join(f"{way}put [{int(bits) - 1}:0] {pin}" for pin, way, bits in ports)
        lines = "\n".join(body(text, {pin: int(bits) for pin, _, bits in ports}))
        (folder / "mine" / f"{name}.v").write_text(f"module {name}({pins});\n{lines}\nendmodule\n")
        (folder / "rtl" / f"{name}.v").unlink()


def run_as_documented(folder, bench="tb"):
    (script,) = examples("sh", (folder / "modules.md").read_text())
    return run(folder, "sh", "-ec", script.replace("_tb.v", f"_{bench}.v"))


@pytest.mark.parametrize("design", ["hydra", "dense256"])
def test_every_ram_and_multiplier_is_a_documented_module_of_its_own(design):
    files = files_of(design)
    modules = documented(files["modules.md"])
    assert {x for x in files if x.startswith("rtl/")} == {f"rtl/{x}.v" for x in (MODULE, *modules)}
    for name in (MODULE, *modules):
        code = re.sub(r"//.*|\(\*.*\*\)", "", files[f"rtl/{name}.v"])
        assert bool(re.search(r"(?m)^reg .*\[0:\d+\];", code)) == ("_ram_" in name)
        assert (" * " in code) == ("_multiplier_" in name)
        if name != MODULE:
            ports = re.findall(r"(in|out)put +\w+ +(?:signed +)?(?:\[(\d+):0\] )?(\w+)", code)
            found = [(pin, way, str(int(top or 0) + 1)) for way, top, pin in ports]
            assert sorted(found) == sorted(modules[name][1])


@pytest.mark.parametrize("design", ["hydra", pytest.param("dense256", marks=pytest.mark.slow)])
def test_other_rams_and_multipliers_drop_in(tmp_path, design):
    write_files(tmp_path, files_of(design))
    replace(tmp_path, "_ram_", ram)
    replace(tmp_path, "_multiplier_", multiplier)
    assert run_as_documented(tmp_path).stdout == "PASS\n"


def test_a_multiplier_that_is_a_cycle_late_fails(tmp_path):
    write_files(tmp_path, files_of("hydra"))
    replace(tmp_path, "_multiplier_u17x17", lambda *page: multiplier(*page, late=1))
    result = run_as_documented(tmp_path)
    assert result.returncode != 0
    assert "multiply gave a wrong result" in result.stdout


@pytest.mark.slow
def test_another_field_multiplier_and_other_rams_multiply_a_point(exported, tmp_path):
    folder = shutil.copytree(exported("binary163", "wishbone"), tmp_path / "ip")
    replace(folder, "_ram_", ram)
    replace(folder, "_digit_serial", field_multiplier)
    assert run_as_documented(folder, "whole_tb").stdout.endswith("cycles\nPASS\n")


@pytest.mark.slow
@pytest.mark.parametrize("design", ["hydra", "dense256"])
def test_other_rams_and_multipliers_compute_a_pairing(exported, tmp_path, design):
    folder = shutil.copytree(exported(design, "wishbone"), tmp_path / "ip")
    replace(folder, "_ram_", ram)
    replace(folder, "_multiplier_", multiplier)
    assert run_as_documented(folder, "whole_tb").stdout.endswith("cycles\nPASS\n")


@pytest.mark.slow
@pytest.mark.parametrize("design", ["binary163", "hydra"])
def test_yosys_finds_the_rams_and_dsps_of_the_unsplit_core(design):
    def area(files, top):
        netlist = read_netlist(synthesise(files, top=top, target="artix7", label=design), top)
        return fpga.area(netlist, fpga.FAMILIES["artix7"])

    rtl = {x.removeprefix("rtl/"): text for x, text in files_of(design).items() if "rtl/" in x}
    split = area(rtl, MODULE)
    whole = area(core_sources(load_design(design).specs[0]).files, TOP)
    assert (split.dsps, split.brams) == (whole.dsps, whole.brams)
    assert split.luts == pytest.approx(whole.luts, rel=0.1)
    # The bridge to the bus has about 200 flip-flops.
    assert 0 <= split.ffs - whole.ffs < 250
