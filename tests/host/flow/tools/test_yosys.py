"""Synthesis seeds."""

import json
from random import Random

import pytest

from litepair.host.flow.tools.yosys import synthesise


def tangle():
    """Return registers behind random gates, which can be mapped in many ways."""
    rng, lines = Random(0), ["module top(input clk, input [15:0] a, output reg [15:0] y);"]
    wires = [f"{name}[{at}]" for name in "ay" for at in range(16)]
    for at in range(300):
        x, y = rng.sample(wires[-48:], 2)
        lines.append(f"wire w{at} = {x} {rng.choice(['^', '&~', '|'])} {y};")
        wires.append(f"w{at}")
    lines += (f"always @(posedge clk) y[{at}] <= {x};" for at, x in enumerate(wires[-16:]))
    return "\n".join([*lines, "endmodule"])


@pytest.mark.slow
@pytest.mark.parametrize("target", ["ecp5", pytest.param("artix7", marks=pytest.mark.slow)])
def test_each_seed_maps_the_logic_its_own_way(target):
    netlists = set()
    for seed in (1, 2):
        path = synthesise({"top.v": tangle()}, top="top", target=target, label="a test", seed=seed)
        cells = json.loads(path.read_text())["modules"]["top"]["cells"].values()
        netlists.add(repr(sorted(cell["parameters"].get("INIT", "") for cell in cells)))
    assert len(netlists) == 2
