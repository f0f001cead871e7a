"""Runs one point's operation: on a core's netlist, on its RTL, or in software."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from pydantic import TypeAdapter

from litepair.gateware.bus.layout import Status
from litepair.gateware.cores.standalone import TOP
from litepair.host.algorithms import programs_for
from litepair.host.algorithms.workloads import WORKLOADS
from litepair.host.compiler.image import Image
from litepair.host.design import Engine
from litepair.host.flow.baseline import run_in_software
from litepair.host.flow.cache import cached, digest
from litepair.host.flow.core_bench import Bench, JobResult, rtl_simulator, standalone_verilog
from litepair.host.flow.microcode import microcode
from litepair.host.flow.nextpnr import device_options, route
from litepair.host.flow.progress import step
from litepair.host.flow.sources import microcode_digest, package_digest
from litepair.host.flow.tools import RISCV_GCC, YOSYS
from litepair.host.flow.yosys import synthesise
from litepair.host.power import artix7, ecp5
from litepair.host.power.activity import Activity, run_netlist
from litepair.host.power.area import Area
from litepair.host.power.cells import read_netlist
from litepair.host.sweep.plan import Point

# A cold core's zeroed memories toggle less, which shows in a run shorter than this.
WARM_UP_BELOW_CYCLES = 100_000
# The ULX3S's part, in the slowest speed grade.
ECP5_PART = "LFE5U-85F-6BG381C"


@dataclass(frozen=True, kw_only=True)
class CoreRun:
    cycles: int
    verified: bool
    area: Area | None = None
    busy: Activity | None = None
    idle: Activity | None = None


_FILE = TypeAdapter(CoreRun)


def run_point(point: Point, target: str) -> CoreRun:
    if (engine := point.engine) is None:
        return _remembered(point, RISCV_GCC.version(), lambda folder: _in_software(point, folder))
    simulate = simulate_netlist if target == "artix7" else _simulate_rtl
    return _remembered(
        point, (engine.spec, target, YOSYS.version()), lambda _: simulate(point, engine)
    )


def image_of(point: Point, engine: Engine) -> Image:
    return microcode(point.curve, WORKLOADS[point.operation].program, engine.spec)


def routed_mhz(point: Point, engine: Engine) -> float:
    options = [*device_options(ECP5_PART), "--freq", f"{point.clock_mhz:g}"]
    return route(
        _mapped(point, engine, "ecp5"), options, constraints=None, label=point.label
    ).fmax_mhz


def _remembered(point: Point, setting: object, run: Callable[[Path], CoreRun]) -> CoreRun:
    def build(folder: Path) -> None:
        (folder / "run.json").write_bytes(_FILE.dump_json(run(folder)))

    sources = (
        microcode_digest(),
        package_digest("firmware", "host.flow", "host.power", "host.sweep"),
    )
    key = digest(point.operation, point.curve, setting, sources)
    return _FILE.validate_json((cached("run", key, build) / "run.json").read_bytes())


def _mapped(point: Point, engine: Engine, target: str) -> Path:
    files = {"core.v": standalone_verilog(engine.spec)}
    return synthesise(files, top=TOP, target=target, label=point.label)


def _jobs(point: Point, engine: Engine) -> tuple[Bench, list[JobResult]]:
    """Return the jobs to run, and what they must give."""
    workload = WORKLOADS[point.operation]
    image = image_of(point, engine)
    cycles = image.entries[workload.entry].cycles
    bench, expected = Bench(engine.spec), []
    for seed in (1, 0) if cycles < WARM_UP_BELOW_CYCLES else (0,):
        sample = workload.sample(point.curve, seed)
        bench.add_job(image, workload.entry, sample.inputs)
        expected.append(JobResult(Status.DONE, cycles, sample.outputs))
    return bench, expected


def simulate_netlist(point: Point, engine: Engine) -> CoreRun:
    bench, expected = _jobs(point, engine)
    netlist = read_netlist(_mapped(point, engine, "artix7"), TOP)
    with step(f"Running {point.operation} {point.curve.name} on the netlist of {point.label}"):
        run = run_netlist(artix7.lower(netlist), bench)
    return CoreRun(
        cycles=run.results[-1].cycles,
        verified=run.results == expected,
        area=artix7.area(netlist),
        busy=run.busy,
        idle=run.idle,
    )


def _simulate_rtl(point: Point, engine: Engine) -> CoreRun:
    bench, expected = _jobs(point, engine)
    results = bench.run([rtl_simulator(engine.spec)])
    area = ecp5.area(read_netlist(_mapped(point, engine, "ecp5"), TOP))
    return CoreRun(cycles=results[-1].cycles, verified=results == expected, area=area)


def _in_software(point: Point, folder: Path) -> CoreRun:
    workload = WORKLOADS[point.operation]
    program, sample = programs_for(point.curve)[workload.program], workload.sample(point.curve)
    with step(f"Running {point.operation} {point.curve.name} in software"):
        cycles, outputs = run_in_software(
            program, workload.entry, sample.inputs, outputs=len(sample.outputs), folder=folder
        )
    return CoreRun(cycles=cycles, verified=outputs == sample.outputs)
