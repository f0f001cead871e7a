"""Carries out a mapping's run: on the RTL as a mesh, then on the netlist, tile by tile."""

from dataclasses import dataclass
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from litepair.gateware.models.aes import BLOCK_BYTES
from litepair.host.flow.cache import digest
from litepair.host.flow.sources import source_digest
from litepair.host.flow.tools.external import VERILATOR
from litepair.host.netlist.targets import Flow, map_design
from litepair.host.studies.array.aes.cipher import run_steadily
from litepair.host.studies.array.aes.mappings import AesMapping
from litepair.host.studies.array.aes.stages import MERGE
from litepair.host.studies.array.chip_model import CycleCounts
from litepair.host.studies.array.placement.layout import Layout
from litepair.host.studies.array.replay import replay
from litepair.host.studies.array.simulator import tile_sources
from litepair.host.sweep.results import ArrayUse
from litepair.host.sweep.runs import Measured


@dataclass(frozen=True, kw_only=True)
class ArrayRun:
    mapping: AesMapping
    flow: Flow
    seed: int  # Of the keys and blocks.

    @property
    def label(self) -> str:
        return self.mapping.label

    @property
    def netlist(self) -> str:
        return repr(("tile", self.flow))

    def key(self, environment: str) -> str:
        return digest(self, environment)

    def tools(self) -> dict[str, str]:
        return self.flow.tools() | {VERILATOR.name: VERILATOR.version()}

    def environment(self) -> str:
        return digest(source_digest(__name__), self.tools())

    def measure(self) -> Measured:
        mapped = map_design(tile_sources(), self.flow, "a tile")
        with TemporaryDirectory() as folder:
            trace = Path(folder) / "pins"
            run = run_steadily(self.mapping, self.seed, trace=trace)
            placement, cycles = run.placement, run.simulation.window_cycles
            tiles, lowered = len(placement.tiles), mapped.lowered
            replayed = replay(lowered.circuit, trace, tiles=tiles, counted_cycles=cycles)

        weigh, counts = partial(lowered.weights.apply, copies=tiles), replayed.counts
        return Measured(
            cycles=[run.cycles_per_block],
            verified=run.verified and replayed.agrees,
            payload_bits=8 * BLOCK_BYTES,
            area=lowered.area.times(tiles),
            leakage_mw=lowered.leakage_mw * tiles,
            fmax_mhz=mapped.fmax_mhz,
            fmax_source=mapped.fmax_source,
            zero_delay=weigh(counts.busy.zero_delay / run.blocks),
            unit_delay=weigh(counts.busy.unit_delay / run.blocks),
            idle=weigh(counts.idle.zero_delay),
            array=ArrayUse(
                tiles=tiles,
                merge_cores=sum(name.startswith(MERGE) for name in placement.places),
                cycles=CycleCounts.of(placement, run.simulation, run.blocks),
                layout=Layout.of(placement),
            ),
        )
