"""Builds Verilog and a C++ harness into a program."""

import os
import shutil
from collections.abc import Mapping, Sequence
from contextlib import nullcontext
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from litepair.host.flow.cache import cached, digest, files_digest, find_cached
from litepair.host.flow.progress import step
from litepair.host.flow.tools.external import CXX, MAKE, VERILATOR

PROGRAM = "simulator"
_OPTIONS = [
    *("--cc", "--exe", "--prefix", "Vtop", "-O3", "--no-timing"),
    *("--x-assign", "fast", "--x-initial", "fast", "-Wno-fatal", "-Wno-lint", "-Wno-style"),
    # A wide GF(2^m) or GF(3^m) unit as one function would take the compiler minutes.
    *("--output-split", "0", "--output-split-cfuncs", "2000"),
]
_MAKE_OPTIONS = ["OPT_FAST=-O2", "OPT_SLOW=-O0", "OPT_GLOBAL=-O1", "VM_PARALLEL_BUILDS=0"]


def verilate(
    verilog: Mapping[str, str],
    *,
    top: str,
    harness: Sequence[Path],
    label: str | None,
    options: Sequence[str] = (),
) -> Path:
    """Return the program made from `verilog` (text by file name), whose model is class Vtop.

    Without a `label`, it shows no progress, so that it can run beside a step that does.
    """
    options = [*_OPTIONS, *options]
    tools = [tool.version() for tool in (VERILATOR, MAKE, CXX)]
    library_key = digest(options, _MAKE_OPTIONS, tools)

    def build(folder: Path) -> None:
        progress = step(f"Building {label} with Verilator") if label else nullcontext()
        # Verilator's makefile refuses a path with a space, which the cache may have.
        with progress, TemporaryDirectory() as temporary:
            work = Path(temporary)
            for name, text in verilog.items():
                (work / name).write_text(text)
            for path in harness:
                shutil.copy(path, work)
            sources = [*verilog, *(path.name for path in harness if path.suffix == ".cpp")]
            VERILATOR.run(
                [*options, "--top-module", top, "--Mdir", ".", "-o", PROGRAM, *sources],
                cwd=work,
                log=folder / "verilator.log",
            )
            # Verilator's own library is the same for every model, and takes half of a small build.
            if library := find_cached("verilated", library_key):
                _copy_library(library, work)
            compiler = [f"CXX={CXX.path()}", f"LINK={CXX.path()}"]
            MAKE.run(
                ["-f", "Vtop.mk", f"-j{os.cpu_count()}", *_MAKE_OPTIONS, *compiler],
                cwd=work,
                log=folder / "make.log",
            )
            shutil.copy(work / PROGRAM, folder)
            cached("verilated", library_key, partial(_copy_library, work))

    key = digest(dict(verilog), top, files_digest(harness), options, _MAKE_OPTIONS, tools)
    return cached("verilator", key, build) / PROGRAM


def _copy_library(source: Path, destination: Path) -> None:
    for path in source.glob("verilated*.o"):
        shutil.copy(path, destination)
