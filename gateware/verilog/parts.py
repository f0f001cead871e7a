"""What is cut out of a module, to become a module of its own."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from migen import Instance, Signal
from migen.fhdl.structure import _Fragment


class Port(NamedTuple):
    """A port of such a module. `meaning` is a sentence in Markdown, without its full stop."""

    name: str
    signal: Signal
    is_output: bool
    meaning: str


@dataclass(frozen=True, kw_only=True)
class Part:
    """Logic that needs no more rewriting, with what someone who replaces it must know."""

    stem: str  # The end of its module's name.
    summary: str  # One line of Markdown.
    timing: Sequence[str]  # Sentences of Markdown.
    ports: Sequence[Port]
    logic: _Fragment

    def instance(self, module: str) -> Instance:
        """Return what takes its place, on the same signals."""
        pins = (
            (Instance.Output if x.is_output else Instance.Input)(x.name, x.signal)
            for x in self.ports
        )
        return Instance(module, *pins)


def clock_port(clock: Signal) -> Port:
    """Return the port that every clocked part has."""
    return Port("clk", clock, False, "The engine's clock. Everything happens on its rising edge")
