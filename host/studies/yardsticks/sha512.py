"""SHA-512's program. The inputs are the hash value so far, and whole blocks of the message."""

import hashlib
from dataclasses import dataclass

from litepair.gateware.engine.block_operations import SHA_FEED, SHA_FINISH, SHA_LOAD, SHA_READ
from litepair.gateware.engine.isa import InstructionTable
from litepair.gateware.engine.spec import EngineSpec
from litepair.gateware.models.sha512 import INITIAL_STATE
from litepair.host.algorithms.workloads import Sample
from litepair.host.compiler.image import Image
from litepair.host.operations.task import Task
from litepair.host.studies.yardsticks.assembler import InOrderAssembler
from litepair.host.studies.yardsticks.blocks import REGISTER_BYTES, block_registers, random_bytes

BATCHES = (1, 4, 16)
_HASH_REGISTERS, _BLOCK_REGISTERS = 4, 8


@dataclass(frozen=True)
class Sha512(Task):
    """SHA-512's compression, with an entry for each size in `BATCHES`. The caller pads."""

    command = "sha512"
    engine_field = "block"
    bits = 512

    @property
    def name(self) -> str:
        return self.command

    @property
    def payload_bits(self) -> int:
        return 8 * REGISTER_BYTES * _BLOCK_REGISTERS * BATCHES[-1]

    def runs_on(self, spec: EngineSpec) -> bool:
        return bool(InstructionTable(spec).offering(SHA_FEED))

    def assemble(self, spec: EngineSpec) -> Image:
        assembler = InOrderAssembler(self.name, spec, digits=0)
        for blocks in BATCHES:
            end = _HASH_REGISTERS + blocks * _BLOCK_REGISTERS
            with assembler.entry(f"blocks{blocks}", inputs=end, outputs=_HASH_REGISTERS):
                for at in range(0, _HASH_REGISTERS, 2):
                    assembler.tell(SHA_LOAD, at, at + 1)
                for block in range(_HASH_REGISTERS, end, _BLOCK_REGISTERS):
                    for part, at in enumerate(range(block, block + _BLOCK_REGISTERS, 2)):
                        assembler.tell(SHA_FEED, at, at + 1, part)
                    assembler.tell(SHA_FINISH)
                for quarter in range(_HASH_REGISTERS):
                    assembler.issue(SHA_READ, quarter, quarter)
        return assembler.image()

    def sample(self, spec: EngineSpec, seed: int = 0) -> Sample:
        """The message is the longest whose padding fits, so that hashlib can give the answer."""
        message = random_bytes(self.name, seed, self.payload_bits // 8 - 1 - REGISTER_BYTES)
        padded = message + b"\x80" + (8 * len(message)).to_bytes(REGISTER_BYTES)
        start = b"".join(word.to_bytes(8) for word in INITIAL_STATE)
        digest = hashlib.sha512(message).digest()
        return Sample(block_registers(start + padded), block_registers(digest))
