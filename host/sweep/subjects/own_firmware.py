"""The design and the console line with which a SoC's firmware runs a core's subjects."""

from collections.abc import Sequence

from litepair.host.algebra.curves import BUILT_IN_CURVES
from litepair.host.design import Design, TrialDesign
from litepair.host.firmware_profile import Profile
from litepair.host.flow.cache import digest
from litepair.host.sweep.subjects.on_core import CoreSubject


def design_of(subject: CoreSubject, clock_mhz: float) -> Design:
    """Only the engine that does the work is built, as it alone is in a core's row."""
    own_curves = [curve for curve in subject.curves if curve not in BUILT_IN_CURVES]
    # Points share it whatever they are called, so its name is not any of theirs.
    name = f"swept-{digest(subject.engine, clock_mhz, own_curves)[:10]}"
    return Design(name=name, clock_mhz=clock_mhz, engine=[subject.engine], curves=own_curves)


def holding_only(design: Design, subjects: Sequence[CoreSubject], seeds: range) -> TrialDesign:
    """The firmware holds only what is measured, so that it fits a board with no DRAM too."""
    commands = {command for subject in subjects for command in subject.commands}
    curves = {subject.curve_name for subject in subjects}
    profile = Profile(name="swept", commands=sorted(commands), curves=sorted(curves))
    trials = dict.fromkeys(filter(None, (subject.trial(seeds) for subject in subjects)))
    return TrialDesign(**dict(design.model_copy(update={"profile": profile})), tried=list(trials))


def bench_line(subject: CoreSubject, seeds: range) -> str:
    """Return the line that runs a subject once, and checks its answer."""
    trial = subject.trial(seeds)
    return f"bench {trial.name if trial else subject.operation} {subject.curve_name}"
