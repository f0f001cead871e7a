"""Synthesises one core, and runs an operation on its netlist."""

from dataclasses import dataclass
from pathlib import Path

from pydantic import TypeAdapter

from litepair.gateware.bus.layout import Status
from litepair.gateware.cores.standalone import TOP
from litepair.host.algorithms.workloads import WORKLOADS
from litepair.host.flow.cache import cached, digest
from litepair.host.flow.core_bench import Bench, JobResult, standalone_verilog
from litepair.host.flow.microcode import microcode
from litepair.host.flow.progress import step
from litepair.host.flow.sources import microcode_digest, package_digest
from litepair.host.flow.tools import YOSYS
from litepair.host.flow.yosys import synthesise
from litepair.host.power import artix7
from litepair.host.power.activity import Activity, run_netlist
from litepair.host.power.area import Area
from litepair.host.power.cells import read_netlist
from litepair.host.sweep.plan import Point

# A cold core's zeroed memories toggle less, which shows in a run shorter than this.
WARM_UP_BELOW_CYCLES = 100_000


@dataclass(frozen=True, kw_only=True)
class CoreRun:
    area: Area
    cycles: int
    verified: bool
    busy: Activity
    idle: Activity


_FILE = TypeAdapter(CoreRun)


def run_core(point: Point) -> CoreRun:
    def build(folder: Path) -> None:
        (folder / "run.json").write_bytes(_FILE.dump_json(simulate_netlist(point)))

    sources = microcode_digest(), package_digest("host.flow", "host.power", "host.sweep")
    key = digest(point.engine.spec, point.operation, point.curve, sources, YOSYS.version())
    return _FILE.validate_json((cached("run", key, build) / "run.json").read_bytes())


def simulate_netlist(point: Point) -> CoreRun:
    spec, workload = point.engine.spec, WORKLOADS[point.operation]
    image = microcode(point.curve, workload.program, spec)
    cycles = image.entries[workload.entry].cycles
    seeds = (1, 0) if cycles < WARM_UP_BELOW_CYCLES else (0,)
    samples = [workload.sample(point.curve, seed) for seed in seeds]
    bench = Bench(spec)
    for sample in samples:
        bench.add_job(image, workload.entry, sample.inputs)

    files = {"core.v": standalone_verilog(spec)}
    netlist = read_netlist(synthesise(files, top=TOP, target="artix7", label=point.label), TOP)
    with step(f"Running {point.operation} {point.curve.name} on the netlist of {point.label}"):
        run = run_netlist(artix7.lower(netlist), bench)
    return CoreRun(
        area=artix7.area(netlist),
        cycles=run.results[-1].cycles,
        verified=run.results == [JobResult(Status.DONE, cycles, each.outputs) for each in samples],
        busy=run.busy,
        idle=run.idle,
    )
