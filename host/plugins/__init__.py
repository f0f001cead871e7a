"""Users' Python files, which register units, formulas and programs when they are loaded."""

import os
import re
import sys
import traceback
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path
from threading import RLock
from types import ModuleType
from typing import Any

from litepair.host.errors import InputError
from litepair.host.inputs import read_bytes
from litepair.host.plugins import watch
from litepair.host.plugins.imports import imports_of, library_digest
from litepair.host.plugins.isolation import MODULE_PREFIX, forget_imports, fresh_imports
from litepair.host.plugins.origins import is_installed, is_own, is_users, state_of
from litepair.host.plugins.registrations import Registration, registrations

# The tools run in folders of their own, so only a whole path can work in Verilog.
_NAMED_IN_VERILOG = re.compile(r'"(/[^"\n]+)"')


@dataclass(frozen=True, kw_only=True)
class Plugin:
    """A loaded file, with all that is needed to tell when it has changed and to undo it."""

    path: Path
    digest: str  # Of its file, what it imports and reads, and its units' Verilog. No path counts.
    reads: frozenset[watch.Read]  # As it loaded.
    own_imports: frozenset[str]  # What it takes from LitePair.
    registered: tuple[Registration, ...]

    def files_to_send(self) -> dict[str, bytes]:
        """Return what it needs from its own folder and those below, by relative name."""
        paths = (Path(name) for name, _ in self.reads)
        inside = ((_name_within(self.path.parent, path), path) for path in paths if path.is_file())
        files = {name: path for name, path in inside if name} | {self.path.name: self.path}
        return {name: path.read_bytes() for name, path in files.items()}

    @property
    def is_portable(self) -> bool:
        """Whether its units' Verilog is among the files that are sent to another machine."""
        wrapped = {each.verilog for each in self.registered if each.verilog}
        paths = (Path(name) for name, _ in self.reads)
        outside = (x for x in paths if x.is_file() and not _name_within(self.path.parent, x))
        return not any(path.read_text(errors="replace") in wrapped for path in outside)


LOADED: dict[Path, Plugin] = {}
_mutex = RLock()


def load_listed(table: Mapping[str, Any], file: Path) -> None:
    """Load a TOML file's `plugins`, which must come before its other keys can be checked."""
    names = table.get("plugins", [])
    if not isinstance(names, list) or not all(isinstance(name, str) for name in names):
        raise InputError(f"{file}: plugins = {names!r}: must be a list of Python files")
    for name in names:
        if not (file.parent / name).is_file():
            raise InputError(f"{file}: plugins: there is no file {file.parent / name}")
    if names:
        load_plugins(file.parent / name for name in names)


def load_plugins(paths: Iterable[Path]) -> None:
    """Load those that are not loaded. After an edit all are loaded again, as they share modules."""
    wanted = [path.resolve() for path in paths]
    with _mutex:
        earlier = list(LOADED)
        if any(watch.state_now(name) != then for name, then in watch.LOAD_READS | watch.LATE_READS):
            unload_plugins()
        for path in dict.fromkeys([*earlier, *wanted]):
            # One that an earlier design listed may have been moved or broken since.
            with suppress(*() if path in wanted else (InputError,)):
                if path not in LOADED:
                    LOADED[path] = _load(path)


def unload_plugins() -> None:
    """Withdraw all that plug-ins have registered and imported."""
    with _mutex:
        _withdraw(each for plugin in LOADED.values() for each in plugin.registered)
        forget_imports(watch.SOURCES)
        watch.forget()
        LOADED.clear()


def place_of(error: Exception) -> str:
    """Return `FILE, line N: ` if a plug-in had a hand in the error, or else an empty string."""
    frames = traceback.extract_tb(error.__traceback__)
    theirs = [frame for frame in frames if frame.filename in watch.SOURCES]
    return f"{Path(theirs[-1].filename).name}, line {theirs[-1].lineno}: " if theirs else ""


def describe_failure(error: Exception) -> str:
    """Say where an unexpected error arose, as `place_of` does, and what it was."""
    return f"{place_of(error)}{type(error).__name__}: {error}"


def _load(path: Path) -> Plugin:
    module, before = ModuleType(f"{MODULE_PREFIX}{len(LOADED)}"), registrations()
    module.__file__ = str(path)
    sys.modules[module.__name__] = module
    source, failure = read_bytes(path), None
    with fresh_imports(path.parent), watch.loading(path) as reads:
        reads.add((str(path), sha256(source).hexdigest()))
        try:
            exec(compile(source, path, "exec"), module.__dict__)
        except Exception as error:
            failure = InputError(describe_failure(error))
        imports = imports_of(Path(name) for name, _ in reads if name.endswith(".py"))
        watch.SOURCES.update(map(str, imports.files))
    # An installed package registers when it is first imported, and never again.
    registered = [x for x in registrations() if x not in before and not _is_a_librarys(x)]
    if failure:
        _withdraw(registered)
        raise failure

    opened = {name for name, _ in reads}
    reads |= {(str(x), state_of(x)) for x in imports.files if str(x) not in opened}
    for each in registered:
        reads |= _stamp_verilog(each)
    watch.LOAD_READS.update(reads)
    files = sorted(
        # A scratch file has a new name each time.
        (_name_within(path.parent, file) or file.name if file.exists() else "", state)
        for file, state in ((Path(name), state) for name, state in reads)
        if state and not file.is_dir()
    )
    libraries = sorted(map(library_digest, imports.libraries))
    verilog = [each.verilog for each in registered]
    return Plugin(
        path=path,
        digest=sha256(repr((files, libraries, verilog)).encode()).hexdigest()[:16],
        reads=frozenset(reads),
        own_imports=frozenset(imports.own),
        registered=tuple(registered),
    )


def _stamp_verilog(unit: Registration) -> set[watch.Read]:
    """Return the files that a unit's Verilog includes or loads, and end it with their hashes.

    Netlists and simulators are cached by the Verilog's text, which must change with them.
    """
    states: dict[str, str] = {}
    waiting = _NAMED_IN_VERILOG.findall(unit.verilog)
    while waiting:
        if (name := waiting.pop()) not in states and Path(name).is_file():
            states[name] = state_of(Path(name))
            waiting += _NAMED_IN_VERILOG.findall(Path(name).read_text(errors="replace"))
    if states:
        unit.definition.verilog += f"\n// The files named above: {' '.join(states.values())}\n"
    return set(states.items())


def _name_within(folder: Path, file: Path) -> str:
    """Return a file's name relative to a folder, or '' if it is not the user's or not in there."""
    whole = Path(os.path.normpath(file))
    return (
        str(whole.relative_to(folder)) if whole.is_relative_to(folder) and is_users(whole) else ""
    )


def _is_a_librarys(registration: Registration) -> bool:
    file = registration.file
    is_plugins = str(file) in watch.SOURCES
    return bool(file and is_installed(file) and not is_own(file) and not is_plugins)


def _withdraw(registered: Iterable[Registration]) -> None:
    for each in registered:
        each.withdraw()
