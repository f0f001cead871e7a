"""A Verilog testbench that runs a whole operation, against the integer model."""

from dataclasses import replace

from litepair.gateware.ports.pins import BusAdapter
from litepair.host.export.operations import WholeOperation
from litepair.host.export.testbench import render_testbench
from litepair.host.flow.core.bench import Bench


def whole_testbench(
    operation: WholeOperation, *, module: str, bus: str, adapter: BusAdapter
) -> str:
    """Return its Verilog. The operands and the answer stand apart, so that a user can edit them."""
    image, point, sample = operation.installed.image, operation.point, operation.sample()
    bench = Bench(image.spec)
    needed = replace(image, code=image.code[: point.code_end])
    steps = bench.loading(needed, operation.entry, [0] * point.inputs)
    bench.add_run(point, steps)
    _, first_input, _, _ = steps[-1]
    wrap = 1 << image.spec.datapath.width
    return render_testbench(
        "whole_testbench.v",
        bench,
        image.spec,
        module=module,
        bus=bus,
        adapter=adapter,
        operation=operation,
        job=bench.jobs[0],
        first_input=first_input // 4,
        inputs=list(zip(operation.operands.inputs, (x % wrap for x in sample.inputs), strict=True)),
        outputs=list(zip(operation.operands.outputs, sample.outputs, strict=True)),
    )
