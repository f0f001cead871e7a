"""Digests of LitePair's own sources, for the keys of what is generated from them."""

import inspect
from collections.abc import Iterable
from functools import cache, partial
from importlib import import_module
from importlib.metadata import version
from pathlib import Path
from typing import Any

from litepair.gateware.engine.unit import UNIT_KINDS
from litepair.gateware.logic import Logic
from litepair.host.algorithms.formulas import registered_functions
from litepair.host.algorithms.registry import registered_builders
from litepair.host.flow.cache import digest, files_digest
from litepair.host.plugins import LOADED

_GENERATORS = ("migen", "litex", "litedram", "litespi", "litex-boards", "pythondata-cpu-vexriscv")
_CORE_PACKAGES = ("gateware.engine", "gateware.units", "gateware.bus", "gateware.cores")


def package_path(package: str) -> Path:
    return Path(inspect.getfile(import_module(f"litepair.{package}"))).parent


@cache
def package_digest(*packages: str) -> str:
    return files_digest(
        path
        for package in packages
        for path in package_path(package).rglob("*")
        if path.is_file() and "__pycache__" not in path.parts
    )


def gateware_digest() -> str:
    """Digest all that a core is made from. The SoC around it is left out."""
    own = package_digest(*_CORE_PACKAGES), _defining([Logic])
    units = _defining(UNIT_KINDS.values()), [unit.verilog for unit in UNIT_KINDS.values()]
    plugins = [plugin.digest for plugin in LOADED.values()]
    return digest(own, units, plugins, generator_versions())


@cache
def generator_versions() -> list[str]:
    return [version(name) for name in _GENERATORS]


def microcode_digest() -> str:
    own = package_digest("host.algebra", "host.algorithms", "host.compiler", "host.primitives")
    return digest(
        gateware_digest(), own, _defining([*registered_builders(), *registered_functions()])
    )


def _defining(registered: Iterable[Any]) -> str:
    """Digest the files behind registered units or algorithms, users' own included."""
    plain = (each.func if isinstance(each, partial) else each for each in registered)
    return files_digest({Path(inspect.getfile(each)) for each in plain})
