"""How the `litepair array` commands are told their graph and its words."""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

import typer

from litepair.gateware.models.aes import BLOCK_BYTES
from litepair.host.errors import InputError
from litepair.host.studies.array.aes.cipher import KEY_BYTES
from litepair.host.studies.array.aes.mappings import COPIES, KEY_EXPANSIONS, MAPPINGS, AesMapping
from litepair.host.studies.array.assembler import parse_word
from litepair.host.studies.array.graph import Graph, load_graph
from litepair.host.studies.array.placement.mapper import Placement, map_graph, parse_mesh

Subject = Annotated[
    str, typer.Argument(metavar="MAPPING|FILE", help=f"A TOML graph, or {', '.join(MAPPINGS)}.")
]
KeyExpansion = Annotated[
    str | None, typer.Option(metavar="|".join(KEY_EXPANSIONS), help="[default: offline]")
]
Copies = Annotated[
    int | None, typer.Option(metavar="|".join(map(str, COPIES)), help="Duplicate the mapping.")
]
Key = Annotated[str | None, typer.Option(metavar="HEX", help="An AES-128 key.")]
MeshSize = Annotated[
    str | None,
    typer.Option(metavar="COLUMNSxROWS", help="[default: nearly square, and just enough]"),
]


def choose(
    name: str, key_expansion: str | None, copies: int | None, key: str | None
) -> AesMapping | Graph:
    """Return the AES mapping called `name`, or else the graph in the file of that name.

    Raises InputError if it is neither, or if an option does not suit it.
    """
    if name.lower() in MAPPINGS:
        mapping = AesMapping(
            name.lower(), (key_expansion or "offline").lower(), 1 if copies is None else copies
        )
        for option, value, allowed in (
            ("--key-expansion", mapping.key_expansion, KEY_EXPANSIONS),
            ("--copies", mapping.copies, COPIES),
        ):
            if value not in allowed:
                raise InputError(f"{option} {value}: must be one of {', '.join(map(str, allowed))}")
        return mapping
    if not Path(name).is_file():
        raise InputError(f"{name!r} is neither a file nor a mapping ({', '.join(MAPPINGS)})")
    if (key_expansion, copies, key) != (None, None, None):
        raise InputError("--key-expansion, --copies and --key are for an AES mapping, not a file")
    return load_graph(Path(name))


def graph_of(chosen: AesMapping | Graph, key: str | None) -> Graph:
    """Return the graph to run. An offline mapping that is given no key holds the key of zeros."""
    if isinstance(chosen, Graph):
        return chosen
    return chosen.graph(bytes(KEY_BYTES) if key is None else parse_key(key))


def place(graph: Graph, mesh: str | None) -> Placement:
    """Place and route a graph on the mesh that --mesh gives, or else on one that is just enough."""
    return map_graph(graph, None if mesh is None else parse_mesh(mesh))


def _bytes(option: str, text: str) -> bytes:
    try:
        return bytes.fromhex(text.strip().lower().removeprefix("0x"))
    except ValueError:
        raise InputError(f"{option} must be hex, with two digits to a byte") from None


def parse_key(text: str) -> bytes:
    """Read --key, which is 16 bytes in hex. Raises InputError for anything else."""
    if len(key := _bytes("--key", text)) != KEY_BYTES:
        raise InputError(
            f"--key has {len(key)} bytes; the mappings are AES-128, and take {KEY_BYTES}"
        )
    return key


def parse_blocks(text: str) -> list[bytes]:
    """Split the hex of --blocks into 16-byte blocks. Raises InputError unless all are whole."""
    data = _bytes("--blocks", text)
    if not data or len(data) % BLOCK_BYTES:
        raise InputError(f"--blocks has {len(data)} bytes; give whole blocks of {BLOCK_BYTES}")
    return [data[at : at + BLOCK_BYTES] for at in range(0, len(data), BLOCK_BYTES)]


def parse_inputs(options: Sequence[str]) -> dict[str, list[int]]:
    """Return each stream's words from the --input options. Those for one stream are joined."""
    streams: dict[str, list[int]] = {}
    for option in options:
        name, equals, text = option.partition("=")
        if not equals:
            raise InputError(f"--input {option[:60]!r} must read like samples=1,-2,0x30")
        try:
            words = list(map(parse_word, text.lower().replace(",", " ").split()))
        except InputError as error:
            raise InputError(f"--input {name}: {error}") from None
        streams.setdefault(name.strip(), []).extend(words)
    return streams
