"""`litepair designs` and `litepair doctor`."""

import shlex
from collections.abc import Callable
from importlib import metadata
from tempfile import TemporaryFile

import typer
from packaging.requirements import Requirement
from packaging.version import Version

from litepair.boards import known_boards
from litepair.host.algebra.curves import BUILT_IN_CURVES
from litepair.host.design import load_design
from litepair.host.errors import MissingToolError
from litepair.host.firmware_profile import load_profile
from litepair.host.flow.cache import cache_root
from litepair.host.flow.tools.external import OPENFPGALOADER, OPENSTA, TOOLS
from litepair.host.flow.tools.liberty import library_text, parse_library
from litepair.host.flow.tools.riscv_gcc import picolibc_specs
from litepair.host.flow.tools.vivado import VIVADO
from litepair.host.flow.tools.zephyr import (
    CMAKE,
    build_scripts,
    choose_toolchain,
    zephyr_base,
    zephyr_version,
)
from litepair.host.inputs import preset_names
from litepair.host.link.ports import describe_ports
from litepair.host.operations.catalogue import TASKS
from litepair.host.sweep.plan import load_plan

# They call each other's newest functions, and state no versions for each other.
_RELEASED_TOGETHER = ("litex", "litedram", "litespi")


def designs() -> None:
    """List the built-in designs, profiles, boards and sweeps."""
    print("Designs:")
    for design in map(load_design, preset_names("design")):
        curves = [curve.name for curve in BUILT_IN_CURVES if design.engines_for(curve)]
        curves += dict.fromkeys(x.name for x in TASKS if any(map(x.runs_on, design.specs)))
        print(f"  {design.name:<15} {design.description}")
        print(f"  {'':<16}{design.clock_mhz:g} MHz; {', '.join(curves)}")
    print("Firmware profiles:")
    for profile in (load_profile(name, BUILT_IN_CURVES) for name in preset_names("profile")):
        print(f"  {profile.name:<12}{profile.description}")
    print("Boards, with their default designs:")
    for board in known_boards().values():
        chips = (f"{design} on the {chip}" for chip, design in board.designs.items())
        print(f"  {board.name:<14}{', '.join(chips)}")
    print("Sweeps:")
    for plan in map(load_plan, preset_names("sweep")):
        print(f"  {plan.name:<12}{plan.file.description}")


def doctor() -> None:
    """Say which tools were found, and how to install the others."""
    checks: dict[str, Callable[[], str]] = {tool.program: tool.version for tool in TOOLS}
    checks |= {"picolibc": picolibc_specs, "Python packages": _packages, "cache": _writable_cache}
    found = [_report(name, check, "MISSING") for name, check in checks.items()]
    _report(OPENSTA.program, OPENSTA.version, "optional")
    _report("standard cells", lambda: parse_library(library_text()).name, "optional")
    for tool in (OPENFPGALOADER, VIVADO, CMAKE):
        _report(tool.program, tool.version, "optional")
    _report("Zephyr", _zephyr, "optional")
    _report("Zephyr's scripts", build_scripts, "optional")
    _report("Zephyr's compiler", lambda: choose_toolchain().description, "optional")
    _report("Dask", _dask, "optional")
    print(describe_ports())
    raise typer.Exit(0 if all(found) else MissingToolError.exit_status)


def _installed(package: str) -> str | None:
    try:
        return metadata.version(package)
    except metadata.PackageNotFoundError:
        return None


def _packages() -> str:
    """Some are used only deep in a build. An older version may do, so it is only pointed out."""
    requirements = map(Requirement, metadata.requires("litepair") or ())
    wanted = {each.name: each for each in requirements if not each.marker}  # Not the extras.
    present = {name: version for name in wanted if (version := _installed(name))}
    if absent := [str(wanted[name]) for name in wanted if name not in present]:
        raise MissingToolError(
            f"Some were not found. Install them with `pip install {shlex.join(absent)}`."
        )
    remarks = [
        f"{name} is {version}, and LitePair asks for {wanted[name]}"
        for name, version in present.items()
        if not wanted[name].specifier.contains(version, prereleases=True)
    ]
    if len({Version(present[name]).release[:2] for name in _RELEASED_TOGETHER}) > 1:
        versions = ", ".join(f"{name} {present[name]}" for name in _RELEASED_TOGETHER)
        remarks.append(f"these should be of one release: {versions}")
    return "; ".join(remarks) or "each is new enough"


def _zephyr() -> str:
    base = zephyr_base()
    return f"{'.'.join(map(str, zephyr_version(base) or ()))} in {base}"


def _dask() -> str:
    if version := _installed("distributed"):
        return version
    raise MissingToolError(
        "Dask was not found; it runs sweeps on a cluster."
        " Install it with `pip install 'litepair[cluster]'`."
    )


def _writable_cache() -> str:
    root = cache_root()
    try:
        root.mkdir(parents=True, exist_ok=True)
        TemporaryFile(dir=root).close()
    except OSError as error:
        raise MissingToolError(
            f"{root} cannot be written ({error.strerror}); builds are kept there."
            " Set LITEPAIR_CACHE to another folder."
        ) from None
    return str(root)


def _report(name: str, check: Callable[[], str], absence: str) -> bool:
    try:
        print(f"found    {name:<26}{check()}")
    except MissingToolError as error:
        print(f"{absence:<9}{name:<26}{error}")
        return False
    return True
