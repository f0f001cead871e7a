"""`litepair array`."""

import json
from pathlib import Path
from typing import Annotated

import typer

from litepair.gateware.models.aes import BLOCK_BYTES, encrypt
from litepair.host.cli.registry import register_group
from litepair.host.errors import InputError, LitePairError
from litepair.host.flow.progress import note, step
from litepair.host.flow.user_folder import write_files
from litepair.host.studies.array.aes.cipher import encrypt_blocks, run_steadily
from litepair.host.studies.array.aes.mappings import AesMapping
from litepair.host.studies.array.chip_model import CycleCounts
from litepair.host.studies.array.export import exported_files
from litepair.host.studies.array.graph import Graph
from litepair.host.studies.array.options import (
    Copies,
    Key,
    KeyExpansion,
    MeshSize,
    Subject,
    choose,
    graph_of,
    parse_blocks,
    parse_inputs,
    parse_key,
    place,
)
from litepair.host.studies.array.placement.drawing import draw as draw_layout
from litepair.host.studies.array.placement.layout import Layout
from litepair.host.studies.array.placement.mapper import Placement, parse_mesh
from litepair.host.studies.array.simulator import DEFAULT_MAX_CYCLES, simulate

MAX_CYCLES = 10**7
Fields = dict[str, object]


def run(
    name: Subject,
    key_expansion: KeyExpansion = None,
    copies: Copies = None,
    key: Key = None,
    blocks: Annotated[str | None, typer.Option(metavar="HEX", help="Encrypt these.")] = None,
    inputs: Annotated[
        list[str] | None,
        typer.Option(
            "--input", metavar="STREAM=WORD,...", help="For each input of a file's graph."
        ),
    ] = None,
    max_cycles: Annotated[
        int | None,
        typer.Option(
            min=1,
            max=MAX_CYCLES,
            metavar="N",
            help=f"For a file's graph. [default: {DEFAULT_MAX_CYCLES}]",
        ),
    ] = None,
    mesh: MeshSize = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON object.")] = False,
) -> None:
    """Simulate a graph on the RTL. A mapping that is given no blocks shows its steady rate."""
    chosen = choose(name, key_expansion, copies, key)
    if isinstance(chosen, Graph):
        if blocks is not None:
            raise InputError("--blocks is for an AES mapping; a file's graph takes --input")
        words, placement = parse_inputs(inputs or []), place(chosen, mesh)
        result = simulate(placement, words, max_cycles=max_cycles or DEFAULT_MAX_CYCLES)
        _print(_size(placement) | {"cycles": result.cycles}, result.outputs, as_json=as_json)
    elif inputs or max_cycles:
        raise InputError("--input and --max-cycles are for a file's graph, not an AES mapping")
    elif key is not None and blocks is not None:
        _print(_encrypted(chosen, key, parse_blocks(blocks), mesh), {}, as_json=as_json)
    elif key is None and blocks is None:
        _print(_steady_rate(chosen, mesh), {}, as_json=as_json)
    else:
        raise InputError("give --key and --blocks together, or neither for random ones")


def draw(
    name: Subject,
    out: Annotated[Path, typer.Option(help="The folder for the picture.")] = Path("results"),
    key_expansion: KeyExpansion = None,
    copies: Copies = None,
    mesh: MeshSize = None,
) -> None:
    """Place and route a graph, and draw it as SVG."""
    chosen = choose(name, key_expansion, copies, None)
    title = chosen.label if isinstance(chosen, AesMapping) else Path(name).stem
    picture = draw_layout(Layout.of(place(graph_of(chosen, None), mesh)), title)
    _write(out, {f"array-{title.replace(' ', '-')}.svg": picture})


def source(
    name: Subject, key_expansion: KeyExpansion = None, copies: Copies = None, key: Key = None
) -> None:
    """Print a mapping as a graph file, with every core's program."""
    chosen = choose(name, key_expansion, copies, key)
    if isinstance(chosen, AesMapping) and chosen.online and key is not None:
        raise InputError("--key is for offline key expansion; online, keys come in a stream")
    print(graph_of(chosen, key).to_toml(), end="")


def export(
    name: Subject,
    out: Annotated[Path, typer.Option(metavar="DIR")],
    key_expansion: KeyExpansion = None,
    copies: Copies = None,
    key: Key = None,
    mesh: MeshSize = None,
) -> None:
    """Write the whole mesh as Verilog, with the words that load a graph into it."""
    chosen = choose(name, key_expansion, copies, key)
    if isinstance(chosen, AesMapping) and chosen.online == (key is not None):
        raise InputError("offline key expansion needs --key; online, keys come in a stream")
    placement = place(graph_of(chosen, key), mesh)
    with step(f"Generating a {placement.mesh} mesh"):
        files = exported_files(placement)
    _write(out, files)


def _size(placement: Placement) -> Fields:
    return {"cores": len(placement.places), "mesh": str(placement.mesh)}


def _encrypted(mapping: AesMapping, key: str, blocks: list[bytes], mesh: str | None) -> Fields:
    keys, placement = [parse_key(key)] * len(blocks), place(graph_of(mapping, key), mesh)
    answers, simulation = encrypt_blocks(placement, blocks, keys)
    _require(answers == list(map(encrypt, keys, blocks)))
    return {"out": b"".join(answers).hex(), **_size(placement), "cycles": simulation.cycles}


def _steady_rate(mapping: AesMapping, mesh: str | None) -> Fields:
    steady = run_steadily(mapping, 0, mesh=None if mesh is None else parse_mesh(mesh))
    _require(steady.verified)
    counts = CycleCounts.of(steady.placement, steady.simulation, steady.blocks)
    return _size(steady.placement) | {
        "cycles_per_byte": steady.cycles_per_block / BLOCK_BYTES,
        "chip_model_nj_per_bit": round(counts.nanojoules() / (8 * BLOCK_BYTES), 3),
    }


def _require(right: bool) -> None:
    if not right:
        raise LitePairError("wrong answer: the array's ciphertext is not the model's")


def _print(fields: Fields, streams: dict[str, list[int]], *, as_json: bool) -> None:
    if as_json:
        print(json.dumps({"ok": True, **fields, **({"outputs": streams} if streams else {})}))
        return
    print("ok", *(f"{key}={value}" for key, value in fields.items()))
    for name, words in streams.items():
        print(f"{name}={','.join(map(str, words))}")


def _write(folder: Path, files: dict[str, str]) -> None:
    write_files(folder, files)
    note(f"Wrote {', '.join(str(folder / name) for name in files)}")


register_group(
    "array",
    "Run AES, or your own dataflow graph, on the processor array.",
    run,
    draw,
    source,
    export,
)
