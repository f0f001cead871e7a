"""What the firmware and the sweeps need of a primitive."""

from abc import ABC, abstractmethod
from hashlib import shake_256
from typing import ClassVar

from litepair.gateware.engine.spec import EngineSpec
from litepair.host.algorithms.workloads import Sample
from litepair.host.compiler.image import Image

REGISTER_BYTES = 16


class Task(ABC):
    """One operation at one size, which is one microcode image. Subclasses are frozen dataclasses.

    Its entries take ever more data. The last is the one that is measured.
    """

    command: ClassVar[str]
    engine_field: ClassVar[str]
    bits: int  # Of the key, the digest or the modulus.

    @property
    def operation(self) -> str:
        return self.command

    @property
    @abstractmethod
    def name(self) -> str:
        """What stands in a curve's place."""

    @property
    @abstractmethod
    def payload_bits(self) -> int:
        """What the last entry works through."""

    @abstractmethod
    def runs_on(self, spec: EngineSpec) -> bool: ...

    @abstractmethod
    def assemble(self, spec: EngineSpec) -> Image: ...

    @abstractmethod
    def sample(self, spec: EngineSpec, seed: int = 0) -> Sample:
        """Return random-looking registers for the last entry, and the answer that it must give."""


def measured_entry(image: Image) -> str:
    return list(image.entries)[-1]


def random_bytes(label: str, seed: int, length: int) -> bytes:
    return shake_256(f"{label} {seed}".encode()).digest(length)


def block_registers(data: bytes) -> list[int]:
    starts = range(0, len(data), REGISTER_BYTES)
    return [int.from_bytes(data[at : at + REGISTER_BYTES]) for at in starts]
