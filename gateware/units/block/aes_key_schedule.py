"""AES's key expansion, at half a round key a cycle for every length of key."""

from migen import C, Cat, If, Mux, Signal

from litepair.gateware.engine.block_operations import AES_KEYS
from litepair.gateware.engine.unit import UnitPort
from litepair.gateware.logic import any_of, one_hot
from litepair.gateware.models.aes import rounds_for, xtime
from litepair.gateware.units.block.aes_round import RoundLogic
from litepair.gateware.units.block.bit_planes import as_bytes

LAST_SLOT = rounds_for(max(AES_KEYS))
HALF_BITS = 64


def expansion_cycles(key_bytes: int) -> int:
    """Return the cycles that a new key takes: one to load it, and two for each round key."""
    return 1 + 2 * (rounds_for(key_bytes) + 1)


class KeySchedule(RoundLogic):
    """Round keys go to slots in the order of their use, which always ends at `LAST_SLOT`."""

    def __init__(self, port: UnitPort) -> None:
        starts = {length: port.start[operation] for length, operation in AES_KEYS.items()}
        start = self.wire("start", 1, any_of(*starts.values()))
        # These hold from the cycle after a key's start until the next key.
        self.decrypts = self.register("decrypts", 1, port.shift[0], enable=start)
        first_slot = one_hot(*((x, LAST_SLOT - rounds_for(size)) for size, x in starts.items()))
        self.first_slot = self.register("first_slot", 4, first_slot, enable=start)
        # With `write`, `key_half` holds the planes of eight bytes: one half of a slot's key.
        self.write = Signal()
        self.slot = Signal(4, reset_less=True)
        self.is_second = Signal(reset_less=True)
        self.key_half = Signal(HALF_BITS)

        # The last 2, 3 or 4 halves, oldest first. A half is two words.
        halves = [Signal(HALF_BITS, name=f"half{at}", reset_less=True) for at in range(4)]
        is_newest = {
            size // 8 - 1: self.register("is_newest", 1, x, enable=start)
            for size, x in starts.items()
        }
        place = Signal(2, reset_less=True)  # Of the oldest half, in its run of a key's length.
        constant = Signal(8, reset_less=True)
        word = self.wire(
            "word", 32, one_hot(*((x, halves[at][:32]) for at, x in is_newest.items()))
        )
        boxed = self.wire("boxed", 32, as_bytes(self.substituted(self.transposed("word", word))))
        turned = Cat(boxed[24:], boxed[:24]) ^ Cat(C(0, 24), constant)
        mixed = Mux(place == 0, turned, Mux(is_newest[3] & (place == 2), boxed, word))
        first = self.wire("first", 32, halves[0][32:] ^ mixed)
        fresh = self.wire("fresh", HALF_BITS, Cat(halves[0][:32] ^ first, first))
        self.comb += self.key_half.eq(Cat(*self.transposed("oldest", halves[0])))

        run_ends = any_of(*(x & (place == at) for at, x in is_newest.items()))
        last_slot = Mux(self.decrypts, self.first_slot, LAST_SLOT)
        load = [
            Cat(*reversed(halves)).eq(Cat(port.b, port.a)),
            *(place.eq(0), constant.eq(1), self.is_second.eq(0), self.write.eq(1)),
            self.slot.eq(Mux(port.shift[0], LAST_SLOT, first_slot)),
        ]
        step = [
            halves[0].eq(halves[1]),
            *(halves[at].eq(Mux(is_newest[at], fresh, halves[at + 1])) for at in (1, 2)),
            halves[3].eq(fresh),
            place.eq(Mux(run_ends, 0, place + 1)),
            If(run_ends, constant.eq(Cat(0, constant[:-1]) ^ Mux(constant[-1], xtime(0x80), 0))),
            self.is_second.eq(~self.is_second),
            If(
                self.is_second,
                self.slot.eq(Mux(self.decrypts, self.slot - 1, self.slot + 1)),
                self.write.eq(self.slot != last_slot),
            ),
        ]
        self.sync += If(start, *load).Elif(self.write, *step)
