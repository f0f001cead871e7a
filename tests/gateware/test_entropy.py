"""The entropy source's health tests, on samples that the test chooses."""

from math import ceil
from random import Random

import pytest
from migen import run_simulation
from scipy.stats import binom

from litepair.gateware import entropy
from litepair.gateware.entropy import EntropySource, Failure
from litepair.gateware.noise import Noise


class Chosen(Noise):
    period = 2


def outcome(samples):
    """Return the words that a reader gets, and the failures at the end."""
    source, words, failures = EntropySource(Chosen()), [], []

    def feed():
        yield source.run.storage.eq(1)
        for number, sample in enumerate(samples, start=1):
            yield source.noise.bit.eq(sample)
            yield
            while not (yield source.noise.taken):
                yield
            if number % 32 == 0:
                yield
                assert (yield source.ready.status)
                words.append((yield source.word.status))
                yield source.word.we.eq(1)
                yield
                yield source.word.we.eq(0)
        yield source.run.storage.eq(0)
        for _ in range(3):
            yield
        failures.append((yield source.failures.status))

    run_simulation(source, feed())
    return words, failures[0]


def test_the_cutoffs_are_those_of_sp_800_90b():
    assert 1 + ceil(20 / entropy.ASSUMED_BITS) == entropy.REPETITION_CUTOFF
    critical = binom.ppf(1 - 2**-20, entropy.WINDOW_SAMPLES, 2**-entropy.ASSUMED_BITS)
    assert 1 + critical == entropy.PROPORTION_CUTOFF == 840  # As in its Table 2.


def test_good_samples_come_out_raw_and_in_order():
    words = [Random(at).getrandbits(32) for at in range(40)]
    assert outcome(map(int, "".join(f"{word:032b}" for word in words))) == (words, 0)


@pytest.mark.parametrize("bit", [0, 1])
def test_a_run_fails_at_its_cutoff_and_the_failure_stays(bit):
    assert outcome([1 - bit, *[bit] * 50, 1 - bit])[1] == 0
    assert outcome([1 - bit, *[bit] * 51, 1 - bit, bit])[1] == Failure.REPETITION


@pytest.mark.parametrize(("ones", "expected"), [(839, 0), (840, Failure.PROPORTION)])
def test_a_biased_window_fails_at_its_cutoff(ones, expected):
    zeros = {1 + 1022 * at // (1024 - ones) for at in range(1024 - ones)}
    window = [int(at not in zeros) for at in range(1024)]
    assert outcome([*window, *[1, 0] * 8])[1] == expected
