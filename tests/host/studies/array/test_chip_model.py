"""The paper's energy model, and the cycles that it is given."""

import pytest

from litepair.host.studies.array.chip_model import CycleCounts
from litepair.host.studies.array.placement.mapper import Placement
from litepair.host.studies.array.placement.placer import Mesh
from litepair.host.studies.array.placement.router import route_links
from litepair.host.studies.array.simulator import simulate
from support.arrays import COPY, chain

# Liu and Baas, Table 4: so many cores, and each one's cycles in the 70 of a block.
KINDS = ("active", "stalled", "halted", "near", "long")
TABLE_4 = [
    (10, (37, 18, 15, 8, 8)),
    (40, (27, 12 + 16, 15, 4, 0)),
    (36, (63, 7, 0, 2, 2)),
    (1, (18, 40, 12, 16, 0)),
    (20, (10, 44, 16, 0, 8)),
]


@pytest.mark.parametrize(
    ("kinds", "milliwatts"),
    [
        (["active"], 3350),
        (["stalled"], 1090),
        (["halted"], 2.12),
        (["near", "long"], 81.4),
        (KINDS, 4520),
    ],
)
def test_the_papers_cycles_give_the_papers_power(kinds, milliwatts):
    counts = CycleCounts(
        **{
            kind: sum(cores * cycles[at] for cores, cycles in TABLE_4) * (kind in kinds)
            for at, kind in enumerate(KINDS)
        }
    )
    # Its totals for leakage and links are a few percent off the sums of its own rows.
    tolerance = 0.1 if milliwatts < 100 else 0.005
    assert counts.nanojoules() * 1200 / 70 == pytest.approx(milliwatts, rel=tolerance)
    assert counts.nanojoules(0.65) == pytest.approx(counts.nanojoules() / 4)


def test_cycles_and_words_are_counted_by_kind():
    """The first core takes 31 cycles for a word, and sends it across two tiles."""
    graph = chain("mov r0, 0\n" * 28 + COPY, COPY)
    mesh, places = Mesh(4, 1), {"c0": (0, 0), "c1": (3, 0)}
    placement = Placement(graph, mesh, places, route_links(graph, mesh, places))
    simulation = simulate(placement, {"x": range(20)}, window=range(5, 15))
    assert simulation.window_cycles == 310
    # Each runs its jump back, and loses a cycle to it. The second stalls for 8, then halts.
    assert CycleCounts.of(placement, simulation, 10) == CycleCounts(
        active=30 + 2, stalled=1 + 1 + 8, halted=31 - 2 - 9, near=1, long=2
    )
