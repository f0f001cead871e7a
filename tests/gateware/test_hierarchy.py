"""The splitting and naming of an exported core."""

import re
from dataclasses import dataclass, replace

from migen import Memory, Signal
from migen.fhdl import tracer

from litepair.gateware.engine.unit import UnitPort
from litepair.gateware.logic import Logic
from litepair.gateware.ports.wishbone import WishboneAdapter
from litepair.gateware.units.binary.digit_serial import DigitSerialMultiplier
from litepair.gateware.verilog.flat import flat_verilog
from litepair.gateware.verilog.hierarchy import Hierarchy
from litepair.gateware.verilog.names import Names
from litepair.gateware.verilog.variables import finding_variables, variable_of
from litepair.host.design import load_design
from litepair.host.export.testbench import testbench as bench_of
from support.exports import MODULE, run


def hierarchy_of(spec):
    return Hierarchy(spec, WishboneAdapter, name=MODULE)


def texts(hierarchy):
    return {name: module.text for name, module in hierarchy.modules.items()}


def test_variables_are_found_in_tuples_closures_and_comprehensions():
    def make(width):
        first, second = Signal(width), Signal(width)
        captured = Signal(width)
        copies = [Signal.like(captured) for _ in range(width)]
        total = Signal() + 1
        return first, second, captured, copies[0], Signal(name="given"), total.operands[0]

    with finding_variables():
        found = list(map(variable_of, make(2)))
    assert found == ["first", "second", "captured", "copies", "given", None]


def test_names_avoid_each_other_and_verilogs_words():
    things = [Signal() for _ in range(7)]
    names = Names({things[0]: "a"})
    wanted = "a", "wait", "busy", "busy_1", "busy", "busy_1"
    names.give_all(dict(zip(things[1:], wanted, strict=True)))
    given = [names.get(each, "") for each in things]
    assert given == ["a", "a1", "wait1", "busy0", "busy0_1", "busy1", "busy1_1"]


def test_signals_are_named_after_their_parts():
    spec = load_design("hydra").specs[0]
    modules = texts(hierarchy_of(spec)) | flat_verilog(spec, WishboneAdapter, name="flat")
    declared = r"(?m)^(?:reg|wire) +(?:signed +)?(?:\[\d+:0\] )?(\w+)"
    names = {name: set(re.findall(declared, text)) for name, text in modules.items()}
    assert names[MODULE] >= {"engine_sequencer_counter", "runner_fsm_state", "montgomery0_done"}
    assert names[f"{MODULE}_montgomery"] >= {"modulus", "q", "store_head_active"}
    assert names["flat.v"] >= {"engine_montgomery0_modulus", "montgomery0_done"}
    machine_made = r"^(sized|self|term|unknown|interface)\d*$|(^|_)([a-z]{3,})_\3(_|$)|next_value"
    assert [x for each in names.values() for x in each if re.search(machine_made, x)] == []


def test_an_export_neither_depends_on_nor_changes_migens_names():
    spec, migens = load_design("binary163").specs[0], tracer.trace_back
    first = texts(hierarchy_of(spec))
    assert tracer.trace_back is migens
    spec.units[0].build(UnitPort(operations=spec.units[0].operations, width=168, tag_bits=4))
    assert texts(hierarchy_of(spec)) == first


@dataclass(frozen=True, kw_only=True)
class Squaring(DigitSerialMultiplier):
    """Its products go wrong unless a ROM and two multipliers agree on a counter's square."""

    kind = "my unit!"

    def build(self, port):
        logic, inner = Logic(), UnitPort(operations=self.operations, width=168, tag_bits=4)
        inner.start, inner.a, inner.b, inner.tag = port.start, port.a, port.b, port.tag
        logic.submodules += super().build(inner)
        counter, rom = Signal(4), Memory(8, 16, init=[n * n for n in range(16)], name="squares")
        reader = rom.get_port()
        logic.specials += rom, reader
        logic.sync += counter.eq(counter + 1)
        late = logic.register("late", 4, counter)
        clocked = logic.register("clocked", 8, counter * counter)
        differs = (reader.dat_r != clocked) | (logic.wire("direct", 8, late * late) != clocked)
        logic.comb += [
            reader.adr.eq(counter),
            port.result.eq(inner.result ^ differs),
            port.done.eq(inner.done),
            port.result_tag.eq(inner.result_tag),
        ]
        return logic


def test_a_users_unit_with_a_rom_and_products_is_split_too(tmp_path):
    spec = load_design("binary163").specs[0]
    spec = replace(spec, units=(Squaring(datapath=spec.datapath), *spec.units[1:]))
    hierarchy = hierarchy_of(spec)
    inner = hierarchy.modules[f"{MODULE}_my_unit"].instances
    assert set(inner) == {"squares_ram", "clocked_multiplier", "product_multiplier"}
    assert len(set(inner.values())) == 3

    files = {f"{name}.v": text for name, text in texts(hierarchy).items()} | hierarchy.data_files
    files["tb.v"] = bench_of(spec, module=MODULE, bus="wishbone", adapter=hierarchy.adapter)
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    assert run(tmp_path, "verilator", "--lint-only", "-Wall", f"{MODULE}.v").stdout == ""
    assert run(tmp_path, "sh", "-ec", "iverilog -o tb *.v && vvp tb").stdout == "PASS\n"
