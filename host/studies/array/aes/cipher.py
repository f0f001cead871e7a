"""Encrypts blocks on a mapping, and finds its steady rate."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from random import Random

from litepair.gateware.models.aes import BLOCK_BYTES, encrypt
from litepair.host.errors import LitePairError
from litepair.host.studies.array.aes.mappings import KEY, AesMapping
from litepair.host.studies.array.placement.mapper import Placement, map_graph
from litepair.host.studies.array.placement.placer import Mesh
from litepair.host.studies.array.simulator import Simulation, simulate

KEY_BYTES = 16
# For each copy of a mapping.
WARM_UP_BLOCKS = 8
COUNTED_BLOCKS = 8
# Over twice what the slowest mapping takes for a block.
_MAX_CYCLES_PER_BLOCK = 5000


@dataclass(frozen=True, kw_only=True)
class SteadyRun:
    """A mapping's run with its pipeline full. It is `verified` if all blocks matched the model."""

    placement: Placement
    simulation: Simulation
    blocks: int  # That came out while it counted.
    verified: bool

    @property
    def cycles_per_block(self) -> float:
        return self.simulation.window_cycles / self.blocks


def encrypt_blocks(
    placement: Placement,
    blocks: Sequence[bytes],
    keys: Sequence[bytes],
    *,
    counted: range | None = None,
    trace: Path | None = None,
) -> tuple[list[bytes], Simulation]:
    """Deal the blocks to a mapping's copies in turn. Only online expansion reads `keys`.

    There is a key for each block. Counts are taken while the blocks `counted` come out.
    """
    graph = placement.graph
    keyed = [name for name in graph.inputs if name.startswith(KEY)]
    plain = [name for name in graph.inputs if name not in keyed]
    # The cores that merge four copies take a block from each in turn, so none may be left short.
    spare = [bytes(BLOCK_BYTES)] * (-len(blocks) % len(plain))
    inputs = {
        name: b"".join([*items, *spare][number :: len(names)])
        for names, items in ((plain, blocks), (keyed, keys))
        for number, name in enumerate(names)
    }
    counted = counted or range(len(blocks))
    simulation = simulate(
        placement,
        inputs,
        max_cycles=_MAX_CYCLES_PER_BLOCK * (1 + len(blocks)),
        window=range(counted.start * BLOCK_BYTES, counted.stop * BLOCK_BYTES),
        trace=trace,
    )
    streams = [bytes(simulation.outputs[name]) for name in graph.outputs]
    places = (divmod(number, len(streams)) for number in range(len(blocks)))
    return [streams[n][at * BLOCK_BYTES :][:BLOCK_BYTES] for at, n in places], simulation


def run_steadily(
    mapping: AesMapping, seed: int, *, mesh: Mesh | None = None, trace: Path | None = None
) -> SteadyRun:
    """Count on random blocks with the pipeline full. Online, every block has another key."""
    rng = Random(seed)
    key = rng.randbytes(KEY_BYTES)
    placement = map_graph(mapping.graph(key), mesh)
    first, count = WARM_UP_BLOCKS * mapping.copies, COUNTED_BLOCKS * mapping.copies
    in_flight = first + len(placement.places) // 2
    blocks = [rng.randbytes(BLOCK_BYTES) for _ in range(first + count + in_flight)]
    keys = [rng.randbytes(KEY_BYTES) if mapping.online else key for _ in blocks]
    answers, simulation = encrypt_blocks(
        placement, blocks, keys, counted=range(first, first + count), trace=trace
    )
    if simulation.starved:
        raise LitePairError(f"{mapping.label} ran out of blocks while its rate was counted")
    verified = answers == list(map(encrypt, keys, blocks))
    return SteadyRun(placement=placement, simulation=simulation, blocks=count, verified=verified)
