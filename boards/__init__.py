"""The boards that the SoC is built for. A module here adds its own by listing them in `BOARDS`."""

from functools import cache
from importlib import import_module
from pkgutil import iter_modules

from litepair.boards.board import Board


@cache
def known_boards() -> dict[str, Board]:
    """Return by name each board that a module of this package lists in its `BOARDS`."""
    modules = (import_module(f"{__name__}.{module.name}") for module in iter_modules(__path__))
    return {board.name: board for module in modules for board in getattr(module, "BOARDS", ())}
