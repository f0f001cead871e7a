"""Builds the bare-metal firmware for a SoC: the library, the port and an application."""

import shutil
from collections.abc import Mapping
from pathlib import Path
from tempfile import TemporaryDirectory

from litepair.gateware.soc import LitePairSoC
from litepair.host.design import Design
from litepair.host.errors import BuildError, InputError
from litepair.host.flow.cache import cached, digest, files_digest, surviving_deletion
from litepair.host.flow.codegen.design_sources import design_sources
from litepair.host.flow.codegen.soc_sources import memory_regions, soc_header
from litepair.host.flow.progress import step
from litepair.host.flow.sources import own_digest, package_path
from litepair.host.flow.tools.external import RISCV_GCC
from litepair.host.flow.tools.riscv_gcc import PRODUCTS, STRICT, compile_objects, link

_ROOT = package_path("firmware")
_PORT = _ROOT / "baremetal"
_INCLUDES = [_ROOT / "lib/include", _PORT / "include", _ROOT / "lib"]


def soc_files(soc: LitePairSoC) -> dict[str, str]:
    """Return all that the firmware needs to know of a SoC, as text by file name."""
    return {"litepair_soc.h": soc_header(soc), "regions.ld": memory_regions(soc)}


@surviving_deletion
def build_firmware(design: Design, of_soc: Mapping[str, str], app: Path | None = None) -> Path:
    """Return a folder with firmware.bin, firmware.elf and the generated sources.

    `of_soc` comes from `soc_files`. Without `app`, the application is the console.
    """
    sources = _application_sources(app or _PORT / "apps/console")
    generated = {**of_soc, **design_sources(design)}

    def build(folder: Path) -> None:
        with step("Building the firmware"):
            _write(folder, generated)
            own = [folder / name for name in generated if name.endswith(".c")]
            objects = [
                *sorted(_library_objects(generated).glob("*.o")),
                *compile_objects(folder, own, _INCLUDES, STRICT),
                *compile_objects(folder, sources, [*_INCLUDES, sources[0].parent, app or folder]),
            ]
            link(folder, objects, _PORT / "link.ld")

    if app is None:
        return cached("firmware", digest(generated, RISCV_GCC.version()), build)
    # An application may include files from anywhere, so it is compiled every time.
    with TemporaryDirectory() as temporary:
        work = Path(temporary)
        try:
            build(work)
        except BuildError as error:  # Its first line names a log that is about to go.
            messages = str(error).partition("\n")[2]
            raise BuildError(f"the application in {app} does not build:\n{messages}") from None

        def keep(folder: Path) -> None:
            for name in (*PRODUCTS, *generated):
                shutil.copy(work / name, folder)

        return cached("firmware", digest(generated, files_digest([work / PRODUCTS[0]])), keep)


def _application_sources(app: Path) -> list[Path]:
    if not app.is_dir():
        raise InputError(f"{app} is not a folder; --app takes an application's folder")
    folders = (app.resolve(), app.resolve() / "src")
    files = (path for folder in folders for path in sorted(folder.glob("*.[cS]")))
    # Editors and macOS leave hidden copies beside a file.
    if not (sources := [path for path in files if not path.name.startswith(".")]):
        raise InputError(
            f"{app} has no .c file, nor has a folder src in it;"
            f" {_PORT / 'apps/sample'} is a bare-metal application"
        )
    return sources


def _library_objects(generated: Mapping[str, str]) -> Path:
    """Compile the library and the port, and return the cached folder of their objects.

    Of the generated files they need only the headers, which most edits to a plug-in leave alone.
    """
    headers = {name: text for name, text in generated.items() if name.endswith(".h")}
    sources = [_PORT / "start.S", *sorted(_ROOT.glob("lib/**/*.c")), *sorted(_PORT.glob("*.c"))]
    read = [*sources, *_ROOT.glob("lib/**/*.h"), *_PORT.rglob("*.h")]

    def build(folder: Path) -> None:
        _write(folder, headers)
        compile_objects(folder, sources, _INCLUDES, STRICT)

    code = own_digest(compile_objects.__module__), files_digest(read)
    return cached("objects", digest(headers, code, RISCV_GCC.version()), build)


def _write(folder: Path, texts: Mapping[str, str]) -> None:
    for name, text in texts.items():
        (folder / name).write_text(text)
