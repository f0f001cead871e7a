"""Cores in a LiteX SoC that is not LitePair's."""

import subprocess
import sys
from pathlib import Path

import pytest
import pythondata_cpu_vexriscv
from litex.build.generic_platform import GenericPlatform
from litex.soc.integration.soc import SoCRegion
from litex.soc.integration.soc_core import SoCMini
from migen import passive, run_simulation

from litepair.boards.simulated import make_soc
from litepair.gateware.bus.layout import Register, Status, Step
from litepair.gateware.cores.standalone import without_comments
from litepair.gateware.integration import add_engines
from litepair.gateware.memories import word_bus
from litepair.gateware.soc import SocOptions
from litepair.host.design import load_design
from litepair.host.errors import InputError
from litepair.host.export.driver import write_driver
from litepair.host.flow.tools.verilator import verilate
from support.engines import binary_spec
from support.manual import save_files
from support.oracles import bn254_pairing

TOP = "radiona_ulx3s"
CPU = Path(pythondata_cpu_vexriscv.data_location) / "VexRiscv.v"


def test_the_manuals_soc_computes_a_pairing(tmp_path):
    save_files(tmp_path)
    built = subprocess.run([sys.executable, "my_soc.py"], cwd=tmp_path, stderr=subprocess.PIPE)
    assert built.returncode == 0, built.stderr.decode()
    assert b"engine0" in built.stderr, "LiteX's log was silenced"

    gateware = tmp_path / "build" / "gateware"
    sources = {
        path.name: without_comments(path.read_text()) for path in (CPU, gateware / f"{TOP}.v")
    }
    harness = [Path(__file__).with_name("serial_main.cpp")]
    simulator = verilate(sources, top=TOP, harness=harness, label="the manual's SoC")
    printed = subprocess.check_output([simulator], cwd=gateware, text=True)
    assert printed == "".join(f"{number:064x}" for number in bn254_pairing()) + "\n"


def soc_without_cpu():
    return SoCMini(
        GenericPlatform("none", [], name="none"), clk_freq=1e6, bus_interconnect="crossbar"
    )


def test_a_late_answer_to_a_stopped_job_does_not_reach_the_next():
    soc, cpu, memory = soc_without_cpu(), word_bus(), word_bus()
    soc.bus.add_master(name="cpu", master=cpu)
    soc.bus.add_slave(name="slow", slave=memory, region=SoCRegion(0x10000, 0x100, cached=False))
    soc.mem_map = {**soc.mem_map, "engine0": 0x20000}
    (core,) = add_engines(soc, [binary_spec(digit=1, registers=8, program_words=64)])
    base, statuses = 0x20000, []
    stopped_job, empty_job = 0x10000, 0x10010

    @passive
    def answer_late():
        while True:
            if (yield memory.cyc) and (yield memory.stb):
                word = 0xBAD if 4 * (yield memory.adr) == stopped_job else int(Step.END)
                yield from [None] * 30
                yield [memory.ack.eq(1), memory.dat_r.eq(word)]
                yield
                yield memory.ack.eq(0)
            yield

    def run_job():
        yield from cpu.write((base + Register.JOB) // 4, stopped_job)
        while not (yield memory.cyc):
            yield
        yield from cpu.write((base + Register.STOP) // 4, 1)
        yield from cpu.write((base + Register.JOB) // 4, empty_job)
        while not (yield core.control.ended):
            yield
        statuses.append((yield from cpu.read((base + Register.STATUS) // 4)))

    run_simulation(soc, [run_job(), answer_late()])
    assert statuses == [Status.DONE]


def test_a_driver_needs_the_engines_first(tmp_path):
    with pytest.raises(InputError, match="has no engine0; call add_engines"):
        write_driver(soc_without_cpu(), load_design("binary163"), tmp_path)


@pytest.mark.parametrize("dram", [False, True])
def test_the_drivers_wipe_knows_of_the_socs_l2_cache(tmp_path, dram):
    design = load_design("binary163")
    soc = make_soc(design.specs, SocOptions(clock_hz=50_000_000, dram=dram))
    write_driver(soc, design, tmp_path)
    macros = subprocess.check_output(["cpp", "-dM", tmp_path / "litepair_soc.h"], text=True)
    assert ("#define LP_DRAM_BASE 0x40000000u" in macros) == dram
    assert ("#define LP_L2_CACHE_BYTES " in macros) == dram
