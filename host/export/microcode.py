"""A design's programs as files, for a system that does not use the C driver."""

import json
from collections.abc import Iterable
from dataclasses import asdict

from litepair.host.compiler.image import EntryPoint, Image, operand_words
from litepair.host.compiler.scrub import scrub_image
from litepair.host.design import Design
from litepair.host.flow.codegen.contents import Contents
from litepair.host.flow.microcode import Installed
from litepair.host.operations.entries import built_in_programs


def microcode_files(design: Design, contents: Contents) -> dict[str, str]:
    """Return the text of each file in `microcode`, by its path in the export."""
    files, index = {}, {}

    def add(name: str, engine: int, image: Image, first_constant: int) -> None:
        files[f"microcode/{name}.code.hex"] = _hex(image.code_words())
        files[f"microcode/{name}.constants.hex"] = _hex(operand_words(image.spec, image.constants))
        index[name] = {
            "engine": engine,
            "first_constant": first_constant,
            "constants": len(image.constants),
            "entries": {key: _described(entry) for key, entry in image.entries.items()},
        }
        for key, entry in image.entries.items():
            for number, page in enumerate(entry.pages):
                words = operand_words(image.spec, page.constants)
                files[f"microcode/{name}.{key}.page{number}.hex"] = _hex(words)

    for curve in design.all_curves:
        for program in built_in_programs(curve):
            if isinstance(held := contents.program(curve, program), Installed):
                add(f"{curve.name}-{program}", held.engine, held.image, held.image.first_constant)
    for (curve, program), own in contents.own.items():
        if isinstance(own, Installed):
            add(f"{curve.name}-{program}", own.engine, own.image, own.image.first_constant)
    for task, held in contents.tasks.items():
        add(f"{task.name}-{task.operation}", held.engine, held.image, held.image.first_constant)
    for engine, spec in enumerate(design.specs):
        add(f"scrub{engine}", engine, scrub_image(spec), first_constant=0)
    return files | {"microcode/index.json": json.dumps(index, indent=2) + "\n"}


def _described(entry: EntryPoint) -> dict[str, object]:
    pages = [asdict(page) | {"constants": len(page.constants)} for page in entry.pages]
    return asdict(entry) | {"pages": pages}


def _hex(words: Iterable[int]) -> str:
    return "".join(f"{word:08x}\n" for word in words)
