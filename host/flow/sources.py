"""Digests of the code behind a product: the modules that its builder imports, and users' code.

Imports are read from the sources, so a digest does not depend on what else a process has imported.
"""

import re
import sys
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from litepair.host.discovery import modules_matching
from litepair.host.flow.cache import digest
from litepair.host.operations.entries import users_program_names
from litepair.host.plugins import LOADED
from litepair.host.plugins.imports import imports_of, library_digest, library_version
from litepair.host.plugins.origins import (
    OWN_PACKAGES,
    ROOT,
    THIS_PROCESS,
    edited_since_start,
    is_users,
    required_packages,
    state_of,
)
from litepair.host.plugins.registrations import Registration, registrations

# These shape no product, and so neither do their imports.
_BOOKKEEPING = {
    f"litepair.host.{name}"
    for name in ("flow.cache", "flow.derived", "flow.progress", "flow.sources", "plugins")
}
# Every command needs the imports, and a parser takes ten times as long. A test compares the two.
_IMPORT = re.compile(r"\n *(?:from ([\w.]+) import (\([^)]*|.*)|import ([\w.]+))")
_DISCOVERY = re.compile(r'\ndiscover\("([\w.*]+)"\)')


def package_path(package: str) -> Path:
    """Return the folder of one of LitePair's packages, such as `firmware`."""
    return ROOT.joinpath(*package.split("."))


def own_digest(*modules: str) -> str:
    """Digest LitePair's `modules` with all that they import."""
    return _code_digest(frozenset(modules))


def source_digest(*modules: str) -> str:
    """Digest the same together with whatever users have registered."""
    plugins = list(LOADED.values())
    known = {id(each.definition) for plugin in plugins for each in plugin.registered}
    scripted = [
        _script_digest(each)
        for each in registrations()
        if id(each.definition) not in known and not each.module.startswith("litepair.")
    ]
    roots = frozenset(modules).union(*(x.own_imports for x in plugins), *(x for _, x in scripted))
    # A script may register one of LitePair's own functions under a new name.
    programs = users_program_names()
    users = [x.digest for x in plugins], [x for x, _ in scripted], programs
    return digest(_code_digest(roots), users)


def imported_by(modules: Iterable[str]) -> set[str]:
    """Return the modules that importing these runs. A library appears by its top-level name."""
    found, waiting = set(), list(modules)
    while waiting:
        if (name := waiting.pop()) in found or name in _BOOKKEEPING:
            continue
        if name in _module_files():
            found.add(name)
            waiting += direct_imports(name) | _discovered_by(name)
        if name.startswith("litepair."):
            waiting.append(name.rpartition(".")[0])
        elif name != "litepair":
            found.add(name)
    return found


@cache
def direct_imports(module: str) -> set[str]:
    """Return what one of LitePair's modules imports itself, in its functions too."""
    found = set()
    for package, names, plain in _IMPORT.findall("\n" + _module_files()[module].read_text("utf-8")):
        if (origin := package or plain).startswith("litepair."):
            members = [f"{origin}.{name}" for name in re.findall(r"(\w+)(?: as \w+)?", names)]
            found |= {x if x in _module_files() else origin for x in members or [origin]}
        else:
            found.add(origin.partition(".")[0])
    return found


@cache
def _discovered_by(module: str) -> set[str]:
    patterns = _DISCOVERY.findall(_module_files()[module].read_text("utf-8"))
    return {name for pattern in patterns for name in modules_matching(pattern)}


def library_versions(*names: str) -> list[str]:
    """Identify libraries that LitePair imports, by top-level name."""
    # LiteX imports the CPU's Verilog and its C libraries by names that it puts together.
    data = [x for x in required_packages() if x.startswith("pythondata_") and "litex" in names]
    return [library_version(name) for name in (*names, *data)]


@cache
def _code_digest(roots: frozenset[str]) -> str:
    modules, files = imported_by(x for x in roots if x.startswith("litepair.")), _module_files()
    own = {name: files[name] for name in sorted(modules & files.keys())}
    states = [(name, state_of(path)) for name, path in own.items()]
    libraries = library_versions(*sorted(modules - own.keys() - sys.stdlib_module_names))
    return digest(states, libraries, edited_since_start(own.values()) and THIS_PROCESS)


@cache
def _script_digest(registration: Registration) -> tuple[str, frozenset[str]]:
    """Digest what a script or a library has registered itself, and return its LitePair imports."""
    if (file := registration.file) is None:
        return digest(THIS_PROCESS, id(registration.definition)), frozenset()
    imports = imports_of([file])
    if not is_users(file):
        imports.libraries.add(registration.module.partition(".")[0])
    states = sorted((path.name, state_of(path)) for path in imports.files)
    libraries = sorted(map(library_digest, imports.libraries))
    salt = edited_since_start(imports.files) and (THIS_PROCESS, id(registration.definition))
    return digest(states, libraries, registration.verilog, salt), frozenset(imports.own)


@cache
def _module_files() -> dict[str, Path]:
    files = {}
    for package in OWN_PACKAGES:
        for path in (ROOT / package).rglob("*.py"):
            name = ".".join(("litepair", *path.relative_to(ROOT).with_suffix("").parts))
            files[name.removesuffix(".__init__")] = path
    return files
