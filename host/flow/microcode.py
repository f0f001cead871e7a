"""Compiles a design's programs, through the cache."""

import json
from dataclasses import asdict, dataclass
from pathlib import Path

from litepair.gateware.engine.spec import EngineSpec
from litepair.host.algebra.curve import Curve
from litepair.host.algebra.program import Program
from litepair.host.algorithms import programs_for
from litepair.host.compiler.compile import compile_program, supports
from litepair.host.compiler.image import EntryPoint, Image
from litepair.host.design import Design
from litepair.host.errors import CompileError
from litepair.host.flow.cache import cached, digest
from litepair.host.flow.progress import step
from litepair.host.flow.sources import microcode_digest


@dataclass(frozen=True)
class Installed:
    engine: int
    image: Image


def microcode(curve: Curve, program_name: str, spec: EngineSpec) -> Image:
    return compiled(curve, programs_for(curve)[program_name], spec)


def compiled(curve: Curve, program: Program, spec: EngineSpec) -> Image:
    def build(folder: Path) -> None:
        with step(f"Compiling {program.name}"):
            image = compile_program(program, spec)
        stored = {key: value for key, value in asdict(image).items() if key != "spec"}
        (folder / "image.json").write_text(json.dumps(stored))

    folder = cached(
        "microcode",
        digest(curve, program.name, list(program.entries), spec, microcode_digest()),
        build,
    )
    stored = json.loads((folder / "image.json").read_text())
    entries = {name: EntryPoint(**entry) for name, entry in stored.pop("entries").items()}
    code, constants = tuple(stored.pop("code")), tuple(stored.pop("constants"))
    return Image(spec=spec, code=code, constants=constants, entries=entries, **stored)


def install(design: Design, curve: Curve, program_name: str) -> Installed:
    """Compile a program for the first of the design's engines that can hold the most of it."""
    problem = CompileError(f"this design has no engine for the field of {curve.name}")
    candidates = []
    for index, spec in enumerate(design.specs):
        if supports(spec, curve.field):
            try:
                image = microcode(curve, program_name, spec)
                if any(entry.variable_time for entry in image.entries.values()):
                    raise CompileError(f"{image.name} branches on data, so it would leak secrets")
                candidates.append(Installed(index, image))
            except CompileError as error:
                problem = error
    if not candidates:
        raise problem
    return min(candidates, key=lambda each: each.image.form)
