"""A profiled correlation attack on the bits of the fixed secret.

The traces with random secrets show which cycle's power correlates best with each bit. The mean of
the fixed secret's traces in that cycle then gives the guess. The attack never reads that secret.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy import stats

from litepair.host.leakage.statistics import Moments, best_by_chance

# Past so many bits times cycles, the attack leaves the higher bits alone.
_MOST_SUMS = 48_000_000
_FALSE_FIND = 1e-3  # The chance that noise alone gives some bit a cycle that seems to leak it.


@dataclass(frozen=True, kw_only=True)
class KeyRecovery:
    """How the attack fared."""

    bits: int
    guessed_right: int
    best_by_chance: int
    recovered: int  # Right, from a correlation that noise does not explain.

    @property
    def beats_chance(self) -> bool:
        return self.guessed_right > self.best_by_chance


def bits_of(numbers: list[int], count: int) -> NDArray[np.bool_]:
    """Return a row of the lowest bits of each number."""
    size = count // 8 + 1
    data = b"".join((each % (1 << count)).to_bytes(size, "little") for each in numbers)
    rows = np.frombuffer(data, np.uint8).reshape(len(numbers), size)
    return np.unpackbits(rows, axis=1, count=count, bitorder="little").astype(bool)


class CorrelationAttack:
    """It sees the first `cycles` of each trace, which are those of the first secret's job."""

    def __init__(self, bits: int, cycles: int) -> None:
        self._bits, self._cycles = min(bits, _MOST_SUMS // cycles), cycles
        self._fixed, self._random = Moments(cycles), Moments(cycles)
        self._ones = np.zeros(self._bits)
        self._sums = np.zeros((self._bits, cycles), np.float32)  # Of the traces with each bit set.
        self._origin: NDArray[np.float32] | None = None  # It keeps the sums small, and so exact.

    def add(
        self, fixed: NDArray[np.float32], random: NDArray[np.float32], secrets: list[int]
    ) -> None:
        """Take in traces, a column each, with the secrets of the random ones."""
        if self._origin is None:
            self._origin = random[: self._cycles].mean(axis=1, keepdims=True)
        fixed, random = (each[: self._cycles] - self._origin for each in (fixed, random))
        self._fixed.add(fixed)
        self._random.add(random)
        bits = bits_of(secrets, self._bits).astype(np.float32)
        self._ones += bits.sum(axis=0)
        self._sums += bits.T @ random.T

    def judged(self, secret: int) -> KeyRecovery:
        """Guess each bit that varies among the random secrets, and compare it with the truth."""
        count, mean, deviation = self._random.count, self._random.mean, self._random.deviation
        limit = stats.norm.isf(_FALSE_FIND / (2 * self._bits * self._cycles)) / np.sqrt(count - 3)
        guesses = []
        for bit, (ones, sums) in enumerate(zip(self._ones, self._sums, strict=True)):
            if (share := ones / count) * (1 - share) > 0.1:
                gap = (sums / ones - mean) / (1 - share)  # Between the means for 1 and for 0.
                correlation = gap * np.sqrt(share * (1 - share)) / deviation
                best = np.abs(correlation).argmax()
                guess = (self._fixed.mean[best] - mean[best]) * gap[best] > 0
                guesses.append(
                    (guess == secret >> bit & 1, abs(correlation[best]) > np.tanh(limit))
                )
        return KeyRecovery(
            bits=len(guesses),
            guessed_right=sum(bool(is_right) for is_right, _ in guesses),
            best_by_chance=best_by_chance(len(guesses)),
            recovered=sum(map(all, guesses)),
        )
