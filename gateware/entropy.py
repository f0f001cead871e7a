"""An entropy source: samples of a noise source, under the health tests of NIST SP 800-90B."""

from enum import IntFlag

from litex.gen import LiteXModule
from litex.soc.interconnect.csr import CSRStatus, CSRStorage
from migen import Cat, If, Mux, Signal

from litepair.gateware.noise import Noise

# A sample is assumed to hold 0.4 bits of min-entropy. Each test then raises a false alarm once in
# 2^20 at worst (sections 4.4.1 and 4.4.2).
ASSUMED_BITS = 0.4
REPETITION_CUTOFF = 51
WINDOW_SAMPLES, PROPORTION_CUTOFF = 1024, 840
WORD_SAMPLES = 32


class Failure(IntFlag):
    """The bits of `failures`."""

    REPETITION = 1
    PROPORTION = 2


class EntropySource(LiteXModule):
    """While `run` is 1, it fills `word` with raw samples, the first one highest, and sets `ready`.

    It then waits until `word` is read. A bit of `failures` stays set until the next reset.
    """

    def __init__(self, noise: Noise) -> None:
        self.run = CSRStorage(name="run")
        self.ready = CSRStatus(name="ready")
        self.word = CSRStatus(WORD_SAMPLES, name="word")
        self.failures = CSRStatus(len(Failure), name="failures")

        self.noise = noise
        word, ready, taken = self.word.status, self.ready.status, Signal(name="taken")
        stopped = self.run.storage == 0
        timer, count = Signal(max=noise.period), Signal(max=WORD_SAMPLES + 1)
        self.comb += [
            noise.enable.eq(self.run.storage),
            ready.eq(count == WORD_SAMPLES),
            taken.eq(self.run.storage & ~ready & (timer == noise.period - 1)),
            noise.taken.eq(taken),
        ]
        self.sync += [
            timer.eq(Mux(taken | ready | stopped, 0, timer + 1)),
            # What has been read may be part of a seed, so it does not stay.
            If(self.word.we | stopped, count.eq(0), word.eq(0)).Elif(
                taken, count.eq(count + 1), word.eq(Cat(noise.bit, word))
            ),
        ]
        self._test_health(taken, noise.bit)

    def _test_health(self, taken: Signal, bit: Signal) -> None:
        last, repeats = Signal(), Signal(max=REPETITION_CUTOFF + 1)
        first, matches = Signal(), Signal(max=WINDOW_SAMPLES + 1)
        place, failures = Signal(max=WINDOW_SAMPLES), self.failures.status
        self.sync += [
            If(
                taken,
                last.eq(bit),
                repeats.eq(Mux(bit == last, repeats + 1, 1)),
                place.eq(place + 1),
                If(place == 0, first.eq(bit), matches.eq(1)).Elif(
                    bit == first, matches.eq(matches + 1)
                ),
            ),
            failures.eq(failures | Cat(repeats == REPETITION_CUTOFF, matches == PROPORTION_CUTOFF)),
        ]
