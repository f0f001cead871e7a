"""The numbers of threads to run with."""

import os
import re

from litepair.host.errors import InputError
from litepair.host.studies.eta_software.build import MAX_THREADS


def available_cores() -> int:
    """Return how many logical processors this process may use, which may be fewer than exist."""
    if hasattr(os, "sched_getaffinity"):  # macOS lacks it.
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def default_threads(cores: int) -> list[int]:
    """Return the powers of two from 1 up to `cores`, or to `MAX_THREADS` if that is less."""
    return [2**power for power in range(min(cores, MAX_THREADS).bit_length())]


def parse_threads(text: str) -> list[int]:
    """Read a list such as 1,2,4 as sorted, distinct counts. Raises InputError for a bad one."""
    counts = [re.fullmatch(r" *0*([0-9]{1,4}) *", part) for part in text.split(",")]
    numbers = {int(count[1]) if count else 0 for count in counts}
    if not all(1 <= number <= MAX_THREADS for number in numbers):
        raise InputError(
            f"--threads {text!r}: give whole numbers from 1 to {MAX_THREADS}, such as 1,2,4"
        )
    return sorted(numbers)
