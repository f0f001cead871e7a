"""Carries out a run of the software baseline. It stands apart because it needs the whole SoC."""

from pathlib import Path
from tempfile import TemporaryDirectory

from litepair.host.algorithms import programs_for
from litepair.host.algorithms.workloads import WORKLOADS
from litepair.host.flow.soc.software import run_in_software
from litepair.host.studies.yardsticks.task import Task
from litepair.host.sweep.runs import Measured, Run
from litepair.host.sweep.subjects.bare_field import BareField


def in_software(run: Run) -> Measured:
    assert not isinstance(run.curve, BareField | Task)
    workload = WORKLOADS[run.operation]
    program = programs_for(run.curve)[workload.program]
    sample = workload.sample(run.curve, run.operand_seeds[0])
    with TemporaryDirectory() as folder:
        cycles, outputs = run_in_software(
            program, workload.entry, sample.inputs, outputs=len(sample.outputs), folder=Path(folder)
        )
    return Measured(cycles=[cycles], verified=outputs == sample.outputs)
