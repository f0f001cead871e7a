"""What software sees of a core: its registers, status codes and job descriptors."""

from enum import IntEnum
from zlib import crc32

from litepair.gateware.engine.spec import EngineSpec

WINDOW_BYTES = 0x20


class Register(IntEnum):
    """32-bit registers, by byte offset."""

    SIGNATURE = 0x00  # Identifies the engine's parameters, and so the microcode that it runs.
    JOB = 0x04  # Writing a descriptor's address starts the job, unless one is running.
    STATUS = 0x08
    CYCLES = 0x0C  # Cycles that the last job spent running microcode.
    IRQ_PENDING = 0x10  # Set when a job ends. Write 1 to clear.
    IRQ_ENABLE = 0x14


class Status(IntEnum):
    DONE = 0
    BUSY = 1
    BUS_ERROR = 2
    BAD_DESCRIPTOR = 3
    BAD_INSTRUCTION = 4


class Step(IntEnum):
    """A descriptor is a list of three-word steps: kind, address, first | count << 16."""

    END = 0
    LOAD_PROGRAM = 1  # `count` instructions, packed in 16-bit halves, to word `first` onwards.
    LOAD_REGISTERS = 2  # `count` operands, each of whole words, lowest word first.
    RUN = 3  # The routine at word `first`.
    STORE_REGISTERS = 4


def signature(spec: EngineSpec) -> int:
    return crc32(repr(spec).encode())
