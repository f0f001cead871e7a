"""Settles what a design's firmware holds. For all else, it says why not and who has it."""

from collections.abc import Callable
from dataclasses import replace
from functools import cache
from urllib.parse import quote

from litepair.host.algebra.curve import Curve
from litepair.host.algorithms.curves.confirmations import CONFIRMER
from litepair.host.algorithms.pairing.programs import MAX_BATCH
from litepair.host.algorithms.protected.programs import PROTECTED, is_used_with
from litepair.host.algorithms.registry import find_program, program_of
from litepair.host.algorithms.workloads import WORKLOADS
from litepair.host.compiler.compile import supports
from litepair.host.design import Design, load_design
from litepair.host.errors import CompileError
from litepair.host.firmware_profile import FULL
from litepair.host.flow.cache import files_digest
from litepair.host.flow.microcode import Installed, install, install_task
from litepair.host.flow.own_programs import own_programs
from litepair.host.flow.progress import note
from litepair.host.flow.samples import transcript_of
from litepair.host.inputs import PRESETS, preset_names
from litepair.host.operations.catalogue import (
    COMMANDS,
    OPERATIONS,
    PROTOCOLS,
    SHORTCUTS,
    TASKS,
    find_protocol,
)
from litepair.host.operations.entries import built_in_programs
from litepair.host.operations.recorder import Transcript
from litepair.host.operations.task import Task

_ASKED_FOR_ON_ANY_CURVE = {
    *(each.program for each in OPERATIONS if not each.curve),
    *(each.program for each in WORKLOADS.values()),
}


def _built_in_designs() -> list[Design]:
    # The digest also tells each build that asks, and not only the first, that it depends on them.
    return _loaded_designs(files_digest((PRESETS / "designs").glob("*.toml")))


@cache
def _loaded_designs(contents: str) -> list[Design]:
    names = sorted(preset_names("design"), key=lambda name: name != "default")
    return list(map(load_design, names))


def _design_that(has_it: Callable[[Design], bool]) -> str:
    return next((f"; design {x.name} has it" for x in _built_in_designs() if has_it(x)), "")


def _runs_command(design: Design, command: str) -> bool:
    return any(task.runs_on(spec) for task in COMMANDS[command].tasks for spec in design.specs)


def elsewhere(curves: list[Curve]) -> str:
    """Return a clause that names a built-in design which runs everything on one of the curves."""
    return _design_that(lambda x: any(c in x.all_curves and x.engines_for(c) for c in curves))


def _asked_for(program: str) -> str:
    """Return the one protocol whose first program this is, or else the program's own name."""
    users = [each.name for each in COMMANDS.values() if each.programs[:1] == (program,)]
    return users[0] if len(users) == 1 and not COMMANDS[users[0]].has_own_parser else program


def _without_spare_batches(installed: Installed, curve: Curve) -> Installed:
    """Drop the entries that take several items at once, where no protocol's sample has so many."""
    spare = set() if find_program(curve, "g2sum") else {"terms3", "terms4"}
    if not find_program(curve, "g1sum"):
        spare |= {f"accumulate{size}" for size in range(2, MAX_BATCH + 1)}
    image = installed.image
    if not spare & image.entries.keys():
        return installed
    kept = {name: entry for name, entry in image.entries.items() if name not in spare}
    code = image.code[: max(entry.code_end for entry in kept.values())]
    return replace(installed, image=replace(image, entries=kept, code=code))


class Contents:
    """The programs and tasks that a design's firmware holds, and why it lacks the others.

    Where a method or `own` gives a string in place of one, that is the reason for its absence.
    """

    def __init__(self, design: Design) -> None:
        self._design = design
        self._programs = {
            (curve, name): self._install(curve, name)
            for curve in design.all_curves
            for name in built_in_programs(curve)
        }
        self.own = own_programs(design)
        for (curve, name), held in self.own.items():
            field = program_of(curve, name).field
            is_wanted = design.profile.has_curve(curve)
            if (
                isinstance(held, str)
                and is_wanted
                and any(supports(x, field) for x in design.specs)
            ):
                note(f"Left out: {held}")
        self.tasks: dict[Task, Installed] = {
            task: install_task(design, task)
            for task in TASKS
            if design.profile.has_command(task.command) and any(map(task.runs_on, design.specs))
        }

    def program(self, curve: Curve, name: str) -> Installed | str:
        """Return one of the built-in programs."""
        if (curve, name) in self._programs:
            return self._programs[curve, name]
        # A sentence for every curve and program would take kilobytes.
        is_named = name in _ASKED_FOR_ON_ANY_CURVE
        return (
            f"{curve.name} has no {_asked_for(name)}"
            if is_named
            else "the curve has no such operation"
        )

    def _left_out(self, what: str, curves: list[Curve]) -> str:
        """A reply is ASCII, so names are encoded as in `info`."""
        design = self._design
        own = f"; design {quote(design.name)} has it with profile {FULL}"
        where = own if not curves or any(map(design.engines_for, curves)) else elsewhere(curves)
        return f"profile {quote(design.profile.name)} leaves out {what}{where}"

    def _install(self, curve: Curve, name: str) -> Installed | str:
        profile, has_engine = self._design.profile, self._design.engines_for(curve)
        if has_engine and not profile.has_program(curve, name):
            what = f"{_asked_for(name)} on {curve.name}" if profile.has_curve(curve) else curve.name
            return self._left_out(what, [curve])
        if not is_used_with(name, self._design.defences_for(curve)):
            return "the design's defences do without this program"
        try:
            installed = install(self._design, curve, name)
            return installed if profile.shortcuts else _without_spare_batches(installed, curve)
        except CompileError as problem:
            if has_engine and name not in SHORTCUTS:
                note(f"Left out: {problem}")
            return f"{problem}{elsewhere([curve])}"

    def curve_absence(self, curve: Curve) -> str:
        """Return why no built-in program runs on the curve, or else an empty string."""
        helpers = SHORTCUTS.union(CONFIRMER.values(), PROTECTED.values(), ["sec1"])
        useful = (name for name in built_in_programs(curve) if name not in helpers)
        programs = [self.program(curve, name) for name in useful]
        if any(isinstance(program, Installed) for program in programs):
            return ""
        is_wanted = any(
            self._design.profile.has_program(curve, x) for x in built_in_programs(curve)
        )
        if self._design.engines_for(curve) and not is_wanted:
            return self._left_out(curve.name, [curve])
        return str(programs[0])

    def _curves_of(self, command: str) -> list[Curve]:
        return list(filter(COMMANDS[command].applies_to, self._design.all_curves))

    def command_absence(self, command: str) -> str:
        """Return why the firmware lacks a command, or an empty string if it has it.

        A command whose engine is only too small stays, to say what each curve would need.
        """
        if COMMANDS[command].tasks and not _runs_command(self._design, command):
            where = _design_that(lambda design: _runs_command(design, command))
            return f"this design has no engine for {command}{where}"
        curves = self._curves_of(command)
        if not self._design.profile.has_command(command):
            return self._left_out(command, curves)
        if curves and not any(map(self._design.engines_for, curves)):
            return f"this design has no engine for any curve of {command}{elsewhere(curves)}"
        return ""

    def working_commands(self) -> list[str]:
        """Return those of the profile that some engine can run, for `info`."""

        def works(command: str) -> bool:
            if command in PROTOCOLS and len({x.name for x in COMMANDS[command].operations}) == 1:
                # It has one operation, so it is of no use unless the whole of its sample runs.
                return any(isinstance(x, Transcript) for x in self.samples(command).values())
            firsts = COMMANDS[command].programs[:1]
            programs = [self.program(x, name) for x in self._curves_of(command) for name in firsts]
            return not programs or any(isinstance(each, Installed) for each in programs)

        return [name for name in COMMANDS if not self.command_absence(name) and works(name)]

    def samples(self, operation: str) -> dict[Curve, Transcript | str]:
        """Return a protocol's sample for each curve that it applies to."""
        curves = (curve for curve in self._design.all_curves if find_protocol(operation, curve))
        return {curve: self._sample(operation, curve) for curve in curves}

    def _sample(self, operation: str, curve: Curve) -> Transcript | str:
        command = PROTOCOLS[operation].name
        first = self.program(curve, COMMANDS[command].programs[0])
        if absence := self.command_absence(command) or (first if isinstance(first, str) else ""):
            return absence
        transcript = transcript_of(
            operation,
            curve,
            holds=lambda name: isinstance(self.program(curve, name), Installed),
            defences=self._design.defences_for(curve),
        )
        for job in transcript.jobs:
            installed = self.program(curve, job.program)
            if isinstance(installed, str):
                return installed
            if job.entry not in installed.image.entries:
                return shortfall_of(installed, curve)
        return transcript


def shortfall_of(installed: Installed, curve: Curve) -> str:
    """Return what a built-in program needs in full, if only a fallback of it fits."""
    shortfall = installed.image.shortfall
    return shortfall and f"in full, {shortfall}{elsewhere([curve])}"
