"""Runs firmware on a whole SoC's netlist, and reads back what switched."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from litepair.boards.metered import MEMORIES, soc_sources
from litepair.gateware.engine.spec import EngineSpec
from litepair.gateware.memories import LINE_BYTES
from litepair.host.flow.core.bench import run_simulator
from litepair.host.flow.core.sources import remembered
from litepair.host.netlist.area import Area
from litepair.host.netlist.fpga import FAMILIES, RAM_CYCLE_KILOBITS
from litepair.host.netlist.interpreter import Counts, netlist_simulator, program_files, read_counts
from litepair.host.netlist.primitives import Circuit
from litepair.host.netlist.program import serialise
from litepair.host.netlist.targets import Flow, Mapped, map_design

# The ROM has a multiple of this size, so that most firmware shares one netlist.
ROM_STEP_BYTES = 256 << 10
_NO_LIMIT = 1 << 62


@dataclass(frozen=True)
class States:
    """One lane's counts, by what the CPU and the engines were doing."""

    cpu_alone: Counts
    both: Counts
    neither: Counts  # The CPU sleeps, and an engine moves its operands or its microcode.
    engine_alone: Counts
    polling: Counts  # After the last reply, while the console waits for a line.

    @property
    def working(self) -> Counts:
        """All the cycles between the firmware's two readings of its clock."""
        return self.cpu_alone + self.both + self.neither + self.engine_alone


def map_soc(
    engines: Sequence[EngineSpec], sram_bytes: int, image_bytes: int, flow: Flow, label: str
) -> Mapped:
    """Synthesise a SoC whose ROM holds an image of this size."""
    rom_bytes = ROM_STEP_BYTES * (1 + (image_bytes - 1) // ROM_STEP_BYTES)
    units = [unit for spec in engines for unit in spec.units]
    sources = remembered(soc_sources, list(engines), sram_bytes, rom_bytes, units=units)
    # It has the pins of a simulation, and so is never routed.
    return map_design(sources, replace(flow, route_mhz=None), label)


def area_beside_memories(mapped: Mapped, flow: Flow) -> Area:
    """Leave out the RAMs of the firmware's ROM and RAM, which a board may have in its DRAM."""
    terms, area = mapped.lowered.weights.terms, mapped.lowered.area
    largest = max(kind.kilobits for kind in FAMILIES[flow.target].values())
    blocks = sum(terms[MEMORIES, "bram_cycles"].values()) * RAM_CYCLE_KILOBITS / largest
    return replace(area, brams=(area.brams or 0) - blocks)


def run_soc(
    circuit: Circuit,
    images: Sequence[bytes],
    *,
    lines: Sequence[str] = (),
    warm_up: int = 0,
    window: int = _NO_LIMIT,
    cycle_limit: int,
) -> tuple[list[str], list[States]]:
    """Boot an image in each lane, and type the lines. Return the replies and each lane's counts.

    After the last line, a lane counts between the firmware's next two readings of its clock. It
    skips `warm_up` cycles, and stops after `window`.
    """
    with program_files(serialise(circuit)) as (program, counts):
        roms = [program.with_name(f"rom{lane}") for lane in range(len(images))]
        for path, image in zip(roms, images, strict=True):
            path.write_bytes(image + bytes(-len(image) % LINE_BYTES))
        command = [netlist_simulator("soc_netlist"), program, counts, warm_up, window, cycle_limit]
        replies = run_simulator([*command, *roms], "".join(f"{line}\n" for line in lines))
        lanes = read_counts(counts, len(images), len(States.__match_args__))
        return replies, [States(*lane) for lane in lanes]
