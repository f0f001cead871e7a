"""Builds the bare-metal firmware for a SoC."""

import subprocess
from array import array
from pathlib import Path

from litepair.gateware.soc import LitePairSoC
from litepair.host.design import Design
from litepair.host.errors import MissingToolError
from litepair.host.flow.c_source import REGISTERS_HEADER, registers_header
from litepair.host.flow.cache import cached, digest
from litepair.host.flow.firmware_tables import DesignTables
from litepair.host.flow.progress import step
from litepair.host.flow.soc_sources import memory_regions, soc_header
from litepair.host.flow.sources import microcode_digest, package_digest, package_path
from litepair.host.flow.tools import RISCV_GCC

PICOLIBC_HINT = "sudo apt-get install picolibc-riscv64-unknown-elf"
_FLAGS = [
    # The older ISA specification counts the CSR instructions as part of rv32im.
    *("-march=rv32im", "-misa-spec=2.2", "-mabi=ilp32", "--specs=picolibc.specs", "-nostartfiles"),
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


def build_id(design: Design) -> str:
    """Identify a design together with every source that its firmware and gateware come from."""
    return digest(design, microcode_digest(), package_digest("firmware", "host.flow"))[:12]


def build_firmware(design: Design, soc: LitePairSoC, *, simulated: bool) -> Path:
    """Return a folder with firmware.bin, firmware.elf and the generated sources."""
    picolibc_specs()
    identity = build_id(design)
    generated = {
        "litepair_soc.h": soc_header(soc, engines=len(design.engine), simulated=simulated),
        "regions.ld": memory_regions(soc),
        REGISTERS_HEADER: registers_header(),
    }

    def build(folder: Path) -> None:
        tables = DesignTables(design, identity)
        files = {"litepair_design.h": tables.header(), "litepair_design.c": tables.source()}
        for name, text in (generated | files).items():
            (folder / name).write_text(text)
        with step("Building the firmware"):
            _compile(folder)

    return cached("firmware", digest(identity, generated, RISCV_GCC.version()), build)


def rom_words(firmware: Path) -> list[int]:
    return array("I", (firmware / "firmware.bin").read_bytes()).tolist()


def _compile(folder: Path) -> None:
    root = package_path("firmware")
    sources = [*sorted(root.glob("lib/**/*.c")), *sorted(root.glob("baremetal/*.[cS]"))]
    options = [*_FLAGS, "-I.", f"-I{root / 'lib' / 'include'}", "-T", root / "baremetal/link.ld"]
    RISCV_GCC.run([*options, *sources, "litepair_design.c", "-o", "firmware.elf"], cwd=folder)
    query = [RISCV_GCC.path(), "-print-prog-name=objcopy"]
    objcopy = subprocess.run(query, capture_output=True, text=True, check=True).stdout.strip()
    subprocess.run(
        [objcopy, "-O", "binary", "firmware.elf", "firmware.bin"], cwd=folder, check=True
    )
