"""Builds LiteX's BIOS, which starts the DRAM and loads the firmware from flash or the UART."""

import os
import shutil
import struct
import sys
from importlib.metadata import version
from pathlib import Path
from shlex import quote
from tempfile import TemporaryDirectory
from zlib import crc32

import litex
from litex.soc.integration.builder import Builder

from litepair.gateware.soc import LitePairSoC
from litepair.host.flow.cache import cached, digest, files_digest
from litepair.host.flow.progress import step
from litepair.host.flow.sources import library_versions
from litepair.host.flow.tools.external import MAKE, RISCV_GCC, search_path

_IMAGE = "bios.bin"


def build_bios(soc: LitePairSoC) -> bytes:
    """Finalise the SoC, and return the image of its BIOS, from the cache if it was built before."""
    soc.finalize()
    # With the time in it, the same gateware would never have the same ROM twice.
    soc.constants["CONFIG_BIOS_NO_BUILD_TIME"] = None
    compiler = Path(RISCV_GCC.path())
    tools = {"PATH": os.pathsep.join([str(compiler.parent), search_path()])}

    # Its makefiles refuse a path with a space, which the cache or LiteX's own folder may have.
    with TemporaryDirectory() as work:
        # The lite console is smaller, but a long line overruns its buffer.
        builder = Builder(
            soc, work, compile_software=False, bios_lto=True, bios_console="no-history"
        )
        builder.add_software_package("bios")
        builder._generate_includes()
        # LiteX would name the commit of whichever repository it is installed in.
        release = f'#define LITEX_GIT_SHA1 "{version("litex")}"\n'
        (Path(builder.generated_dir) / "git.h").write_text(release)
        headers = sorted(Path(builder.generated_dir).glob("*.h"))
        lines = [line for path in headers for line in path.read_text().splitlines()]
        definitions = [line for line in lines if not line.startswith("//")]

        def build(folder: Path) -> None:
            triple = compiler.name.removesuffix("-gcc")
            settings = [f"TRIPLE={triple}", f"PYTHON={quote(sys.executable)}"]
            installed, link = Path(litex.__file__).parents[1], Path(work) / "packages"
            link.symlink_to(installed)
            variables = Path(builder.generated_dir) / "variables.mak"
            variables.write_text(variables.read_text().replace(str(installed), str(link)))
            with step("Building LiteX's BIOS"):
                for name, source in builder.software_packages:
                    makefile = link / Path(source).relative_to(installed) / "Makefile"
                    place = Path(builder.software_dir) / name
                    place.mkdir()
                    arguments = [f"-j{os.cpu_count()}", "-f", makefile, *settings]
                    MAKE.run(arguments, cwd=place, log=folder / f"{name}.log", env=tools)
            shutil.copy(builder.get_bios_filename(), folder / _IMAGE)

        # The definitions stand for the SoC, so its own sources need not count.
        sources = files_digest([Path(__file__)]), library_versions("litex")
        key = digest(definitions, sources, RISCV_GCC.version())
        return (cached("bios", key, build) / _IMAGE).read_bytes()


def flash_image(firmware: bytes) -> bytes:
    """Put the length and checksum that the BIOS looks for in front of the firmware."""
    return struct.pack("<II", len(firmware), crc32(firmware)) + firmware
