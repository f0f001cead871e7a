"""Cuts each memory out of rewritten logic."""

import re
from collections.abc import Iterator

from migen import NO_CHANGE, READ_FIRST, Memory, Signal
from migen.fhdl.specials import _MemoryPort
from migen.fhdl.structure import _Fragment

from litepair.gateware.verilog.names import identifier
from litepair.gateware.verilog.parts import Part, Port, clock_port
from litepair.gateware.verilog.usage import signals_read

# What the built-in memories hold, by their names without numbers.
_CONTENTS = {
    "program": "a bank of the microcode",
    "values": "the registers",
    "top_bits": "a copy of each register's top bit",
    "calls": "the call stack",
    "a_store": "a digit of operand a for each product under way",
    "b_store": "operand b and the tag of each product under way",
    "accumulators": "a column of the accumulators",
    "tags": "the tags of the products under way",
    "upper_halves": "the upper halves of the products that are being reduced",
    "round_keys": "half of each round key",
}
# The engine's logic keeps these from reading a word while it is written.
_NEVER_COLLIDE = {"program", "values", "top_bits"}


def cut_rams(fragment: _Fragment, outputs: set[Signal]) -> Iterator[tuple[Memory, Part]]:
    """Remove each memory from the fragment, and yield it with its part."""
    read = signals_read(fragment, outputs)
    memories = [each for each in fragment.specials if isinstance(each, Memory)]
    for memory in sorted(memories, key=lambda each: each.duid):
        specials = {memory, *memory.ports}
        fragment.specials -= specials
        role = re.sub(r"\d+$", "", memory.name_override)
        readers = [port for port in memory.ports if port.dat_r in read]
        contents = f", which holds {_CONTENTS[role]}" if role in _CONTENTS else ""
        bits = "1 bit" if memory.width == 1 else f"{memory.width} bits"
        part = Part(
            stem=identifier(role, "ram", f"{memory.depth}x{memory.width}"),
            summary=f"A RAM of {memory.depth:,} words of {bits}{contents}.",
            timing=list(dict.fromkeys(_timing(memory, readers, role))),
            ports=[clock_port(memory.ports[0].clock), *_ports(memory, readers)],
            logic=_Fragment(specials=specials),
        )
        yield memory, part


def _ports(memory: Memory, readers: list[_MemoryPort]) -> Iterator[Port]:
    writers = [port for port in memory.ports if port.we is not None]
    for port in memory.ports:
        reads, writes = port in readers, port in writers
        read, write = _prefix("read", port, readers), _prefix("write", port, writers)
        if reads and writes:
            address = "address" if len(memory.ports) == 1 else f"{write}_address"
            yield Port(address, port.adr, False, f"The word for `{write}_data` and `{read}_data`")
        else:
            address = f"{write if writes else read}_address"
            yield Port(address, port.adr, False, f"The word to {'write' if writes else 'read'}")
        if writes:
            share = "" if len(port.we) == 1 else f", with a bit for each {port.we_granularity} bits"
            yield Port(f"{write}_enable", port.we, False, f"Write at this edge{share}")
            yield Port(f"{write}_data", port.dat_w, False, "The value to write")
        if port.re is not None:
            yield Port(f"{read}_enable", port.re, False, "Read at this edge")
        if reads:
            yield Port(f"{read}_data", port.dat_r, True, _read_meaning(port, address))


def _prefix(verb: str, port: _MemoryPort, alike: list[_MemoryPort]) -> str:
    if port not in alike:
        return f"idle_{verb}"
    return verb if len(alike) == 1 else f"{verb}{alike.index(port)}"


def _read_meaning(port: _MemoryPort, address: str) -> str:
    if port.async_read:
        return f"The word at `{address}`, in the same cycle"
    if port.re is None:
        return "The word that was addressed in the cycle before"
    return "The word that was read, from the next cycle until the next read"


def _timing(memory: Memory, readers: list[_MemoryPort], role: str) -> Iterator[str]:
    if any(port.we is not None for port in memory.ports):
        yield "A word that is written can be read from the next cycle on."
    for port in readers:
        if port.async_read:
            yield "A read is asynchronous, so this needs LUT RAM or flip-flops."
            continue
        yield "A read takes one cycle, so this suits a block RAM or an SRAM macro."
        if role in _NEVER_COLLIDE:
            yield "The engine never uses a word that it reads in the cycle of its write."
        elif port.mode == READ_FIRST:
            yield "A read of a word in the cycle of its write gives the old value."
        elif port.mode == NO_CHANGE:
            yield "A port that writes does not read in that cycle."
        else:
            yield "The read data follows any write to the word that was last addressed."
    if memory.init is None:
        yield "It needs no reset and no initial contents."
    else:
        yield "Its initial contents are in the file that its `$readmemh` names."
