"""Compiles the C program on first use."""

import platform
from collections.abc import Sequence
from pathlib import Path

from litepair.host.flow.cache import cached, digest, files_digest
from litepair.host.flow.progress import step
from litepair.host.flow.tools.external import CXX

SOURCES = Path(__file__).parent / "c"
# The loop has 611 rounds, and past this a further thread would get next to none of them.
MAX_THREADS = 64

_EXECUTABLE = "eta"
_COMPILE = ("-x", "c", "-std=c11", "-Wall", "-Wextra", f"-DMAX_THREADS={MAX_THREADS}")
# No other file may use these instructions, or the program would need them in order to start.
_INSTRUCTIONS = {
    "shuffles.c": ["-mssse3"],
    "ssse3.c": ["-mssse3"],
    "clmul.c": ["-mssse3", "-mpclmul"],
}


def is_x86() -> bool:
    """Return whether this machine is x86-64, the only kind for which the vector paths are built."""
    return platform.machine().lower() in ("x86_64", "amd64")


def build_executable(extra_options: Sequence[str] = ()) -> Path:
    """Return the program's path in the cache, compiling it unless that exact build is there."""
    options = ["-O2", "-fopenmp", *extra_options, *(["-DWITH_X86"] if is_x86() else [])]

    def build(folder: Path) -> None:
        with step("Compiling the eta_T software"):
            # One at a time, since g++ takes any file after the first for C++, despite -x c.
            for source in SOURCES.rglob("*.c") if is_x86() else SOURCES.glob("*.c"):
                instructions = _INSTRUCTIONS.get(source.name, [])
                CXX.run([*_COMPILE, *options, *instructions, "-c", source], cwd=folder)
            CXX.run([*options, *sorted(folder.glob("*.o")), "-o", _EXECUTABLE], cwd=folder)

    sources = files_digest([Path(__file__), *SOURCES.rglob("*.[ch]")])
    key = digest(sources, options, platform.machine(), CXX.version())
    return cached("eta_software", key, build) / _EXECUTABLE
