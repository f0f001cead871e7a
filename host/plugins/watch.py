"""Notes the files that plug-ins' code opens, and the environment variables that it reads.

Files are seen through Python's audit events. Importing a module opens its file, so that covers
every way of importing too.
"""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from functools import cache
from hashlib import sha256
from importlib.util import source_from_cache
from pathlib import Path
from types import FrameType
from typing import Any

from litepair.host.plugins.origins import is_own, is_users, state_of

_EVENTS = frozenset(("open", "os.listdir", "os.scandir"))
_WRITING_FLAGS = os.O_WRONLY | os.O_CREAT | os.O_TRUNC
_NO_INPUTS = ("/dev/", "/proc/", "/sys/")
_VARIABLE = "\0"  # Begins a variable's name, as no path can.
_LOOKUP_MODULES = ("os", "collections.abc")  # os.getenv, and the mapping's `get` and `in`.

Read = tuple[str, str]  # A path as it was given, or a variable, and its state at the time.
SOURCES: set[str] = set()  # The files of plug-ins and of the user's modules that they import.
LOAD_READS: set[Read] = set()  # What plug-ins read as they loaded, which their digests cover.
LATE_READS: set[Read] = set()  # What else they have read since, as in a unit's `build`.
_written: set[str] = set()
_reads: ContextVar[set[Read]] = ContextVar("reads", default=LATE_READS)
_is_noting = ContextVar("is_noting", default=False)


@contextmanager
def loading(plugin: Path) -> Iterator[set[Read]]:
    """Give a set that fills with what the plug-in reads within the block."""
    _install()
    SOURCES.add(str(plugin))
    token = _reads.set(set())
    try:
        yield _reads.get()
    finally:
        _reads.reset(token)


def state_now(name: str) -> str:
    """Return the state that a read of this name would have now."""
    if not name.startswith(_VARIABLE):
        return state_of(Path(name))
    value = os.environ.get(name.removeprefix(_VARIABLE))
    return sha256(repr((name, value)).encode()).hexdigest()


def forget() -> None:
    """Clear all that was noted, for when plug-ins are unloaded. The hooks stay installed."""
    for each in (SOURCES, LOAD_READS, LATE_READS, _written):
        each.clear()


@cache
def _install() -> None:
    sys.addaudithook(_audit)
    mapping: Any = type(os.environ)  # Reading a variable raises no audit event.
    look_up = mapping.__getitem__

    def noting(environment: object, name: str | bytes) -> object:
        caller = sys._getframe().f_back
        while caller and caller.f_globals.get("__name__") in _LOOKUP_MODULES:
            caller = caller.f_back
        # What a library reads on a plug-in's behalf, such as PATH, is no setting of the plug-in's.
        if caller and caller.f_code.co_filename in SOURCES:
            _add(_VARIABLE + os.fsdecode(name))
        return look_up(environment, name)

    mapping.__getitem__ = noting


def _audit(event: str, arguments: tuple[Any, ...]) -> None:
    if event in _EVENTS and not _is_noting.get():
        token = _is_noting.set(True)
        try:
            caller = sys._getframe().f_back
            module = caller.f_globals.get("__name__", "") if caller else ""
            # Python lists folders to find a module, and reads sources to print a warning.
            is_aside = module == "tokenize" or (event != "open" and "importlib" in module)
            if not is_aside and _is_for_a_plugin(caller):
                _note(event, arguments)
        finally:
            _is_noting.reset(token)


def _is_for_a_plugin(frame: FrameType | None) -> bool:
    while frame:
        if (file := frame.f_code.co_filename) in SOURCES:
            return True
        # A library is imported once, so what it reads then would depend on who came first.
        if frame.f_code.co_name == "<module>" and not is_users(Path(file)):
            return False
        frame = frame.f_back
    return False


def _note(event: str, arguments: tuple[Any, ...]) -> None:
    if isinstance(arguments[0], int):  # A descriptor, whose file was noted when it was opened.
        return
    path = Path(os.fsdecode(arguments[0] or "."))
    if event == "open" and arguments[2] & _WRITING_FLAGS:
        _written.add(str(path))
        return
    if path.suffix == ".pyc":
        # Python trusts bytecode after an edit that kept the size and came within the second.
        with suppress(ValueError):
            if is_users(Path(source_from_cache(str(path)))):
                raise FileNotFoundError(path)  # Python then reads the source.
        return
    is_input = is_users(path) or (is_own(path) and path.suffix != ".py")
    if is_input and str(path) not in _written and not str(path).startswith(_NO_INPUTS):
        if path.suffix == ".py":
            SOURCES.add(str(path))
        _add(str(path))


def _add(name: str) -> None:
    read = name, state_now(name)
    if _reads.get() is not LATE_READS or read not in LOAD_READS:
        _reads.get().add(read)
