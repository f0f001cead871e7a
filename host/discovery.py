"""Imports modules that register themselves, so that nothing has to list them."""

from importlib import import_module
from pathlib import Path

_ROOT = Path(__file__).parents[1]


def modules_matching(pattern: str) -> list[str]:
    """Return LitePair's modules with a dotted name like this, where * stands for one part."""
    files = _ROOT.glob("/".join(pattern.split(".")[1:]) + ".py")
    parts = (file.relative_to(_ROOT).with_suffix("").parts for file in files)
    return sorted(".".join(("litepair", *each)) for each in parts if each[-1] != "__init__")


def discover(pattern: str) -> None:
    """Import them. Write the pattern out in the call, where `flow.sources` looks for it."""
    for name in modules_matching(pattern):
        import_module(name)
