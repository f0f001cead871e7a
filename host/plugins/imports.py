"""Follows the imports of users' files, those inside functions too, without running them."""

import ast
import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache
from hashlib import sha256
from importlib.metadata import PackageNotFoundError, distribution, packages_distributions
from importlib.util import find_spec
from pathlib import Path

from litepair.host.plugins.origins import (
    is_installed,
    is_users,
    required_packages,
    requirements_of,
    state_of,
)


@dataclass
class Imports:
    """What some files import, split by whose it is: the user's, LitePair's or a library's."""

    files: set[Path] = field(default_factory=set)  # The user's own.
    own: set[str] = field(default_factory=set)  # LitePair's modules, and names from them.
    libraries: set[str] = field(default_factory=set)  # By top-level name.


def imports_of(files: Iterable[Path]) -> Imports:
    """Return these files and all that they import, directly or through the user's other files."""
    found, waiting = Imports(), list(files)
    while waiting:
        if (file := waiting.pop()) in found.files:
            continue
        found.files.add(file)
        for level, name in _statements(file):
            top, *rest = name.split(".")
            if level:
                waiting += _files_along(file.joinpath(*[".."] * level), [top, *rest])
            elif top == "litepair":
                found.own.add(name)
            elif top not in sys.stdlib_module_names:
                for place in _places_of(top):
                    if is_users(place / "__init__.py"):
                        waiting += [place] if place.is_file() else _files_along(place, rest)
                    else:
                        found.libraries.add(top)
    return found


def _places_of(top: str) -> list[Path]:
    """Return a top-level module's file, or a package's folders."""
    with suppress(ValueError):  # __main__ has no spec.
        if spec := find_spec(top):
            places = spec.submodule_search_locations or [spec.origin or ""]
            return [Path(place) for place in places if place]
    return []


def library_digest(top: str) -> str:
    """Identify a library: by its version if LitePair requires it, and else by its code.

    Users reinstall their own packages without changing a version.
    """
    return library_version(top) if top in required_packages() else _code_digest(top)


@cache
def library_version(top: str) -> str:
    """A checkout, such as one of LiteX, counts by its code: edits do not change its version."""
    with suppress(PackageNotFoundError):
        if all(map(is_installed, _places_of(top))):
            return distribution(top).version
    return _code_digest(top)


@cache
def _code_digest(top: str) -> str:
    """A process keeps the library that it has imported, and so keeps its first digest."""
    places = _places_of(top)
    files = (x for place in places for x in ([place] if place.is_file() else place.rglob("*")))
    states = sorted((x.name, state_of(x)) for x in files if x.is_file() and x.suffix != ".pyc")
    beneath = _versions(packages_distributions().get(top, []))
    return sha256(repr((states, beneath)).encode()).hexdigest()


def _versions(names: Iterable[str]) -> list[tuple[str, str]]:
    """Return the versions of some distributions and of all that they require."""
    versions, waiting = {}, list(names)
    while waiting:
        with suppress(PackageNotFoundError):
            if (found := distribution(waiting.pop())).name not in versions:
                versions[found.name] = found.version
                waiting += requirements_of(found)
    return sorted(versions.items())


def _statements(file: Path) -> Iterator[tuple[int, str]]:
    """Yield the leading dots and the name of each import. Its last part need not be a module."""
    with suppress(OSError, SyntaxError, ValueError):  # Python reports it, if it is ever imported.
        for node in ast.walk(ast.parse(file.read_bytes())):
            if isinstance(node, ast.Import):
                yield from ((0, each.name) for each in node.names)
            elif isinstance(node, ast.ImportFrom):
                prefix = f"{node.module}." if node.module else ""
                yield from ((node.level, prefix + each.name) for each in node.names)


def _files_along(package: Path, parts: list[str]) -> list[Path]:
    folder = Path(os.path.normpath(package))
    files = [folder / "__init__.py"]
    for part in parts:
        files += folder / f"{part}.py", folder / part / "__init__.py"
        folder /= part
    return [file for file in files if file.is_file()]
