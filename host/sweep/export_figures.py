"""Takes an export's operations through a sweep's flow, for its data sheet."""

from collections.abc import Sequence

from litepair.host.design import Design
from litepair.host.errors import MissingToolError
from litepair.host.export.datasheet import Figures
from litepair.host.export.operations import WholeOperation, first_for
from litepair.host.flow.progress import note
from litepair.host.power.energy import built_in
from litepair.host.sweep.plan import Plan
from litepair.host.sweep.points import Point, firmware_subject
from litepair.host.sweep.pool import OpenPool
from litepair.host.sweep.results import FAILURE_PREFIX
from litepair.host.sweep.runner import Runner
from litepair.host.sweep.sweep_file import Target

# A netlist runs some thousands of cycles a second, so RSA-2048 would take half an hour.
MAX_CYCLES = 1_000_000
_TOO_LONG = f"it takes over {MAX_CYCLES:,} cycles, so its simulation is left to a sweep."


def is_worth_simulating(operation: WholeOperation, operations: Sequence[WholeOperation]) -> bool:
    """Each engine gets at least its testbench's operation, however long that is."""
    tested = first_for(operation.installed.image.spec, operations)
    return operation.point.cycles <= MAX_CYCLES or operation is tested


def sweep_figures(
    design: Design,
    operations: Sequence[WholeOperation],
    *,
    target: Target,
    route: bool,
    open_pool: OpenPool,
) -> Figures:
    """The rows are those that `litepair sweep` gives for the design, and share its cache."""
    chosen = [each for each in operations if is_worth_simulating(each, operations)]
    too_long = {(each.name, each.on): _TOO_LONG for each in operations if each not in chosen}
    subjects = (firmware_subject(design, each.name, each.on) for each in chosen)
    points = [
        Point(label=design.name, subject=subject, target=target, clock_mhz=design.clock_mhz)
        for subject in subjects
        if subject
    ]
    if not points:
        return Figures(absence="The export has no whole operation to run.")
    plan = Plan(name=design.name, points=points, coefficients={target: built_in(target)})
    try:
        runner = Runner(plan, route=route, open_pool=open_pool, remote=False)
    except MissingToolError as error:  # The rest of an export needs none of them.
        return Figures(absence=str(error))
    with runner:
        if runner.remaining_work(repeats=0).netlists:
            note("The data sheet's figures may take minutes; --no-synthesis leaves them out.")
        results = runner.run(repeats=0)
    failures = [
        *(
            f"{x.operation} on {x.curve} gave a wrong answer"
            for x in results.rows
            if not x.verified
        ),
        *(
            f"{x.operation} on {x.curve} {x.reason}"
            for x in results.skipped
            if x.reason.startswith(FAILURE_PREFIX)
        ),
    ]
    kinds = dict.fromkeys(type(point.subject) for point in points)
    return Figures(
        rows={(row.operation, row.curve): row.model_dump() for row in results.rows},
        skipped=too_long | {(x.operation, x.curve): x.reason for x in results.skipped},
        remarks=list(dict.fromkeys(text for kind in kinds for text in kind.method(results.rows))),
        tools=results.tools,
        failures=failures,
    )
