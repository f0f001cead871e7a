"""Lets a plug-in import the user's modules afresh, whatever the process has imported before."""

import sys
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from importlib import invalidate_caches
from importlib.machinery import PathFinder
from pathlib import Path
from types import ModuleType

from litepair.host.plugins.origins import is_users
from litepair.host.plugins.registrations import registrations
from litepair.host.plugins.watch import SOURCES

MODULE_PREFIX = "litepair_plugin_"
_added_paths: list[str] = []  # What plug-ins have put on sys.path, and their folders.


@contextmanager
def fresh_imports(folder: Path) -> Iterator[None]:
    """Hide the user's modules, and other plug-ins' folders. `folder` is searched last."""
    others, hidden = _take_added_paths(), _users_modules(folder)
    before = list(sys.path)
    for name in hidden:
        del sys.modules[name]
    sys.path.append(str(folder))
    invalidate_caches()
    try:
        yield
    finally:
        _added_paths.extend([*(x for x in sys.path if x not in before), *others])
        sys.path.extend(others)
        for name, module in hidden.items():
            # An old copy must not answer an import in one of the plug-in's functions.
            is_running = getattr(getattr(module, "__spec__", None), "_initializing", False)
            if is_running or _file_of(module) not in SOURCES:
                sys.modules.setdefault(name, module)


def forget_imports(files: Collection[str]) -> None:
    """Undo what plug-ins did to sys.path, and drop the modules of these files."""
    _take_added_paths()
    for name, module in list(sys.modules.items()):
        if name != "__main__" and _file_of(module) in files:
            del sys.modules[name]


def _take_added_paths() -> list[str]:
    taken = list(dict.fromkeys(_added_paths))
    sys.path[:] = (each for each in sys.path if each not in taken)
    _added_paths.clear()
    return taken


def _users_modules(folder: Path) -> dict[str, ModuleType]:
    """A module that has registered something cannot run twice, and is left where it is."""
    registering = {each.module for each in registrations()}
    modules = {}
    for name, module in list(sys.modules.items()):
        file = _file_of(module)
        if not file or not is_users(Path(file)) or name.startswith(("__main__", MODULE_PREFIX)):
            continue
        beside = PathFinder.find_spec(name, [str(folder)]) if "." not in name else None
        if name not in registering or (beside and beside.origin != file):
            modules[name] = module
    return modules


def _file_of(module: object) -> str:
    # A lazy module would run code for an attribute that it lacks.
    return str(getattr(module, "__dict__", {}).get("__file__") or "")
