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
        """Its name in `bench` and in sweeps, which by default is its command's."""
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
    def runs_on(self, spec: EngineSpec) -> bool:
        """Whether an engine has the datapath and units for this task."""

    @abstractmethod
    def assemble(self, spec: EngineSpec) -> Image:
        """Return the task's microcode for an engine that it runs on."""

    @abstractmethod
    def sample(self, spec: EngineSpec, seed: int = 0) -> Sample:
        """Return random-looking registers for the last entry, and the answer that it must give."""


def measured_entry(image: Image) -> str:
    """Return the name of a task's last entry, which takes the most data and is the one measured."""
    return list(image.entries)[-1]
