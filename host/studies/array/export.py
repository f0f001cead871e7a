"""The files that put a placed graph into another design."""

import json

from litepair.gateware.array.isa import Opcode, encode
from litepair.gateware.array.standalone import array_verilog, edge_name
from litepair.gateware.array.wiring import PROGRAM_BASE
from litepair.host.studies.array.placement.mapper import Placement

LOADS, STREAMS = "load.hex", "streams.json"


def exported_files(placement: Placement) -> dict[str, str]:
    """Return text by file name."""
    mesh, loads = placement.mesh, placement.loads()
    unused = [(PROGRAM_BASE, encode(Opcode.STOP))]
    writes = (
        f"{tile:03x}_{address:03x}_{word:08x}\n"
        for tile, place in enumerate(mesh.places)
        for address, word in loads.get(place, unused)
    )
    streams = {
        kind: {
            name: {"bus": edge_name(wire.side, wire.place), "track": wire.track}
            for name, wire in placement.edge_wires().items()
            if name in names
        }
        for kind, names in (
            ("inputs", placement.graph.inputs),
            ("outputs", placement.graph.outputs),
        )
    }
    return array_verilog(columns=mesh.columns, rows=mesh.rows) | {
        LOADS: "".join(writes),
        STREAMS: json.dumps(streams, indent=2) + "\n",
    }
