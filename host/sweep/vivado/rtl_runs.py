"""Carries out a run on the RTL, for its activity by signal name."""

import json
from dataclasses import dataclass
from functools import reduce
from operator import add
from pathlib import Path
from typing import Any

import numpy as np

from litepair.gateware.cores.standalone import Sources
from litepair.gateware.engine.unit import Unit
from litepair.host.flow.cache import surviving_deletion
from litepair.host.flow.core.sources import core_sources, unit_sources
from litepair.host.flow.derived import derived
from litepair.host.flow.tools.external import VERILATOR
from litepair.host.netlist.unit_bench import COUNTED_PRODUCTS, run_products
from litepair.host.netlist.unit_check import check_in_fields, users_units
from litepair.host.sweep.outcomes import Measured
from litepair.host.sweep.subject import Run
from litepair.host.sweep.subjects.multipliers import BareMultiplier
from litepair.host.sweep.subjects.on_core import CoreSubject
from litepair.host.sweep.vivado.rtl_activity import ProbedUnit, Switching, probe_core
from litepair.host.sweep.vivado.rtl_signals import signals_of


@dataclass(frozen=True)
class Simulated:
    """A run on the RTL: the Verilog that was simulated, its outcome, and what switched."""

    sources: Sources
    measured: Measured  # Only its cycles, its verdict and its details.
    switching: Switching  # Over all the operand sets.


@surviving_deletion
def simulate(run: Run[Any]) -> Simulated:
    """Run a subject on its RTL, with the same bench and operands as a sweep, through the cache."""
    subject, spec = run.subject, run.subject.engine.spec
    unit = subject.unit if isinstance(subject, BareMultiplier) else None
    sources = unit_sources(unit) if unit else core_sources(spec)

    def build(folder: Path) -> None:
        for each in [] if unit else users_units(spec):
            check_in_fields(each, [subject.finite_field])
        measured, switching = (
            _bare_products(run, unit, sources) if unit else _on_the_core(run, sources)
        )
        np.save(folder / "counts.npy", switching.counts)
        (folder / "run.json").write_text(json.dumps([vars(measured), switching.cycles]))

    folder = derived("switching", run.key(VERILATOR.version()), build, type(subject).__module__)
    figures, cycles = json.loads((folder / "run.json").read_text())
    switching = Switching(signals_of(sources.files), cycles, np.load(folder / "counts.npy"))
    return Simulated(sources, Measured(**figures), switching)


def _on_the_core(run: Run[CoreSubject], sources: Sources) -> tuple[Measured, Switching]:
    program = run.subject.prepare(run.operand_seeds)
    lanes = [probe_core(sources.files, lane.bench) for lane in program.lanes]
    measured = Measured(
        cycles=list(map(sum, program.by_operation([switching.cycles for _, switching in lanes]))),
        verified=program.verifies([jobs[-1] for jobs, _ in lanes]),
        variable_time=program.variable_time,
        details=dict(program.details),
        payload_bits=program.payload_bits,
    )
    return measured, reduce(add, (switching for _, switching in lanes))


def _bare_products(
    run: Run[BareMultiplier], unit: Unit, sources: Sources
) -> tuple[Measured, Switching]:
    products = run_products(
        unit, ProbedUnit(sources.files), run.subject.finite_field, run.operand_seeds[0]
    )
    measured = Measured(
        cycles=[products.counted.cycles / COUNTED_PRODUCTS],
        verified=True,  # A wrong product raises.
        details={"latency": products.latency},
    )
    return measured, products.counted
