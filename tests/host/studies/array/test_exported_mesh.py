"""The whole mesh as one Verilog module, in Icarus, beside the simulator's copies of one tile."""

import json
import subprocess
from random import Random

import pytest

from litepair.host.studies.array.aes.mappings import AesMapping
from litepair.host.studies.array.export import exported_files
from litepair.host.studies.array.placement.mapper import Placement, map_graph
from litepair.host.studies.array.placement.placer import Mesh
from litepair.host.studies.array.placement.router import route_links
from litepair.host.studies.array.simulator import simulate
from support.arrays import aes, chain

BENCH = """
module bench;
    reg clock = 0, reset = 1, run = 0, load = 0;
    reg [55:0] loads [1:{loads}], write = 0;
    integer step, cycle = 0;
    {wires}
    litepair_array mesh(.sys_clk(clock), .sys_rst(reset), .run(run), .load(load),
        .load_tile(write[53:44]), .load_address(write[40:32]), .load_word(write[31:0]){ports});
    always #1 clock = !clock;
    always @(posedge clock) if (run) cycle <= cycle + 1;
    initial begin
        $readmemh("load.hex", loads);
        for (step = 1; step <= {loads}; step = step + 1)
            @(negedge clock) {{reset, load, write}} = {{2'b01, loads[step]}};
        @(negedge clock) {{load, run}} = 2'b01;
        wait (cycle == {cycles}) $finish;
    end
    {streams}
endmodule
"""
# Each sends at most a FIFO's worth, and so needs no credit.
SOURCE = """
    wire [511:0] words_{name} = 512'h{words:x};
    assign {bus}_in[18 * {track} +: 17] =
        run && cycle < {count} ? {{1'b1, words_{name}[16 * cycle +: 16]}} : 0;
"""
SINK = """
    assign {bus}_in[18 * {track} + 17] = {bus}_out[18 * {track} + 16];
    always @(posedge clock) if (run && {bus}_out[18 * {track} + 16])
        $display("%0d %0d", {bus}_out[18 * {track} +: 16], cycle + 1);
"""


def run_exported(folder, placement, inputs, cycles):
    """Return the words of the one output, and the cycle of the last."""
    files = exported_files(placement)
    ends, (columns, rows) = json.loads(files["streams.json"]), placement.mesh
    streams = [SINK.format(**place) for place in ends["outputs"].values()]
    for name, words in inputs.items():
        packed = sum(word << 16 * at for at, word in enumerate(words))
        streams += [
            SOURCE.format(name=name, words=packed, count=len(words), **ends["inputs"][name])
        ]
    buses = [f"{side}{n}" for side in ("north", "south") for n in range(columns)]
    buses += [f"{side}{n}" for side in ("east", "west") for n in range(rows)]
    names = [f"{bus}_{way}" for bus in buses for way in ("in", "out")]
    files["bench.v"] = BENCH.format(
        loads=len(files["load.hex"].splitlines()),
        wires=f"tri0 [35:0] {', '.join(names)};",
        ports="".join(f", .{name}({name})" for name in names),
        cycles=cycles,
        streams="".join(streams),
    )
    for name, text in files.items():
        (folder / name).write_text(text)
    subprocess.run(["iverilog", "-o", "bench", *folder.glob("*.v")], cwd=folder, check=True)
    lines = subprocess.check_output(["vvp", "bench"], cwd=folder, text=True).splitlines()
    seen = [[*map(int, line.split())] for line in lines if "$finish" not in line]
    return [word for word, _ in seen], seen[-1][1]


def test_a_link_that_turns_in_an_empty_tile(tmp_path):
    graph = chain("mul r0, in0, [0]\nmov out0, r0\nmov out0, 7\ndata 300", "add out0, in0, 1")
    mesh, places, inputs = Mesh(2, 2), {"c0": (0, 0), "c1": (1, 1)}, {"x": range(30)}
    placement = Placement(graph, mesh, places, route_links(graph, mesh, places))
    words, cycles = run_exported(tmp_path, placement, inputs, 300)
    assert words == [word for x in inputs["x"] for word in (300 * x + 1, 8)]
    assert cycles == simulate(placement, inputs).cycles
    lint = ["verilator", "--lint-only", "-Wall", "litepair_array.v"]
    assert subprocess.run(lint, cwd=tmp_path).returncode == 0


@pytest.mark.slow
def test_aes(tmp_path):
    key, blocks = Random(0).randbytes(16), Random(1).randbytes(32)
    placement = map_graph(AesMapping("parallel-mixcolumns", "online").graph(bytes(16)))
    inputs = {"plaintext": blocks, "key": 2 * key}
    words, cycles = run_exported(tmp_path, placement, inputs, 4000)
    assert (bytes(words), cycles) == (aes(key, blocks), simulate(placement, inputs).cycles)
