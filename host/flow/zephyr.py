"""Builds the Zephyr firmware for a SoC, with the user's Zephyr and its SDK."""

import os
import re
import shutil
from collections.abc import Iterator
from pathlib import Path

from filelock import FileLock

from litepair.gateware.soc import LitePairSoC
from litepair.host.design import Design
from litepair.host.errors import InputError, MissingToolError
from litepair.host.flow.cache import cache_root, cached, digest, files_digest
from litepair.host.flow.devicetree import devicetree
from litepair.host.flow.firmware import generated_sources
from litepair.host.flow.progress import step
from litepair.host.flow.sources import package_path
from litepair.host.flow.tools import Tool, search_path
from litepair.host.flow.user_folder import write_files

ZEPHYR_SERIES = "3.7"
ZEPHYR_RELEASE = f"v{ZEPHYR_SERIES}.1"
# For a SoC without DRAM. In KiB: the longest line 32, stacks 16, the job buffers 3, the shell's and
# the kernel's state 3, and 2 to spare.
ZEPHYR_SRAM_BYTES = 56 << 10
BOARD = "litepair"
CMAKE_SETTINGS = "litepair.cmake"

# Zephyr would choose the same, but from CMake 4.4 on it fails when the variable is unset.
_DEFAULT_TOOLCHAIN = """\
if(NOT DEFINED ENV{ZEPHYR_TOOLCHAIN_VARIANT})
  set(ZEPHYR_TOOLCHAIN_VARIANT zephyr CACHE STRING "")
endif()
"""
_SETUP_HINT = (
    f"Set up Zephyr {ZEPHYR_RELEASE} and its SDK as docs/zephyr.md says, and set ZEPHYR_BASE to"
    " its folder, or use `--firmware baremetal`"
)
WEST = Tool(name="west", program="west", purpose="builds the Zephyr firmware", hint=_SETUP_HINT)


def zephyr_base() -> Path:
    """Return the folder of a Zephyr that the port can be built with."""
    named = os.environ.get("ZEPHYR_BASE")
    if not named:
        raise MissingToolError(f"Zephyr was not found: ZEPHYR_BASE is not set. {_SETUP_HINT}.")
    base = Path(named).resolve()
    series = _series(base)
    if series != ZEPHYR_SERIES:
        problem = f"holds Zephyr {series}" if series else "does not hold Zephyr"
    elif not any((folder / ".west").is_dir() for folder in base.parents):
        problem = "is not in a west workspace"
    else:
        return base
    raise MissingToolError(f"{base} (from ZEPHYR_BASE) {problem}. {_SETUP_HINT}.")


def write_zephyr_inputs(design: Design, soc: LitePairSoC, folder: Path) -> None:
    """Write all that an application needs of a SoC, for `west build -- -C litepair.cmake`."""
    write_files(folder, _inputs(design, soc))


def build_zephyr(design: Design, soc: LitePairSoC, app: Path | None = None) -> Path:
    """Return a folder with firmware.bin and firmware.elf of `app`, or else of the console."""
    app = _checked_app(app or package_path("firmware") / "zephyr/apps/console")
    base = zephyr_base()
    source_folders = app, package_path("firmware"), base
    _refuse_spaces(*source_folders, cache_root())
    WEST.path()

    inputs = _inputs(design, soc)
    folder = cache_root() / "zephyr" / digest(inputs, app)
    products = {f"firmware.{end}": folder / f"build/zephyr/zephyr.{end}" for end in ("bin", "elf")}
    settings = sorted(item for item in os.environ.items() if "ZEPHYR" in item[0])
    sources = digest(settings, [folder_stamp(each) for each in source_folders])

    def state() -> str:
        return digest(sources, files_digest(filter(Path.is_file, products.values())))

    def keep(image: Path) -> None:
        for name, product in products.items():
            shutil.copyfile(product, image / name)

    folder.mkdir(parents=True, exist_ok=True)
    with FileLock(folder.with_suffix(".lock")), step("Building the Zephyr firmware"):
        write_files(folder / "inputs", inputs)
        # CMake looks for overlays and fragments only once, so any change starts afresh. West runs
        # even when there is none, for sources that the application takes from elsewhere.
        record = folder / "state"
        is_current = record.is_file() and record.read_text() == state()
        record.unlink(missing_ok=True)
        _run_west(base, app, folder, afresh=not is_current)
        record.write_text(state())
        return cached("firmware", files_digest(products.values()), keep)


def folder_stamp(folder: Path) -> str:
    """Return what changes with any source file's name or contents, without reading the files."""
    stats = ((str(path), path.stat()) for path in _source_files(folder))
    return digest(sorted((name, s.st_size, s.st_mtime_ns, s.st_ctime_ns) for name, s in stats))


def _source_files(folder: Path) -> Iterator[Path]:
    for parent, folders, files in os.walk(folder):
        folders[:] = (name for name in folders if _holds_sources(Path(parent, name)))
        yield from filter(Path.is_file, (Path(parent, name) for name in files))


def _holds_sources(folder: Path) -> bool:
    is_build = folder.name == "__pycache__" or (folder / "CMakeCache.txt").exists()
    return not (is_build or folder.name.startswith("."))


def _series(base: Path) -> str | None:
    try:
        text = (base / "VERSION").read_text(errors="replace")
    except OSError:
        return None
    found = re.search(r"VERSION_MAJOR *= *(\d+)\s+VERSION_MINOR *= *(\d+)", text)
    return ".".join(found.groups()) if found else None


def _checked_app(app: Path) -> Path:
    if not app.is_dir():
        raise InputError(f"{app} is not a folder; --app takes a Zephyr application's folder")
    if not (app / "CMakeLists.txt").is_file():
        sample = package_path("firmware") / "zephyr/apps/sample"
        raise InputError(
            f"{app} has no CMakeLists.txt, so it is not a Zephyr application; {sample} is one"
        )
    return app.resolve()


def _refuse_spaces(*folders: Path) -> None:
    for folder in folders:
        if re.search(r"\s", str(folder)):
            raise InputError(f"Zephyr cannot build with a space in the path {folder}")


def _inputs(design: Design, soc: LitePairSoC) -> dict[str, str]:
    notice = "# Generated by LitePair. Do not edit."
    options = [
        # Zephyr does not take its clock from the devicetree.
        f"CONFIG_SYS_CLOCK_HW_CYCLES_PER_SEC={soc.options.clock_hz}",
        f"CONFIG_XIP={'n' if soc.options.dram else 'y'}",
    ]
    here = "${CMAKE_CURRENT_LIST_DIR}"
    variables = {
        "EXTRA_ZEPHYR_MODULES": package_path("firmware").as_posix(),
        "DTS_SOURCE": f"{here}/litepair.dts",
        "EXTRA_CONF_FILE": f"{here}/litepair.conf",
        "LITEPAIR_INPUTS": here,
    }
    settings = [f'set({name} "{path}" CACHE STRING "" FORCE)' for name, path in variables.items()]
    return generated_sources(design, soc) | {
        "litepair.dts": devicetree(soc),
        "litepair.conf": "\n".join([notice, *options, ""]),
        CMAKE_SETTINGS: "\n".join([notice, *settings, _DEFAULT_TOOLCHAIN]),
    }


def _run_west(base: Path, app: Path, folder: Path, *, afresh: bool) -> None:
    build = folder / "build"
    arguments = ["-z", base, "build", "--no-sysbuild", "-b", BOARD, "-d", build, app]
    if afresh:
        shutil.rmtree(build, ignore_errors=True)
        arguments += ["--", "-C", folder / "inputs" / CMAKE_SETTINGS]
    # West finds its workspace, and so its build command, from the working directory.
    WEST.run(arguments, cwd=base, log=folder / "west.log", env={"PATH": search_path()})
