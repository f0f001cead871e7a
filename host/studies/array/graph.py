"""A dataflow graph: a program for each core, and the links between cores and streams."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from litepair.gateware.array.mesh import MAX_SIDE
from litepair.host.errors import InputError
from litepair.host.inputs import Table, read_toml, validate
from litepair.host.studies.array.assembler import INPUT_PORTS, OUTPUT_PORTS, Program, assemble

MAX_CORES = MAX_SIDE**2
_NAME = r"[A-Za-z][A-Za-z0-9_]{0,23}"
_NAME_RULE = "a name is a letter, then up to 23 letters, digits or underscores"
_END = rf"\s*({_NAME})(?:\.([A-Za-z0-9]{{1,8}}))?\s*"


class End(NamedTuple):
    """A core's port or, without a port, a stream that crosses the edge of the mesh."""

    name: str
    port: str | None

    def __str__(self) -> str:
        return f"{self.name}.{self.port}" if self.port else self.name


class Link(NamedTuple):
    """A one-way channel of words between two cores, or between a core and a stream."""

    source: End
    sink: End

    def __str__(self) -> str:
        return f"{self.source} -> {self.sink}"


@dataclass(frozen=True)
class Graph:
    """Each core's program by name, and the links. `build_graph` makes one and checks it."""

    cores: dict[str, Program]
    links: list[Link]

    @property
    def inputs(self) -> list[str]:
        """The names of the streams that enter the mesh, in the order of their links."""
        return [link.source.name for link in self.links if not link.source.port]

    @property
    def outputs(self) -> list[str]:
        """The names of the streams that leave the mesh, in the order of their links."""
        return [link.sink.name for link in self.links if not link.sink.port]

    def to_toml(self) -> str:
        """Return the text of a graph file, without the programs' comments."""
        lines = ["links = [", *(f'    "{link}",' for link in self.links), "]", "", "[cores]"]
        for name, program in self.cores.items():
            code = (line.partition("#")[0].rstrip() for line in program.text.splitlines())
            lines += f'{name} = """', *filter(None, code), '"""'
        return "\n".join([*lines, ""])


class _GraphFile(Table):
    links: list[str]
    cores: dict[str, str]


def load_graph(path: Path) -> Graph:
    """Read and check a TOML file of `links` and `cores`. Any InputError names the file."""
    file = validate(_GraphFile, read_toml(path), path)
    try:
        return build_graph(file.cores, file.links)
    except InputError as error:
        raise InputError(f"{path}: {error}") from None


def build_graph(programs: Mapping[str, str], links: Iterable[str]) -> Graph:
    """Links read "core.out0 -> other.in1". Raises InputError for what no mesh could hold."""
    if not 1 <= len(programs) <= MAX_CORES:
        raise InputError(f"there are {len(programs):,} cores; the limits are 1 and {MAX_CORES:,}")
    cores = {name: _assembled(name, text) for name, text in programs.items()}
    graph = Graph(cores, [_link(text, cores) for text in links])

    uses = Counter(end for link in graph.links for end in link)
    for end in (end for end, count in uses.items() if count > 1):
        raise InputError(
            f"{end} is in {uses[end]} links, and can be in one; a core copies a word by writing"
            f" to out0|out1, and joins at most {len(INPUT_PORTS)} links"
        )
    for name, program in cores.items():
        for port in (*INPUT_PORTS, *OUTPUT_PORTS):
            if port in program.ports and End(name, port) not in uses:
                raise InputError(f"core {name} uses {port}, which is in no link")
            if port not in program.ports and End(name, port) in uses:
                raise InputError(f"{name}.{port} is in a link, but its program never uses it")
    return graph


def _assembled(name: str, text: str) -> Program:
    if not re.fullmatch(_NAME, name):
        raise InputError(f"core {name[:40]!r}: {_NAME_RULE}")
    try:
        return assemble(text)
    except InputError as error:
        raise InputError(f"the program of core {name}: {error}") from None


def _link(text: str, cores: Mapping[str, Program]) -> Link:
    if not (found := re.fullmatch(f"{_END}->{_END}", text)):
        raise InputError(
            f"link {text[:80]!r} must read like 'core.out0 -> other.in1', where either end may be"
            f" a stream's name; {_NAME_RULE}"
        )
    source_port, sink_port = (port and port.lower() for port in found.group(2, 4))
    link = Link(End(found[1], source_port), End(found[3], sink_port))
    for end, ports, kind in (
        (link.source, OUTPUT_PORTS, "outputs"),
        (link.sink, INPUT_PORTS, "inputs"),
    ):
        if end.port and end.name not in cores:
            raise InputError(f"link '{link}': there is no core {end.name}")
        if end.name in cores and end.port not in ports:
            raise InputError(
                f"link '{link}': a core has {len(ports)} {kind}, and this end must be one of"
                f" {', '.join(f'{end.name}.{port}' for port in ports)}"
            )
    if link.source.name == link.sink.name or not (link.source.port or link.sink.port):
        raise InputError(f"link '{link}' must join two different cores, or a core and a stream")
    return link
