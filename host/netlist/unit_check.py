"""Checks a design's plug-in units before anything is built from them, as a sweep does."""

from pathlib import Path
from random import Random

from litepair.gateware.engine.datapath import PrimeDatapath
from litepair.gateware.engine.spec import EngineSpec
from litepair.gateware.engine.unit import Unit
from litepair.host.algebra.finite_field import FiniteField, PrimeField
from litepair.host.algorithms import programs_for
from litepair.host.compiler.compile import supports
from litepair.host.design import Design
from litepair.host.errors import BuildError, LitePairError
from litepair.host.flow.core.sources import unit_sources
from litepair.host.flow.derived import derived
from litepair.host.flow.progress import step
from litepair.host.netlist.targets import Flow, map_design
from litepair.host.netlist.unit_bench import check_unit
from litepair.host.plugins import describe_failure

_FLOW = Flow(target="artix7")  # A sweep's default, so that the two share the unit's netlist.


def users_units(spec: EngineSpec) -> list[Unit]:
    """Return the units that are not built in, each once."""
    return [x for x in dict.fromkeys(spec.units) if not type(x).__module__.startswith("litepair.")]


def check_users_units(design: Design) -> None:
    """Raise BuildError if a plug-in's unit fails in any field that its engine will work in."""
    for spec in dict.fromkeys(design.specs):
        for unit in users_units(spec):
            check_in_fields(unit, _fields_of(design, spec))


def _fields_of(design: Design, spec: EngineSpec) -> list[FiniteField]:
    """A unit need not serve a field whose programs the design's profile leaves out."""
    programs = [
        (program.field, design.profile.has_program(curve, name))
        for curve in design.all_curves
        for name, program in programs_for(curve).items()
        if supports(spec, program.field)
    ]
    fields = [field for field, is_kept in programs if is_kept] or [field for field, _ in programs]
    if not fields and isinstance(spec.datapath, PrimeDatapath):  # As for RSA.
        bits = spec.datapath.bits
        return [PrimeField(Random(0).getrandbits(bits) | 1 << (bits - 1) | 1)]
    return list(dict.fromkeys(fields))


def check_in_fields(unit: Unit, fields: list[FiniteField]) -> None:
    """Raise BuildError if the unit fails. Only a pass is cached."""

    def check(folder: Path) -> None:
        circuit = map_design(unit_sources(unit), _FLOW, f"unit {unit.kind}").lowered.circuit
        with step(f"Checking unit {unit.kind}"):
            for field in fields:
                check_unit(unit, circuit, field)

    try:
        derived("checked", (unit, fields), check)
    except (LitePairError, OSError):
        raise
    except Exception as error:  # A plug-in can raise anything.
        raise BuildError(f"unit {unit.kind}: {describe_failure(error)}") from None
