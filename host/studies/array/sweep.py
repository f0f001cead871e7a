"""`[[arrays]]`: AES mappings as subjects. Each runs on the RTL as a mesh, then tile by tile."""

from collections.abc import Iterator, Sequence, Sized
from dataclasses import asdict, dataclass
from functools import partial
from itertools import product, starmap
from pathlib import Path
from statistics import fmean
from tempfile import TemporaryDirectory
from typing import Annotated, Any, TypeVar

from pydantic import AfterValidator, Field

from litepair.gateware.array.isa import STALL_CYCLES
from litepair.gateware.models.aes import BLOCK_BYTES
from litepair.host.flow.tools.external import VERILATOR
from litepair.host.inputs import respell
from litepair.host.netlist.targets import Flow, map_design
from litepair.host.power.energy import Coefficients
from litepair.host.studies.array.aes.cipher import run_steadily
from litepair.host.studies.array.aes.mappings import COPIES, KEY_EXPANSIONS, MAPPINGS, AesMapping
from litepair.host.studies.array.aes.stages import MERGE
from litepair.host.studies.array.chip_model import SUPPLY_VOLTS, CycleCounts
from litepair.host.studies.array.placement.layout import Layout
from litepair.host.studies.array.replay import replay
from litepair.host.studies.array.results import ARRAY, LAYOUTS, ArrayFigures, ArrayUse, figures_of
from litepair.host.studies.array.simulator import tile_sources
from litepair.host.sweep.outcomes import Measured, Outcome, guarded
from litepair.host.sweep.results import Row
from litepair.host.sweep.subject import Run, Subject, SubjectTable, register_subject, register_table
from litepair.host.sweep.sweep_file import Axis

T = TypeVar("T")
_METHOD = [
    "On the array, cycles are those between blocks with the pipeline full, simulated on the RTL."
    " Each tile's netlist then runs on the same pins, and must give the same outputs. Area is one"
    " synthesised tile's, times the tiles in use, and a clock limit is that of a tile alone.",
    "The chip model prices simulated cycles with the powers that Liu and Baas give for their 65 nm"
    " chip, and scales with the square of the supply. It is no estimate for this hardware. A core"
    f" counts as stalled for the first {STALL_CYCLES} cycles of a wait, and then as halted.",
]


@register_subject
@dataclass(frozen=True, kw_only=True)
class ArrayMapping(Subject):
    """An AES mapping to measure. All share one tile's netlist, but each is a batch of its own."""

    operation: str = "aes"
    mapping: AesMapping

    @property
    def curve_name(self) -> str:
        return "aes128"

    @property
    def parameters(self) -> dict[str, Any]:
        return asdict(self.mapping)

    @property
    def netlist(self) -> object:
        return "tile"

    @property
    def batch(self) -> object:
        return self.mapping

    @property
    def board_obstacle(self) -> str:
        return "the processor array is in no SoC, so no board can measure it"

    @property
    def vivado_obstacle(self) -> str:
        return "the processor array has no Vivado project"

    @classmethod
    def tools(cls, flow: Flow) -> dict[str, str]:
        return flow.tools() | {VERILATOR.name: VERILATOR.version()}

    @classmethod
    def measure(cls, runs: Sequence[Run[Any]]) -> list[Outcome]:
        return [
            guarded(_measure, run.subject.mapping, run.flow, run.operand_seeds[0]) for run in runs
        ]

    def row_entries(
        self, measured: Measured, clock_mhz: float, prices: Coefficients
    ) -> dict[str, Any]:
        use, bits = ArrayUse.model_validate(measured.own), 8 * BLOCK_BYTES
        cores, cycles = len(use.layout.cores), fmean(measured.cycles)
        figures = ArrayFigures(
            cores=cores,
            merge_cores=use.merge_cores,
            tiles=use.tiles,
            cycles_per_byte=cycles * 8 / bits,
            throughput_mbps_per_core=bits * clock_mhz / cycles / cores,
            cycles=use.cycles,
            chip_model_nj_per_bit=use.cycles.nanojoules() / bits,
            chip_model_by_volts={x: use.cycles.nanojoules(x) / bits for x in SUPPLY_VOLTS},
        )
        return {
            ARRAY: figures,
            "parameters": {"cores": cores, "cycles_per_byte": figures.cycles_per_byte},
        }

    def sweep_entries(self, measured: Measured) -> dict[str, dict[str, Any]]:
        return {LAYOUTS: {self.mapping.label: ArrayUse.model_validate(measured.own).layout}}

    @classmethod
    def method(cls, rows: Sequence[Row]) -> list[str]:
        return _METHOD if any(map(figures_of, rows)) else []


def _one_of(choices: tuple[object, ...]) -> AfterValidator:
    def check(value: T) -> T:
        value = respell(value, [each for each in choices if isinstance(each, str)])
        if value not in choices:
            raise ValueError(f"must be one of {', '.join(map(str, choices))}")
        return value

    return AfterValidator(check)


@register_table
class ArrayTable(SubjectTable):
    """A sweep file's `[[arrays]]`. An axis that is left out has every value, but `copies` is 1."""

    key = "arrays"
    default_clock_mhz = 30

    mapping: Axis[Annotated[str, _one_of(MAPPINGS)]] = Field(default=list(MAPPINGS))
    key_expansion: Axis[Annotated[str, _one_of(KEY_EXPANSIONS)]] = Field(
        default=list(KEY_EXPANSIONS)
    )
    copies: Axis[Annotated[int, _one_of(COPIES)]] = Field(default=[1])

    def axes(self) -> list[Sized]:
        return [self.mapping, self.key_expansion, self.copies]

    def subjects(self) -> Iterator[tuple[str, Subject]]:
        for mapping in starmap(AesMapping, product(self.mapping, self.key_expansion, self.copies)):
            yield mapping.label, ArrayMapping(mapping=mapping)


def _measure(mapping: AesMapping, flow: Flow, seed: int) -> Measured:
    mapped = map_design(tile_sources(), flow, "a tile")
    with TemporaryDirectory() as folder:
        trace = Path(folder) / "pins"
        run = run_steadily(mapping, seed, trace=trace)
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
        own=ArrayUse(
            tiles=tiles,
            merge_cores=sum(name.startswith(MERGE) for name in placement.places),
            cycles=CycleCounts.of(placement, run.simulation, run.blocks),
            layout=Layout.of(placement),
        ).model_dump(mode="json"),
    )
