"""Tells a graph that has finished from one that is stuck, once all its cores wait."""

from collections.abc import Mapping
from graphlib import CycleError, TopologicalSorter
from typing import NamedTuple

from litepair.gateware.array.isa import MEMORY_WORDS
from litepair.host.errors import LitePairError
from litepair.host.studies.array.assembler import INPUT_PORTS, OUTPUT_PORTS, Program
from litepair.host.studies.array.graph import End, Graph

_NAMED_CORES = 8


class DeadlockError(LitePairError):
    """A graph is stuck with work left. The message says which cores wait, and for what."""


class Wait(NamedTuple):
    """Where a core has come to rest: the ports that it waits on, and the line of its program."""

    ports: list[str]  # None, if the core has stopped.
    line: int


def waits_of(program: Program, port_bits: int, counter: int) -> Wait:
    """Decode a resting processor's `waits` and `counter` outputs into port names and a line."""
    ports = [x for bit, x in enumerate((*INPUT_PORTS, *OUTPUT_PORTS)) if port_bits >> bit & 1]
    return Wait(ports, program.lines[(counter - 1) % MEMORY_WORDS])


def check_for_deadlock(graph: Graph, waits: Mapping[str, Wait], unread: Mapping[str, int]) -> None:
    """Raise if cores wait for each other, or if words can never be delivered."""
    far_end = {near: far for link in graph.links for near, far in (link, link[::-1])}
    awaited = {
        name: [far_end[End(name, port)].name for port in wait.ports] for name, wait in waits.items()
    }

    def described(name: str) -> str:
        ports, line = waits[name]
        causes = (
            f"{'a word from' if port in INPUT_PORTS else 'room in'} {far_end[End(name, port)]}"
            for port in ports
        )
        action = f"waits for {' and '.join(causes)}" if ports else "has stopped"
        return f"{name}, at line {line}, {action}"

    def report(summary: str, names: list[str]) -> DeadlockError:
        more = ["..."] if len(names) > _NAMED_CORES else []
        lines = [*map(described, names[:_NAMED_CORES]), *more]
        return DeadlockError("\n  ".join([f"deadlock: {summary}", *lines]))

    def chain_from(name: str) -> list[str]:
        chain = [name]
        while following := [other for other in awaited[chain[-1]] if other in waits]:
            chain.append(following[0])
        return chain

    try:
        TopologicalSorter(awaited).prepare()
    except CycleError as error:
        raise report("these cores wait for each other", error.args[1][:0:-1]) from None
    for stream in (stream for stream, count in unread.items() if count):
        chain = chain_from(far_end[End(stream, None)].name)
        raise report(f"stream {stream} has {unread[stream]:,} of its words unread", chain)
    for name in (name for name, wait in waits.items() if set(wait.ports) & set(OUTPUT_PORTS)):
        raise report(f"core {name} has a word that it can never send", chain_from(name))
