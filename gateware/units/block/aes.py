"""AES with any length of key and in both directions: one round reused, or a pipeline of all."""

from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass

from migen import Cat, If, Memory, Module, Mux, Signal

from litepair.gateware.engine.block_operations import AES_BLOCK, AES_KEYS
from litepair.gateware.engine.datapath import BlockDatapath
from litepair.gateware.engine.operations import Operation
from litepair.gateware.engine.unit import Timing, Unit, UnitPort, register_unit
from litepair.gateware.logic import Expression
from litepair.gateware.models.aes import KEY_BYTES, rounds_for
from litepair.gateware.units.block.aes_key_schedule import (
    HALF_BITS,
    LAST_SLOT,
    KeySchedule,
    expansion_cycles,
)
from litepair.gateware.units.block.aes_round import RoundLogic
from litepair.gateware.units.block.bit_planes import Planes, as_bytes, split

_KEY_LENGTHS = {operation: length for length, operation in AES_KEYS.items()}


@dataclass(frozen=True, kw_only=True)
class _Aes(Unit):
    datapath: BlockDatapath

    field = "block"
    operations = (*AES_KEYS.values(), AES_BLOCK)

    def timing(self, operation: Operation, digits: int) -> Timing:
        """`digits` is the key's rounds. The stage that a block claims is its last round."""
        if operation is AES_BLOCK:
            return Timing(latency=digits, claims=self._claims(digits), stage_claims=(digits,))
        cycles = expansion_cycles(_KEY_LENGTHS[operation])
        # A block that is still on its way needs the old key.
        waiting = tuple(range(1, LAST_SLOT + 1))
        return Timing(latency=cycles, claims=tuple(range(cycles)), stage_claims=waiting)

    @abstractmethod
    def _claims(self, rounds: int) -> tuple[int, ...]: ...


@register_unit
class IterativeAes(_Aes):
    """Reuses one round's logic, so a block occupies it for 10, 12 or 14 cycles."""

    kind = "aes_iterative"

    def _claims(self, rounds: int) -> tuple[int, ...]:
        return tuple(range(rounds))

    def build(self, port: UnitPort) -> Module:
        return _IterativeLogic(port)


@register_unit
class PipelinedAes(_Aes):
    """Has logic for all 14 rounds, so it can start a block in every cycle."""

    kind = "aes_pipelined"

    def _claims(self, rounds: int) -> tuple[int, ...]:
        return (0,)

    def build(self, port: UnitPort) -> Module:
        return _PipelinedLogic(port)


class _AesLogic(RoundLogic):
    def __init__(self, port: UnitPort) -> None:
        self.submodules.keys = self._keys = KeySchedule(port)
        self._start = port.start[AES_BLOCK]
        # With its own register, the first key lets a block enter as the one before it leaves.
        first_key = self._held_key("first_key", self._keys.first_slot)
        block = self.transposed("block", self.wire("sum", len(port.a), port.a ^ port.b))
        self._entering = Cat(*self.xor("entering", block, first_key))

    def _is_writing(self, half: int) -> Expression:
        return self._keys.write & (self._keys.is_second == half)

    def _held_key(self, name: str, slot: Expression) -> Planes:
        is_own = self._keys.slot == slot
        halves = [
            self.register(
                name, HALF_BITS, self._keys.key_half, enable=is_own & self._is_writing(half)
            )
            for half in range(2)
        ]
        return self._whole_key(halves)

    def _whole_key(self, halves: Sequence[Signal]) -> Planes:
        return self.planes("key", list(map(Cat, *map(split, halves))), 16)

    def _after_round(self, state: Signal, key: Planes, is_last: Expression) -> Planes:
        before = self.planes("state", split(state), 16)
        return self.round(before, key, self._keys.decrypts, self.wire("is_last", 1, is_last))


class _IterativeLogic(_AesLogic):
    def __init__(self, port: UnitPort) -> None:
        super().__init__(port)
        keys, start = self._keys, self._start
        state = Signal(len(port.a), reset_less=True)
        slot, is_last = Signal(4, reset_less=True), Signal(reset_less=True)
        is_busy = Signal()

        halves = []
        for half in range(2):
            memory = Memory(HALF_BITS, 1 << len(slot), name=f"round_keys{half}")
            access = memory.get_port(write_capable=True, async_read=True)
            self.specials += memory, access
            self.comb += [
                access.we.eq(self._is_writing(half)),
                access.adr.eq(Mux(keys.write, keys.slot, slot)),
                access.dat_w.eq(keys.key_half),
            ]
            halves.append(access.dat_r)

        after = self._after_round(state, self._whole_key(halves), is_last)
        enter = [state.eq(self._entering), slot.eq(keys.first_slot + 1), is_last.eq(0)]
        advance = [state.eq(Cat(*after)), slot.eq(slot + 1), is_last.eq(slot == LAST_SLOT - 1)]
        self.sync += [
            If(start, *enter).Elif(is_busy & ~is_last, *advance),
            is_busy.eq(start | is_busy & ~is_last),
        ]
        self.comb += [
            port.done.eq(is_busy & is_last),
            port.result.eq(as_bytes(after)),
            port.result_tag.eq(self.carry_along("tag", port.tag, [start])),
        ]


class _PipelinedLogic(_AesLogic):
    """A block under a shorter key enters further down, and the stages above it rest."""

    def __init__(self, port: UnitPort) -> None:
        super().__init__(port)
        entrances = [LAST_SLOT - rounds_for(length) + 1 for length in KEY_BYTES]
        arriving, value, tag = Signal(), self._entering, port.tag
        for slot in range(1, LAST_SLOT + 1):
            if slot in entrances:
                is_here = self.wire("is_here", 1, self._keys.first_slot == slot - 1)
                arriving = self.wire("arriving", 1, arriving | is_here & self._start)
                value, tag = Mux(is_here, self._entering, value), Mux(is_here, port.tag, tag)
            state = self.register(f"stage{slot}", len(port.a), value, enable=arriving)
            tag = self.register(f"tag{slot}", len(port.tag), tag, enable=arriving)
            arriving = self.strobes(f"full{slot}", arriving, 1)[-1]
            after = self._after_round(state, self._held_key(f"key{slot}", slot), slot == LAST_SLOT)
            value = Cat(*after)
        self.comb += [
            port.done.eq(arriving),
            port.result.eq(as_bytes(after)),
            port.result_tag.eq(tag),
        ]
