"""Carries the units' results to the register file, and the host's items to both memories."""

from collections.abc import Sequence

from migen import Array, Cat, If, Mux, Signal

from litepair.gateware.engine.host_port import HostPort
from litepair.gateware.engine.isa import InstructionTable
from litepair.gateware.engine.unit import UnitPort
from litepair.gateware.logic import Expression, Logic, any_of, one_hot


class _WriteBack(Logic):
    """`write`, `address` and `operand` go to the register file, a cycle after a unit is done.

    `word` is the host's latest item, for the program memory.
    """

    write: Expression
    address: Expression
    operand: Expression

    def __init__(self, table: InstructionTable, ports: Sequence[UnitPort], host: HostPort) -> None:
        word_bits = 16 * table.word_halves
        self._value = Signal(max(len(host.value), word_bits), name="value", reset_less=True)
        self._shifted = self.wire("shifted_in", len(self._value), Cat(self._value[16:], host.half))
        self._dones = [self._done_of(port) for port in ports]
        self._done = any_of(*self._dones)
        self._tag = one_hot(*zip(self._dones, (port.result_tag for port in ports), strict=True))
        self.word = self._value[-word_bits:]

    def _done_of(self, port: UnitPort) -> Signal:
        """A unit's own `done` is placed among the many flip-flops that it enables, far away."""
        return port.done if port.finishing is None else self.register("done", 1, port.finishing)


class SharedWriteBack(_WriteBack):
    """All results pass through one register, which doubles as the host's shift register."""

    def __init__(
        self, table: InstructionTable, ports: Sequence[UnitPort], *, host: HostPort
    ) -> None:
        super().__init__(table, ports, host)
        bits, value = len(host.value), self._value
        done = self.strobes("done", self._done, 1)
        tag = self.register("write_tag", table.spec.register_bits, self._tag)
        sources = Array([self._shifted[-bits:], *(port.result for port in ports)])
        chosen = self.wire("chosen", bits, sources[self._source(table, ports, host)])
        self.sync += If(host.shift | done[0], value[-bits:].eq(chosen))
        if len(value) > bits:
            self.sync += If(host.shift, value[:-bits].eq(self._shifted))
        self.write, self.address = done[1] | host.write_register, Mux(done[1], tag, host.index)
        self.operand = value[-bits:]

    def _source(self, table: InstructionTable, ports: Sequence[UnitPort], host: HostPort) -> Signal:
        """Return 0 to take from the host, or else a unit's place, counted from 1.

        Between results it rests on a unit whose result is still, which halves the switching.
        """
        units, bits = table.spec.units, len(ports).bit_length()
        finishing = one_hot(*((port.done, at) for at, port in enumerate(ports, start=1)))
        still = [port.done for unit, port in zip(units, ports, strict=True) if unit.holds_result]
        resting = self.register("resting", bits, finishing, enable=any_of(0, *still))
        moved = any_of(host.shift, *(port.done for port in ports))
        return self.wire("source", bits, finishing | Mux(moved, 0, resting))


class DeepWriteBack(_WriteBack):
    """Each unit has a register for its result, and the file gets whichever was loaded last.

    `early_host` is a cycle ahead of `host`, so that the write's controls can be registers too.
    """

    def __init__(
        self,
        table: InstructionTable,
        ports: Sequence[UnitPort],
        *,
        host: HostPort,
        early_host: HostPort,
    ) -> None:
        super().__init__(table, ports, host)
        self.sync += If(host.shift, self._value.eq(self._shifted))
        strobes = [host.shift, *self._dones]
        results = [self.register("result", len(x.result), x.result, enable=x.done) for x in ports]
        chosen = [self.register("chosen", 1, each, enable=any_of(*strobes)) for each in strobes]
        self.operand = one_hot(
            *zip(chosen, (self._value[-len(host.value) :], *results), strict=True)
        )
        self.write = self.strobes("writing", self._done | early_host.write_register, 1)[-1]
        address = Mux(self._done, self._tag, early_host.index)
        self.address = self.register("write_address", table.spec.register_bits, address)
