"""A core's RTL on the test bench, with nothing watching it."""

from pathlib import Path

from litepair.gateware.bus.layout import Status
from litepair.gateware.cores.standalone import TOP
from litepair.host.flow.core.bench import Bench, JobResult, bench_headers
from litepair.host.flow.core.sources import core_sources
from litepair.host.flow.tools.verilator import verilate


def rtl_simulator(spec):
    harness = [Path(__file__).with_name("core_main.cpp"), *bench_headers()]
    return verilate(core_sources(spec).files, top=TOP, harness=harness, label="the core")


def check_on_rtl(spec, runs):
    bench = Bench(spec)
    for image, _ in runs:
        bench.add_job(image, "main", [])
    results = bench.run([rtl_simulator(spec)])
    for (image, registers), result in zip(runs, results, strict=True):
        assert result == JobResult(Status.DONE, image.entries["main"].cycles, registers)
