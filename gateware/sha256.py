"""SHA-256's rounds as a Wishbone slave, beside the CPU, for nonces and for hashing to curves.

The CPU writes the eight working words to STATE, h first, and a block's sixteen to MESSAGE. It then
reads the working words back, h first, and adds them to its hash value. A read waits for the rounds.
Reading leaves zeros behind, and the message schedule erases itself, so no secret stays here.
"""

from enum import IntEnum
from operator import xor

from migen import Array, C, Cat, If, Mux, Signal

from litepair.gateware.logic import Expression, Logic, tree
from litepair.gateware.memories import word_bus
from litepair.gateware.models.sha512 import BLOCK_WORDS, PRIMES, STATE_WORDS, root_fraction

WINDOW_BYTES = 8
_WORD_BITS, _ROUNDS = 32, 64
# The rotations of each mixing function in FIPS 180-4. A negative one is a shift.
_SUM0, _SUM1, _SIGMA0, _SIGMA1 = (2, 13, 22), (6, 11, 25), (7, 18, -3), (17, 19, -10)


class Port(IntEnum):
    """The unit's registers, by byte offset."""

    STATE = 0
    MESSAGE = 4  # It takes a word as the CPU loads it from memory, with its first byte lowest.


def _mixed(word: Signal, turns: tuple[int, ...]) -> Expression:
    return tree(xor, [Cat(word[by:], word[:by]) if by > 0 else word[-by:] for by in turns])


class Sha256(Logic):
    """Runs a round in each cycle, two cycles after its word has entered the schedule."""

    def __init__(self) -> None:
        self.bus = bus = word_bus()
        # The block's words so far. Past the rounds it counts zeros, with which a reset starts too.
        count = Signal(max=_ROUNDS + BLOCK_WORDS + 1, reset=_ROUNDS)
        is_erasing, is_busy = count >= _ROUNDS, count >= BLOCK_WORDS
        access = bus.cyc & bus.stb & ~bus.ack & ~is_busy
        is_message = bus.adr[0] == Port.MESSAGE // 4
        # Each strobe comes with the acknowledgement, while the bus still holds its data.
        _, fed = self.strobes("fed", access & bus.we & is_message, 1)
        _, moved = self.strobes("moved", access & ~is_message, 1)
        stepping = self.wire("stepping", 1, fed | is_busy)
        self.sync += [
            bus.ack.eq(access),
            If(moved | (count == _ROUNDS + BLOCK_WORDS), count.eq(0)).Elif(
                stepping, count.eq(count + 1)
            ),
        ]

        word = self._schedule(stepping, is_busy, is_erasing)
        _, adding, rounding = self.strobes("round", stepping & ~is_erasing, 2)
        constants = Array(C(root_fraction(x, 3, _WORD_BITS), _WORD_BITS) for x in PRIMES[:_ROUNDS])
        index = self.register("index", (_ROUNDS - 1).bit_length(), count, enable=stepping)
        constant = self.wire("constant", _WORD_BITS, constants[index])
        term = self.register("term", _WORD_BITS, word + constant, enable=adding | is_erasing)
        self._rounds(term, rounding, moved)

    def _schedule(self, stepping: Signal, is_busy: Expression, is_erasing: Expression) -> Signal:
        """Return the newest word of the message schedule."""
        window = [Signal(_WORD_BITS, name="window", reset_less=True) for _ in range(BLOCK_WORDS)]
        mixed = _mixed(window[-2], _SIGMA1) + _mixed(window[-15], _SIGMA0)
        following = self.wire("following", _WORD_BITS, mixed + (window[-7] + window[-16]))
        swapped = Cat(self.bus.dat_w[low : low + 8] for low in (24, 16, 8, 0))
        newest = Mux(is_busy, Mux(is_erasing, 0, following), swapped)
        shifted = zip(window, [*window[1:], newest], strict=True)
        self.sync += If(stepping, *(word.eq(new) for word, new in shifted))
        return window[-1]

    def _rounds(self, term: Signal, rounding: Signal, moved: Signal) -> None:
        working = [Signal(_WORD_BITS, name="working") for _ in range(STATE_WORDS)]
        a, b, c, d, e, f, g, h = working
        choice = self.wire("choice", _WORD_BITS, e & f | ~e & g)
        first = self.wire("first", _WORD_BITS, (h + term) + (_mixed(e, _SUM1) + choice))
        second = self.wire("second", _WORD_BITS, _mixed(a, _SUM0) + (a & b | c & (a | b)))
        new_a = Mux(rounding, first + second, Mux(self.bus.we, self.bus.dat_w, 0))
        shifted = zip(working, (new_a, a, b, c, Mux(rounding, d + first, d), e, f, g), strict=True)
        self.sync += If(rounding | moved, *(word.eq(new) for word, new in shifted))
        self.comb += self.bus.dat_r.eq(h)
