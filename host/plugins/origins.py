"""Tells whose a file is (LitePair's, a library's or the user's), and whether it has changed."""

import os
import re
import sysconfig
import time
from collections.abc import Iterable
from functools import cache
from hashlib import file_digest, sha256
from importlib.metadata import Distribution, distribution
from importlib.util import find_spec
from pathlib import Path
from uuid import uuid4

ROOT = Path(__file__).parents[2]
OWN_PACKAGES = ("boards", "firmware", "gateware", "host")
_OWN_PREFIXES = tuple(f"{ROOT / name}{os.sep}" for name in OWN_PACKAGES)
_STARTED = time.time()
# In a key, this keeps what the process builds from being taken for another's.
THIS_PROCESS = uuid4().hex


def is_own(path: Path) -> bool:
    """Whether an absolute path lies in one of LitePair's own packages."""
    return str(path).startswith(_OWN_PREFIXES)


def is_installed(path: Path) -> bool:
    """Whether an installer put the file there, as opposed to its being in a checkout."""
    return not {"site-packages", "dist-packages"}.isdisjoint(path.parts)


def is_users(path: Path) -> bool:
    """Whether a file belongs to none of LitePair, Python and the libraries."""
    return not (is_own(path) or is_installed(path) or str(path).startswith(_library_prefixes()))


def requirements_of(package: Distribution) -> list[str]:
    """Return the distributions that it always depends on, spelt as modules are."""
    plain = (each for each in package.requires or () if "extra ==" not in each)
    return [re.split(r"[^\w.-]", each)[0].replace("-", "_") for each in plain]


@cache
def required_packages() -> list[str]:
    """Return the libraries that LitePair always depends on, spelt as modules are."""
    return requirements_of(distribution("litepair"))


@cache
def _library_prefixes() -> tuple[str, ...]:
    """LiteX and Migen are often run from checkouts, and are libraries all the same."""
    specs = filter(None, map(find_spec, required_packages()))
    folders = [folder for spec in specs for folder in spec.submodule_search_locations or ()]
    return tuple(f"{folder}{os.sep}" for folder in (sysconfig.get_path("stdlib"), *folders))


def state_of(path: Path) -> str:
    """Hash a file's contents, or the names of a folder's files. Anything else gives ''."""
    try:
        if path.is_dir():
            names = sorted(each.name for each in path.iterdir() if each.is_file())
            return sha256(repr(names).encode()).hexdigest()
        if path.is_file():
            with path.open("rb") as file:
                return file_digest(file, "sha256").hexdigest()
    except OSError:
        pass
    return ""


def edited_since_start(paths: Iterable[Path]) -> bool:
    """Whether any of these files has changed since the process started.

    If so, nobody can say which version of it the process has imported.
    """
    return any(path.exists() and _STARTED < path.stat().st_ctime <= time.time() for path in paths)
