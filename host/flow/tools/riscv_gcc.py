"""Compiles and links C for the VexRiscv, with Debian's GCC and picolibc."""

import os
import subprocess
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from litepair.host.errors import MissingToolError
from litepair.host.flow.tools.external import RISCV_GCC

PICOLIBC_HINT = "sudo apt-get install picolibc-riscv64-unknown-elf"
PRODUCTS = ("firmware.bin", "firmware.elf")
STRICT = ("-std=c11", "-Wall", "-Wextra", "-Werror")  # For LitePair's own sources.
_FLAGS = [
    # The older ISA specification counts the CSR instructions as part of rv32im.
    *("-march=rv32im", "-misa-spec=2.2", "-mabi=ilp32", "--specs=picolibc.specs", "-nostartfiles"),
    "--picolibc-buildtype=release",  # Its other build copies memory a byte at a time.
    *("-O2", "-g", "-ffunction-sections", "-fdata-sections"),
]
# These parts of the library are large, and wait for the UART, a sensor or an engine.
_COMPACT_FOLDERS = ("lib/console/*", "lib/power/*", "lib/protocols/*")
_COMPACT = ("-Os", "-msave-restore")


def picolibc_specs() -> str:
    """Return where the cross-compiler finds its C library."""
    query = [RISCV_GCC.path(), "-print-file-name=picolibc.specs"]
    found = subprocess.run(query, capture_output=True, text=True, check=False).stdout.strip()
    if not Path(found).is_absolute():
        raise MissingToolError(
            f"picolibc was not found; it is the firmware's C library."
            f" Install it with `{PICOLIBC_HINT}`."
        )
    return found


def compile_objects(
    folder: Path, sources: Sequence[Path], includes: Sequence[Path], options: Sequence[str] = ()
) -> list[Path]:
    """Compile on every core, into `folder`, which is also searched for headers."""
    picolibc_specs()
    flags = [*_FLAGS, *options, "-I.", *(f"-I{each.absolute()}" for each in includes)]
    # Sources in different folders may share a name.
    first = len(list(folder.glob("*.o")))
    objects = [folder / f"{at:03}-{x.stem}.o" for at, x in enumerate(sources, start=first)]

    def compile_one(source: Path, product: Path) -> None:
        log = product.with_suffix(".log")
        size = _COMPACT if any(map(source.match, _COMPACT_FOLDERS)) else ()
        RISCV_GCC.run([*flags, *size, "-c", source, "-o", product], cwd=folder, log=log)
        log.unlink()

    with ThreadPoolExecutor(os.cpu_count()) as pool:
        list(pool.map(compile_one, sources, objects))
    return objects


def link(folder: Path, objects: Sequence[Path], script: Path) -> None:
    """Write the PRODUCTS to `folder`, and remove the objects that are in it."""
    image, elf = PRODUCTS
    RISCV_GCC.run([*_FLAGS, "-Wl,--gc-sections", "-T", script, *objects, "-o", elf], cwd=folder)
    query = [RISCV_GCC.path(), "-print-prog-name=objcopy"]
    objcopy = subprocess.run(query, capture_output=True, text=True, check=True).stdout.strip()
    subprocess.run([objcopy, "-O", "binary", elf, image], cwd=folder, check=True)
    for path in folder.glob("*.o"):
        path.unlink()
