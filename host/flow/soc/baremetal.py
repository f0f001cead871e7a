"""Builds the bare-metal firmware for a SoC."""

import re
import subprocess
from collections.abc import Mapping, Sequence
from pathlib import Path

from litepair.gateware.soc import LitePairSoC
from litepair.host.design import Design
from litepair.host.errors import MissingToolError
from litepair.host.flow.cache import cached, digest
from litepair.host.flow.codegen.design_sources import design_sources
from litepair.host.flow.codegen.soc_sources import memory_regions, soc_header
from litepair.host.flow.progress import step
from litepair.host.flow.sources import package_path
from litepair.host.flow.tools.external import RISCV_GCC
from litepair.host.reads import note_reads

PICOLIBC_HINT = "sudo apt-get install picolibc-riscv64-unknown-elf"
_RULES = "included.d"  # GCC lists here, as rules for make, the headers that it read.
_FLAGS = [
    # The older ISA specification counts the CSR instructions as part of rv32im.
    *("-march=rv32im", "-misa-spec=2.2", "-mabi=ilp32", "--specs=picolibc.specs", "-nostartfiles"),
    "--picolibc-buildtype=release",  # Its other build copies memory a byte at a time.
    *("-std=c11", "-O2", "-g", "-Wall", "-Wextra", "-Werror"),
    *("-ffunction-sections", "-fdata-sections", "-Wl,--gc-sections"),
]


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


def generated_sources(design: Design, soc: LitePairSoC) -> dict[str, str]:
    """Return what the portable library is compiled with, as text by file name."""
    return {"litepair_soc.h": soc_header(soc), **design_sources(design)}


def build_firmware(design: Design, soc: LitePairSoC) -> Path:
    """Return a folder with firmware.bin, firmware.elf and the generated sources."""
    picolibc_specs()
    generated = generated_sources(design, soc) | {"regions.ld": memory_regions(soc)}

    def build(folder: Path) -> None:
        root = package_path("firmware")
        sources = [*sorted(root.glob("lib/**/*.c")), root / "baremetal" / "main.c"]
        with step("Building the firmware"):
            compile_firmware(folder, generated, sources=sources, include=root / "lib/include")

    return cached("firmware", digest(generated, RISCV_GCC.version()), build)


def compile_firmware(
    folder: Path, generated: Mapping[str, str], *, sources: Sequence[Path], include: Path
) -> None:
    """Write the generated files to `folder`, and link firmware.elf and firmware.bin there."""
    picolibc_specs()
    for name, text in generated.items():
        (folder / name).write_text(text)
    port = package_path("firmware") / "baremetal"
    options = [
        *_FLAGS,
        "-I.",
        f"-I{include}",
        f"-I{port.parent / 'lib'}",
        "-T",
        port / "link.ld",
        port / "start.S",
    ]
    generated_c = [name for name in generated if name.endswith(".c")]
    arguments = [*options, *sources, *generated_c, "-o", "firmware.elf"]
    RISCV_GCC.run(arguments, cwd=folder, env={"DEPENDENCIES_OUTPUT": _RULES})
    note_reads(port / "link.ld", port / "start.S", *sources, *_included(folder / _RULES))
    (folder / _RULES).unlink()
    query = [RISCV_GCC.path(), "-print-prog-name=objcopy"]
    objcopy = subprocess.run(query, capture_output=True, text=True, check=True).stdout.strip()
    subprocess.run(
        [objcopy, "-O", "binary", "firmware.elf", "firmware.bin"], cwd=folder, check=True
    )


def _included(rules: Path) -> list[Path]:
    words = re.findall(r"(?:\\.|[^\s\\])+", rules.read_text())
    return [Path(re.sub(r"\\(.)", r"\1", word).replace("$$", "$")) for word in words]
