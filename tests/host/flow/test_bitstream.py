"""The ECP5 flow, on a design small enough to route in seconds."""

import pytest

from litepair.host.errors import BuildError
from litepair.host.flow.bitstream import Project, build_bitstream

COUNTER = """
module litepair(input clk, output led);
    reg [95:0] count;
    always @(posedge clk) count <= count + 1;
    assign led = count[95];
endmodule
"""
PREAMBLE = bytes.fromhex("ffffbdb3")


def project(tmp_path, megahertz):
    folder = tmp_path / "with a space"
    folder.mkdir()
    pins = f"""
        LOCATE COMP "clk" SITE "G2";
        LOCATE COMP "led" SITE "B2";
        FREQUENCY PORT "clk" {megahertz} MHz;
    """
    return Project(folder, "LFE5U-25F-6BG381C", {"litepair.v": COUNTER}, pins)


def test_a_design_that_meets_timing_gets_a_bitstream(tmp_path):
    slow = project(tmp_path, 25)
    assert build_bitstream(slow, seed=1).required_mhz == pytest.approx(25)
    assert PREAMBLE in slow.bitstream.read_bytes()


def test_one_that_misses_it_gets_none(tmp_path):
    fast = project(tmp_path, 400)
    with pytest.raises(BuildError, match=r"timing failed: .* needs 400\.0 MHz.*--sys-clk-freq"):
        build_bitstream(fast, seed=1)
    assert not fast.bitstream.exists()
