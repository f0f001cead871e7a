"""What software sees of a core: its registers, status codes and job descriptors."""

from enum import IntEnum
from typing import Self
from zlib import crc32

from litepair.gateware.engine.spec import EngineSpec

WINDOW_BYTES = 0x20


class _Documented(IntEnum):
    """The manual's tables are made from each member's meaning."""

    meaning: str

    def __new__(cls, value: int, meaning: str = "") -> Self:
        member = int.__new__(cls, value)
        member._value_, member.meaning = value, meaning
        return member


class Register(_Documented):
    """32-bit registers, by byte offset."""

    SIGNATURE = 0x00, "Read. Identifies the engine's parameters, and so the microcode that it runs"
    JOB = 0x04, "Write a descriptor's address to start its job. Ignored while one is running"
    STATUS = 0x08, "Read. The state of the last job"
    CYCLES = 0x0C, "Read. The cycles that the last job spent running microcode"
    IRQ_PENDING = 0x10, "Bit 0 is set when a job ends by itself. Write 1 to clear it"
    IRQ_ENABLE = 0x14, "Bit 0 lets IRQ_PENDING raise the interrupt"
    STOP = 0x18, "Write 1 to drop any job at once. Program and registers keep their contents"


class Status(_Documented):
    """The values of the STATUS register."""

    DONE = 0, "The job reached its END step"
    BUSY = 1, "A job is running"
    BUS_ERROR = 2, "The bus answered an access with an error"
    BAD_DESCRIPTOR = 3, "A step has an unknown kind, or a range beyond the engine's memories"
    BAD_INSTRUCTION = 4, "The microcode has an illegal opcode, or nests calls too deeply"
    STOPPED = 5, "No job has started since a reset or a STOP"


class Step(_Documented):
    """A descriptor is a list of three-word steps: kind, address, first | count << 16."""

    END = 0, "End the job"
    LOAD_PROGRAM = 1, "Load `count` instructions, packed in 16-bit halves, to word `first` onwards"
    LOAD_REGISTERS = 2, "Load `count` registers from `first` on. Each is whole words, lowest first"
    RUN = 3, "Run the routine at word `first`"
    STORE_REGISTERS = 4, "Store `count` registers from `first` on, in the same form"


def signature(spec: EngineSpec) -> int:
    """Return the value of the SIGNATURE register: a CRC-32 of all the engine's parameters."""
    return crc32(repr(spec).encode())
