"""The design `software`: the same algorithm as plain C, on the simulated CPU."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Self

from litepair.host.algebra.curve import Curve
from litepair.host.algebra.finite_field import PrimeField
from litepair.host.algorithms.formulas import formulas_for
from litepair.host.algorithms.registry import program_of
from litepair.host.flow.samples import transcript_of
from litepair.host.flow.soc.software import SoftwareJob
from litepair.host.flow.tools.external import RISCV_GCC, VERILATOR
from litepair.host.netlist.targets import Flow
from litepair.host.operations.catalogue import PROTOCOLS, find_protocol
from litepair.host.operations.entries import find_workload, sample_for
from litepair.host.operations.recorder import Job
from litepair.host.power.energy import Coefficients
from litepair.host.sweep.outcomes import Measured, Outcome, guarded
from litepair.host.sweep.results import Row
from litepair.host.sweep.subject import NotApplicableError, Run, Subject, register_subject
from litepair.host.sweep.subjects.on_design import FORMULA_KEYS, Named
from litepair.host.sweep.subjects.sampling import Timed, sampled, sampling_of

SOFTWARE = "software"
SOFTWARE_CLOCK_MHZ = 50  # As for a design file that names no clock.


@register_subject
@dataclass(frozen=True, kw_only=True)
class Software(Subject):
    """An operation as plain C on the simulated CPU. It has cycles, and neither area nor power."""

    curve: Curve
    operands: tuple[int, ...] | None = None

    @property
    def curve_name(self) -> str:
        return self.curve.name

    @property
    def parameters(self) -> dict[str, Any]:
        own = [] if self.operation in PROTOCOLS else formulas_for(self.operation, self.curve)[:1]
        return {key: getattr(formula, key) for formula in own for key in FORMULA_KEYS}

    @property
    def netlist(self) -> object:
        return None

    @property
    def batch(self) -> object:
        return self

    @property
    def board_obstacle(self) -> str:
        return "software is only simulated"

    @property
    def vivado_obstacle(self) -> str:
        return "software has no core to implement"

    def nominal_payload_bits(self) -> int:
        return self.curve.field.bits

    @classmethod
    def of(cls, operation: str, on: Named, operands: tuple[int, ...] | None) -> Self:
        """Raises NotApplicableError unless the operation is on a curve, in a prime field."""
        if not isinstance(on, Curve):
            raise NotApplicableError(f"software has no operation {operation}")
        if operation in PROTOCOLS:
            program = PROTOCOLS[operation].programs[0] if find_protocol(operation, on) else None
        else:
            program = workload.program if (workload := find_workload(operation, on)) else None
        if not program:
            raise NotApplicableError(f"{on.name} has no operation {operation}")
        if not isinstance(program_of(on, program).field, PrimeField):
            raise NotApplicableError("software is for prime fields only")
        return cls(operation=operation, curve=on, operands=operands)

    @classmethod
    def tools(cls, flow: Flow) -> dict[str, str]:
        return {tool.name: tool.version() for tool in (RISCV_GCC, VERILATOR)}

    @classmethod
    def measure(cls, runs: Sequence[Run[Any]]) -> list[Outcome]:
        return [guarded(_on_the_cpu, run) for run in runs]

    def jobs(self, seed: int) -> list[Job]:
        """Return those that an engine would be given."""
        if self.operation in PROTOCOLS:
            return transcript_of(self.operation, self.curve, seed).jobs
        workload = find_workload(self.operation, self.curve)
        assert workload
        sample = sample_for(self.operation, self.curve, seed, self.operands)
        return [Job(workload.program, workload.entry, sample.inputs, sample.outputs)]

    @classmethod
    def method(cls, rows: Sequence[Row]) -> list[str]:
        own = [row for row in rows if row.sampling or (row.design == SOFTWARE and not row.area)]
        statements = {
            "Software is the same algorithm in plain C, simulated on the SoC's VexRiscv.": own,
            "In software, a protocol is the jobs that an engine would get, with the same checks and"
            " defences, and without the hashing.": any(x.operation in PROTOCOLS for x in own),
        }
        return [statement for statement, applies in statements.items() if applies]


@register_subject
@dataclass(frozen=True, kw_only=True)
class SoftwareOnSoc(Software):
    """The same with its energy, from windows of its run on the netlist of a SoC with no engine."""

    scope = "soc"

    @property
    def netlist(self) -> object:
        return self.scope

    @classmethod
    def tools(cls, flow: Flow) -> dict[str, str]:
        return super().tools(flow) | flow.tools()

    def row_entries(
        self, measured: Measured, clock_mhz: float, prices: Coefficients
    ) -> dict[str, Any]:
        return {"sampling": sampling_of(measured, prices)}

    @classmethod
    def method(cls, rows: Sequence[Row]) -> list[str]:
        if not any(row.sampling for row in rows):
            return []
        return [
            "Software's energy is scaled up from windows at random places in its run, each on the"
            " netlist of a SoC with no engine. Its sampling error is a 95% confidence interval."
        ]


def _on_the_cpu(run: Run[Software]) -> Measured:
    curve, jobs = run.subject.curve, run.subject.jobs(run.operand_seeds[0])
    # Jobs that always take the same time are simulated once for each entry.
    alike: dict[tuple[Any, ...], Job] = {}
    counts = Counter[object]()
    for job in jobs:
        varies = program_of(curve, job.program).entries[job.entry].variable_time
        key = job.program, job.entry, *(job.inputs if varies else ())
        alike.setdefault(key, job)
        counts[key] += 1

    timed, is_right = [], True
    with TemporaryDirectory() as temporary:
        for at, (key, job) in enumerate(alike.items()):
            (folder := Path(temporary, str(at))).mkdir()
            program, count = program_of(curve, job.program), len(job.outputs)
            built = SoftwareJob(program, job.entry, job.inputs, outputs=count, folder=folder)
            cycles, outputs = built.run()
            timed.append(Timed(built, cycles, counts[key]))
            is_right &= outputs == job.outputs
        if run.subject.netlist:
            return sampled(timed, run.flow, verified=is_right)
    return Measured(cycles=[sum(each.cycles * each.times for each in timed)], verified=is_right)
