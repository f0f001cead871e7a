"""The ECP5 flow, on a design small enough to route in seconds."""

import re
from dataclasses import replace
from hashlib import md5

import pytest

from litepair.host.errors import TimingError
from litepair.host.flow.soc.bitstream import build_bitstream
from litepair.host.flow.soc.project import Project
from litepair.host.flow.tools.nextpnr import CONFIGURATION, route
from litepair.host.flow.tools.yosys import synthesise

READER = """
module litepair(input clk, output reg led);
    reg [127:0] rom[0:2047];
    initial $readmemh("litepair_rom.init", rom);
    reg [10:0] address;
    reg [127:0] line;
    always @(posedge clk) begin
        address <= address + 1;
        line <= rom[address];
        led <= ^line;
    end
endmodule
"""
ROM = "".join(md5(str(index).encode()).hexdigest() + "\n" for index in range(2048))
PREAMBLE = bytes.fromhex("ffffbdb3")


def project(tmp_path, megahertz):
    folder = tmp_path / "with a space"
    folder.mkdir()
    pins = f"""
        LOCATE COMP "clk" SITE "G2";
        LOCATE COMP "led" SITE "B2";
        FREQUENCY PORT "clk" {megahertz} MHz;
    """
    return Project(
        folder, "LFE5U-25F-6BG381C", {"litepair.v": READER, "litepair_rom.init": ROM}, pins
    )


def test_a_design_that_meets_timing_gets_a_bitstream(tmp_path):
    slow = project(tmp_path, 25)
    assert build_bitstream(slow, seed=1).required_mhz == pytest.approx(25)
    assert PREAMBLE in slow.bitstream.read_bytes()


@pytest.mark.slow
def test_the_patched_rom_is_what_routing_it_directly_gives(tmp_path):
    def blocks(path):
        return sorted(re.findall(r"\.bram_init \d+\n([^.]*)", path.read_text()))

    mine = project(tmp_path, 25)
    build_bitstream(mine, seed=1)
    netlist = synthesise(mine.files, top="litepair", target="ecp5", label="test")
    direct = route(netlist, mine.part, [], constraints=mine.constraints, label="test")
    assert blocks(mine.folder / "litepair.config") == blocks(direct.folder / CONFIGURATION) != []


def test_new_firmware_needs_no_new_routing(tmp_path):
    first = project(tmp_path, 25)
    routed, bitstream = build_bitstream(first, seed=1), first.bitstream.read_bytes()
    second = replace(first, files=first.files | {"litepair_rom.init": "0" + ROM[1:]})
    assert build_bitstream(second, seed=1).folder == routed.folder
    assert second.bitstream.read_bytes() != bitstream


def test_one_that_misses_it_gets_none(tmp_path):
    fast = project(tmp_path, 400)
    with pytest.raises(TimingError, match=r"timing failed.* needs 400\.0 MHz"):
        build_bitstream(fast, seed=1)
    assert not fast.bitstream.exists()
