"""Finds the user's Zephyr, and the tools and the compiler that build with it."""

import os
import re
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path

from litepair.host.errors import MissingToolError
from litepair.host.flow.tools.external import RISCV_GCC, Tool
from litepair.host.flow.tools.riscv_gcc import picolibc_specs

ZEPHYR_RELEASE = "v4.3.0"
_OLDEST, _FIRST_UNKNOWN = (3, 7), (5, 0)
_SETUP_HINT = (
    f"Get Zephyr {ZEPHYR_RELEASE} as docs/zephyr.md says, and set ZEPHYR_BASE to its folder,"
    " or use `--firmware baremetal`"
)
_EXTRA_HINT = (
    "Run `make setup` or install the extra `litepair[zephyr]`, or use `--firmware baremetal`"
)
# What Zephyr's build scripts import, with the package that holds it.
_SCRIPT_MODULES = {
    "elftools": "pyelftools",
    "yaml": "PyYAML",
    "pykwalify": "pykwalify",
    "jsonschema": "jsonschema",
}
_SYSTEM_SDK_PLACES = ("/opt", "/usr", "/usr/local")
_SDK_COMPILER = "riscv64-zephyr-elf/bin/riscv64-zephyr-elf-gcc"

WEST = Tool(name="west", program="west", purpose="builds the Zephyr firmware", hint=_EXTRA_HINT)
CMAKE = Tool(name="cmake", program="cmake", purpose="configures Zephyr", debian_package="cmake")


@dataclass(frozen=True)
class Toolchain:
    """A C toolchain for Zephyr: its description for the user, and the settings that select it."""

    description: str
    settings: dict[str, str]  # The CMake variables that make Zephyr use it.


def zephyr_base() -> Path:
    """Return the folder of a Zephyr that the port can be built with."""
    named = os.environ.get("ZEPHYR_BASE")
    if not named:
        raise MissingToolError(f"Zephyr was not found: ZEPHYR_BASE is not set. {_SETUP_HINT}.")
    base = Path(named).resolve()
    version = zephyr_version(base)
    if version is None:
        problem = "does not hold Zephyr"
        if zephyr_version(base / "zephyr"):
            problem += f", but {base / 'zephyr'} does"
    elif not _OLDEST <= version < _FIRST_UNKNOWN:
        problem = f"holds Zephyr {version[0]}.{version[1]}, and LitePair needs 3.7 or 4.x"
    else:
        return base
    raise MissingToolError(f"{base} (from ZEPHYR_BASE) {problem}. {_SETUP_HINT}.")


def zephyr_version(base: Path) -> tuple[int, int] | None:
    """Return the major and minor numbers, or None if the folder holds no Zephyr."""
    found = re.search(r"VERSION_MAJOR *= *(\d+)\s+VERSION_MINOR *= *(\d+)", _text(base / "VERSION"))
    return (int(found[1]), int(found[2])) if found else None


def is_in_workspace(base: Path) -> bool:
    """Whether west manages this Zephyr. A plain clone is built by CMake alone."""
    return any((folder / ".west").is_dir() for folder in base.parents)


def build_scripts() -> str:
    """Say what will run Zephyr's scripts: a workspace's west, or else this Python."""
    if os.environ.get("ZEPHYR_BASE") and is_in_workspace(zephyr_base()):
        return WEST.version()
    if absent := [package for name, package in _SCRIPT_MODULES.items() if not find_spec(name)]:
        raise MissingToolError(f"Zephyr's scripts need {', '.join(absent)}. {_EXTRA_HINT}.")
    return "the Python packages that they import"


def choose_toolchain() -> Toolchain:
    """Take the one that the environment names, else a Zephyr SDK, else the system's GCC."""
    if variant := os.environ.get("ZEPHYR_TOOLCHAIN_VARIANT"):
        if variant != "cross-compile" or os.environ.get("CROSS_COMPILE") != _system_prefix():
            return Toolchain(f"{variant}, from ZEPHYR_TOOLCHAIN_VARIANT", {})
    elif sdk := os.environ.get("ZEPHYR_SDK_INSTALL_DIR") or _installed_sdk():
        settings = {"ZEPHYR_TOOLCHAIN_VARIANT": "zephyr", "ZEPHYR_SDK_INSTALL_DIR": str(sdk)}
        return Toolchain(f"the Zephyr SDK in {sdk}", settings)
    settings = {
        "ZEPHYR_TOOLCHAIN_VARIANT": "cross-compile",
        "CROSS_COMPILE": _system_prefix(),
        "TOOLCHAIN_HAS_PICOLIBC": "ON",
        # The specs file finds picolibc. Without this, Zephyr searches all of /usr for a library.
        "SYSROOT_DIR": str(Path(picolibc_specs()).parent),
        "LITEPAIR_SYSTEM_GCC": "ON",
    }
    return Toolchain(f"{RISCV_GCC.version()}, with picolibc", settings)


def _system_prefix() -> str:
    return RISCV_GCC.path().removesuffix("gcc")


def _installed_sdk() -> Path | None:
    """Return the newest that Zephyr would find, has the RISC-V compiler and suits the tree."""
    home = Path.home()
    registered = [Path(_text(x).strip()).parent for x in home.glob(".cmake/packages/Zephyr-sdk/*")]
    places = [home / name for name in ("", ".local", ".local/opt", "bin")]
    places += map(Path, _SYSTEM_SDK_PLACES)
    unpacked = [sdk for place in places for sdk in place.glob("zephyr-sdk-*")]
    wanted = _numbers(Path(os.environ.get("ZEPHYR_BASE", "")) / "SDK_VERSION")
    usable = {}
    for sdk in registered + unpacked:
        version = _numbers(sdk / "sdk_version")
        # From 1.0 on, the compilers are one folder down.
        has_compiler = any((sdk / folder / _SDK_COMPILER).is_file() for folder in ("", "gnu"))
        if has_compiler and (not wanted or version[:1] == wanted[:1]):
            usable[version] = sdk
    return usable[max(usable)] if usable else None


def _numbers(path: Path) -> tuple[int, ...]:
    return tuple(map(int, re.findall(r"\d+", _text(path))))


def _text(path: Path) -> str:
    return path.read_text(errors="replace") if path.is_file() else ""
