"""Users' Python files, which register units and formulas when they are loaded."""

import sys
import traceback
from collections.abc import Mapping
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path
from types import ModuleType
from typing import Any

from litepair.gateware.engine.unit import UNIT_KINDS
from litepair.host.errors import InputError


@dataclass(frozen=True, kw_only=True)
class Plugin:
    path: Path
    # By name: its own contents, and those of the Verilog files beside it that its units wrap.
    files: dict[str, bytes]
    verilog: list[str]  # What its units wrap, wherever it came from.
    is_portable: bool  # `files` is all that another machine needs.

    @property
    def digest(self) -> str:
        return sha256(repr((self.files[self.path.name], self.verilog)).encode()).hexdigest()[:16]

    def copied_to(self, folder: Path) -> Path:
        folder.mkdir()
        for name, contents in self.files.items():
            (folder / name).write_bytes(contents)
        return folder / self.path.name


LOADED: dict[Path, Plugin] = {}


def load_listed(table: Mapping[str, Any], file: Path) -> None:
    """Load a TOML file's `plugins`, which must come before its other keys can be checked."""
    names = table.get("plugins", [])
    if not isinstance(names, list) or not all(isinstance(name, str) for name in names):
        raise InputError(f"{file}: plugins = {names!r}: must be a list of Python files")
    for name in names:
        if not (file.parent / name).is_file():
            raise InputError(f"{file}: plugins: there is no file {file.parent / name}")
        load_plugin(file.parent / name)


def load_plugin(path: Path) -> None:
    if (path := path.resolve()) in LOADED:
        return
    source, module = path.read_bytes(), ModuleType(f"litepair_plugin_{len(LOADED)}")
    module.__file__ = str(path)
    sys.modules[module.__name__] = module
    try:
        exec(compile(source, path, "exec"), module.__dict__)
    except Exception as error:
        raise InputError(describe_failure(error, path)) from None
    units = (unit for unit in UNIT_KINDS.values() if unit.__module__ == module.__name__)
    wrapped = sorted({unit.verilog for unit in units if unit.verilog})
    beside = {x: x.read_text(errors="replace") for x in path.parent.glob("*.v") if wrapped}
    files = {x.name: x.read_bytes() for x, text in beside.items() if text in wrapped}
    LOADED[path] = Plugin(
        path=path,
        files={path.name: source} | files,
        verilog=wrapped,
        is_portable=all(text in beside.values() or text.encode() in source for text in wrapped),
    )


def describe_failure(error: Exception, *loading: Path) -> str:
    """Say what went wrong and, if a plug-in had a hand in it, on which of its lines."""
    frames = traceback.extract_tb(error.__traceback__)
    theirs = [frame for frame in frames if Path(frame.filename) in (*loading, *LOADED)]
    place = f"{Path(theirs[-1].filename).name}, line {theirs[-1].lineno}: " if theirs else ""
    return f"{place}{type(error).__name__}: {error}"
