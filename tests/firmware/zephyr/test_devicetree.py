"""The generated devicetree is valid, and describes the SoC as Zephyr's drivers will read it."""

import json
import subprocess
from pathlib import Path
from types import SimpleNamespace

import pytest
from devicetree import edtlib
from litex.soc.integration import export

from litepair.boards.simulated import make_soc
from litepair.gateware.integration import core_name
from litepair.gateware.soc import SocOptions
from litepair.host.design import load_design
from litepair.host.flow.codegen.devicetree import devicetree
from litepair.host.flow.sources import package_path
from litepair.host.flow.zephyr import ZEPHYR_SRAM_BYTES

CLOCK_HZ = 48_000_000
BINDINGS = [Path(__file__).with_name("bindings"), package_path("firmware") / "zephyr/dts/bindings"]
# What Zephyr's drivers look up by name, for each label: LiteX's module, and its registers.
NAMED_REGISTERS = {
    "ctrl0": ("ctrl", "reset"),
    "uart0": ("uart", "rxtx txfull rxempty ev_pending ev_enable"),
    "timer0": ("timer0", "load reload en ev_pending ev_enable uptime_latch uptime_cycles"),
}
# Slot 11 of the interrupt table is the controller's own.
USABLE_IRQS = range(11)


@pytest.fixture(scope="module", params=[False, True], ids=["rom", "dram"])
def built(request, tmp_path_factory):
    options = SocOptions(clock_hz=CLOCK_HZ, dram=request.param, sram_bytes=ZEPHYR_SRAM_BYTES)
    soc = make_soc([*load_design("binary163").specs] * 2, options)
    path = tmp_path_factory.mktemp("devicetree") / "litepair.dts"
    path.write_text(devicetree(soc))
    tree = edtlib.EDT(str(path), [str(folder) for folder in BINDINGS])
    return SimpleNamespace(soc=soc, path=path, tree=tree, nodes=tree.label2node, dram=request.param)


def windows(node):
    return {reg.name: (reg.addr, reg.size) for reg in node.regs}


def region(soc, name):
    return soc.bus.regions[name].origin, soc.bus.regions[name].size


def csr_addresses(soc):
    registers = json.loads(export.get_csr_json(csr_regions=soc.csr.regions))["csr_registers"]
    return {name: register["addr"] for name, register in registers.items()}


def test_dtc_has_nothing_to_say(built):
    command = ["dtc", "-E", "unit_address_vs_reg", "-O", "dtb", "-o", "/dev/null", built.path]
    result = subprocess.run(command, capture_output=True, text=True)
    assert (result.returncode, result.stderr) == (0, "")


@pytest.mark.parametrize("label", NAMED_REGISTERS)
def test_litex_registers_are_where_the_soc_has_them(built, label):
    module, names = NAMED_REGISTERS[label]
    listed, addresses = windows(built.nodes[label]), csr_addresses(built.soc)
    assert set(names.split()) <= set(listed)
    assert all(at == addresses[f"{module}_{name}"] for name, (at, _) in listed.items())


def test_the_uptime_counter_is_two_words(built):
    assert windows(built.nodes["timer0"])["uptime_cycles"][1] == 8


def test_every_engine_has_its_window(built):
    engines = built.nodes["engines"]
    assert engines.matching_compat == "litepair,engines"
    assert list(windows(engines).values()) == [region(built.soc, core_name(i)) for i in (0, 1)]


def test_the_engines_have_the_label_that_gets_their_interrupt_served(built):
    assert built.nodes["gpio_in"] is built.nodes["engines"]


def test_interrupts_are_the_socs(built):
    sources = {"uart0": "uart", "timer0": "timer0", "engines": "engines"}
    for label, name in sources.items():
        (interrupt,) = built.nodes[label].interrupts
        assert interrupt.controller is built.nodes["intc0"]
        assert interrupt.data["irq"] == built.soc.irq.locs[name]
        assert interrupt.data["irq"] in USABLE_IRQS
    assert set(built.soc.irq.locs) - {"noirq"} == set(sources.values())


def test_the_power_monitor_spans_its_registers(built):
    monitor = built.nodes["power_monitor"]
    assert monitor.matching_compat == "litepair,power-monitor"
    assert monitor.label == "power_monitor"
    assert set(windows(monitor)) == {"ina", "xadc"}
    for module, (start, size) in windows(monitor).items():
        for name, address in csr_addresses(built.soc).items():
            assert (start <= address < start + size) == name.startswith(f"{module}_")


def test_the_image_is_linked_for_the_socs_memories(built):
    ram, rom = (built.tree.chosen_node(f"zephyr,{name}") for name in ("sram", "flash"))
    (ram_window,) = windows(ram).values()
    if built.dram:
        assert ram_window == region(built.soc, "main_ram")
        assert rom is None
    else:
        assert ram_window == (region(built.soc, "sram")[0], ZEPHYR_SRAM_BYTES)
        assert list(windows(rom).values()) == [region(built.soc, "rom")]
        assert rom.regs[0].addr == built.soc.cpu.reset_address


def test_the_cpu_has_its_instruction_set_in_both_of_zephyrs_forms(built):
    isa = {name: each.val for name, each in built.nodes["cpu0"].props.items()}
    base, *extensions = isa["riscv,isa"].split("_")
    assert isa["riscv,isa-extensions"] == [*base.removeprefix("rv32"), *extensions]
    assert base.startswith(isa["riscv,isa-base"])


def test_the_console_is_the_uart(built):
    assert built.tree.chosen_node("zephyr,console") is built.nodes["uart0"]
