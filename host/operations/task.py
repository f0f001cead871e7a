"""Work that is on no curve, and whose microcode is assembled and not compiled."""

from abc import ABC, abstractmethod
from typing import ClassVar

from litepair.gateware.engine.spec import EngineSpec
from litepair.host.algorithms.workloads import Sample
from litepair.host.compiler.image import Image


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
