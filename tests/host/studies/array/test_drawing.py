from xml.etree import ElementTree

from litepair.host.studies.array.aes.mappings import AesMapping
from litepair.host.studies.array.placement.drawing import draw
from litepair.host.studies.array.placement.layout import Layout
from litepair.host.studies.array.placement.mapper import map_graph
from support.arrays import COPY, chain


def test_each_arrow_runs_from_its_source_to_its_sink():
    graph = AesMapping("parallel-mixcolumns", "online").graph(bytes(16))
    picture = ElementTree.fromstring(draw(Layout.of(map_graph(graph)), "title"))
    squares = {x[0].text: x[1].attrib for x in picture.iterfind("{*}g[@class='core']")}
    arrows = {x[0].text: x.get("points").split() for x in picture.iterfind("{*}polyline")}
    assert (list(squares), list(arrows)) == (list(graph.cores), list(map(str, graph.links)))
    for link in graph.links:
        first, *_, last = arrows[str(link)]
        for end, point in zip(link, (first, last), strict=True):
            x, y = map(float, point.split(","))
            touched = [
                name
                for name, square in squares.items()
                if 0 <= x - float(square["x"]) <= float(square["width"])
                and 0 <= y - float(square["y"]) <= float(square["height"])
            ]
            assert touched == ([end.name] if end.port else [])


def test_names_from_a_result_file_stay_text():
    name = '"><script>&'
    layout = Layout.of(map_graph(chain(COPY)))
    layout.cores, layout.links[0].source = {name: (0, 0)}, name
    picture = ElementTree.fromstring(draw(layout, name))
    assert list(picture.itertext()).count(name) == 4
    assert not picture.findall(".//{*}script")
