"""Writes traces as they come, as the NumPy files that SCALib and ChipWhisperer's analyser take."""

from collections.abc import Sequence
from math import ceil
from pathlib import Path
from typing import Any

import numpy as np
from numpy.lib.format import header_data_from_array_1_0, write_array_header_1_0
from numpy.typing import NDArray

from litepair.host.leakage.batches import Batch

NAMES = ("traces.npy", "groups.npy", "keylist.npy", "textin.npy")
_HEADROOM = 2  # Above the first batch's peak.
_LARGEST = np.iinfo(np.int16).max


class NumpyFiles:
    """Each file has a row for each of `count` traces. Power is in whole steps of `step_mw`."""

    def __init__(self, folder: Path, count: int, word_bits: int) -> None:
        self._folder, self._count, self._word_bytes = folder, count, ceil(word_bits / 8)
        self.step_mw = 0.0

    def add(self, batch: Batch, power: NDArray[np.float32]) -> None:
        self.step_mw = self.step_mw or _HEADROOM * float(np.abs(power).max()) / _LARGEST
        steps = np.rint(power.T / self.step_mw).clip(-_LARGEST, _LARGEST)
        firsts = [jobs[0] for jobs in batch.jobs]
        arrays: tuple[NDArray[Any], ...] = (
            steps.astype(np.int16, order="C"),
            np.arange(len(firsts), dtype=np.uint16) % 2,
            self._bytes([[job.secret or 0] for job in firsts]),
            self._bytes([job.inputs for job in firsts]),
        )
        for name, rows in zip(NAMES, arrays, strict=True):
            self._append(self._folder / name, rows)

    def _bytes(self, rows: Sequence[Sequence[int]]) -> NDArray[np.uint8]:
        data = b"".join(word.to_bytes(self._word_bytes) for row in rows for word in row)
        return np.frombuffer(data, np.uint8).reshape(len(rows), -1)

    def _append(self, path: Path, rows: NDArray[Any]) -> None:
        with path.open("ab") as file:
            if not file.tell():
                shape = self._count, *rows.shape[1:]
                write_array_header_1_0(file, header_data_from_array_1_0(rows) | {"shape": shape})
            file.write(rows.tobytes())
