"""Exported engines against the instruction-level simulator, with every unit kept busy."""

from pathlib import Path
from random import Random

import pytest

from litepair.gateware.bus.layout import Status
from litepair.gateware.cores.standalone import TOP
from litepair.host.design import BinaryEngine, Design, PrimeEngine
from litepair.host.export.hardware import hardware_files
from litepair.host.flow.core.bench import Bench, JobResult, bench_headers
from litepair.host.flow.tools.verilator import verilate
from support.engines import random_image

ENGINES = {
    "holding adders": PrimeEngine(field="prime", adder="holding", adders=2, registers=32),
    "wide": PrimeEngine(field="prime", bits=384, multipliers=2, registers=40, program_words=600),
    "one port": PrimeEngine(field="prime", bits=96, multiplier="full", adders=0, read_ports=1),
    "divider": BinaryEngine(field="binary", divider=True, program_words=2100),
}
ON_THE_BENCHS_PINS = f"""
module {TOP} (
    input sys_clk, sys_rst, slave_cyc, slave_stb, slave_we, master_ack, master_err,
    input [31:0] slave_adr, slave_dat_w, master_dat_r,
    output irq, master_cyc, master_stb, master_we,
    output [31:0] slave_dat_r, master_adr, master_dat_w
);
    wire [31:0] address;
    assign master_adr = address / 4;
    litepair_engine0 core (
        .wb_clk_i(sys_clk), .wb_rst_i(sys_rst), .irq(irq), .wbs_sel_i(15), .wbs_we_i(slave_we),
        .wbs_cyc_i(slave_cyc), .wbs_stb_i(slave_stb), .wbs_adr_i(4 * slave_adr),
        .wbs_dat_i(slave_dat_w), .wbs_dat_o(slave_dat_r), .wbm_we_o(master_we),
        .wbm_cyc_o(master_cyc), .wbm_stb_o(master_stb), .wbm_adr_o(address),
        .wbm_dat_o(master_dat_w), .wbm_dat_i(master_dat_r),
        .wbm_ack_i(master_ack), .wbm_err_i(master_err));
endmodule
"""


@pytest.mark.slow
@pytest.mark.parametrize("name", ENGINES)
@pytest.mark.parametrize("form", ["litepair_engine0.v", "rtl/"])
def test_random_programs_agree(name, form):
    design = Design(name=name, engine=[ENGINES[name]])
    files = hardware_files(design, "wishbone")
    sources = {"core.v": "".join(text for file, text in files.items() if file.startswith(form))}
    sources["top.v"] = ON_THE_BENCHS_PINS
    harness = [Path(__file__).parents[2] / "support" / "core_main.cpp", *bench_headers()]
    bench, expected = Bench(design.specs[0]), []
    for seed in range(20):
        image, registers = random_image(Random(seed), design.specs[0])
        bench.add_job(image, "main", [])
        expected.append(JobResult(Status.DONE, image.entries["main"].cycles, registers))
    assert bench.run([verilate(sources, top=TOP, harness=harness, label=name)]) == expected
