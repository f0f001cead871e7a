"""Graphs, and their places and routes on the mesh."""

from collections import Counter
from itertools import pairwise

import pytest

from litepair.host.errors import InputError
from litepair.host.studies.array.aes.mappings import AesMapping
from litepair.host.studies.array.graph import build_graph, load_graph
from litepair.host.studies.array.placement.layout import Layout
from litepair.host.studies.array.placement.mapper import map_graph, parse_mesh
from litepair.host.studies.array.placement.placer import Mesh
from support.arrays import COPY, chain

ENDS = ["x -> a.in0", "a.out0 -> y"]


@pytest.mark.parametrize(
    ("cores", "links", "message"),
    [
        ({}, [], "there are 0 cores"),
        ({f"c{n}": "stop" for n in range(1025)}, [], "1,025 cores; the limits are 1 and 1,024"),
        ({"<a>": "stop"}, [], "core '<a>': a name is a letter"),
        ({"a": f"{COPY}\n" * 200}, ENDS, "the program of core a: it has 201 instructions"),
        ({"a": COPY}, [*ENDS, "z -> a.in2"], r"a core has 2 inputs, .* a\.in0, a\.in1"),
        ({"a": COPY}, [*ENDS, "z -> a.in0"], r"a\.in0 is in 2 links, .* joins at most 2"),
        ({"a": COPY}, [*ENDS, "a.out0 -> z"], r"a\.out0 is in 2 links"),
        ({"a": COPY}, ENDS[:1], "core a uses out0, which is in no link"),
        ({"a": COPY}, [*ENDS, "z -> a.in1"], r"a\.in1 is in a link, but its program never uses"),
        ({"a": COPY}, ["x -> a", ENDS[1]], "this end must be one of"),
        ({"a": COPY}, ["x -> b.in0"], "there is no core b"),
        ({"a": COPY}, ["a.out0 -> a.in0"], "must join two different cores"),
        ({"a": COPY}, [*ENDS, "p -> q"], "must join two different cores"),
        ({"a": COPY}, ["x, a.in0"], "must read like 'core.out0 -> other.in1'"),
    ],
)
def test_graphs_that_no_mesh_could_hold(cores, links, message):
    with pytest.raises(InputError, match=message):
        build_graph(cores, links)


def test_too_many_cores_for_the_mesh():
    with pytest.raises(InputError, match="7 cores do not fit a 3x2 mesh of 6 tiles"):
        map_graph(chain(*[COPY] * 7), Mesh(3, 2))


def crossed(count):
    """Each core feeds both inputs of the next, and the last those of the first."""
    cores = {f"c{n}": "add out0|out1, in0, in1" for n in range(count)}
    feeds = [(n, port, (n + 1 + port) % count) for n in range(count) for port in (0, 1)]
    return build_graph(cores, [f"c{n}.out{port} -> c{to}.in{port}" for n, port, to in feeds])


def test_too_many_links_for_the_mesh():
    with pytest.raises(InputError, match=r"on a 6x1 mesh, .* -> .* and .* need the same one"):
        map_graph(crossed(6), Mesh(6, 1))
    assert len(map_graph(crossed(6)).routes) == 12


@pytest.mark.parametrize("text", ["4", "0x4", "33x1", "4x-1", "4x4x4", ""])
def test_bad_mesh_sizes(text):
    with pytest.raises(InputError, match="COLUMNSxROWS, each from 1 to 32"):
        parse_mesh(text)


@pytest.fixture(scope="module")
def graph():
    return AesMapping("parallel-subbytes-mixcolumns", "online").graph(bytes(16))


@pytest.mark.parametrize("mesh", [None, Mesh(9, 2), Mesh(32, 32)], ids=str)
def test_cores_share_no_tile_and_links_no_wire(graph, mesh):
    placement = map_graph(graph, mesh)
    places, holds = placement.places, placement.mesh.holds
    assert len(set(filter(holds, places.values()))) == len(graph.cores)
    assert set(Counter(wire for x in placement.routes.values() for wire in x).values()) == {1}
    for link in graph.links:
        route = placement.routes[link]
        assert all((a.end, a.track) == (b.place, b.track) for a, b in pairwise(route))
        for end, place in zip(link, (route[0].place, route[-1].end), strict=True):
            assert place == places[end.name] if end.port else not holds(place)
    assert [link.route() for link in Layout.of(placement).links] == [*placement.routes.values()]


def test_a_graph_survives_its_file_and_gets_the_same_places(graph, tmp_path):
    (tmp_path / "graph.toml").write_text(graph.to_toml())
    assert map_graph(load_graph(tmp_path / "graph.toml")).loads() == map_graph(graph).loads()
