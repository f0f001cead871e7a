"""AES's programs. Each job expands the key itself, so that none relies on the one before.

The inputs are the key in two registers, the initialisation vector and the blocks.
"""

from dataclasses import dataclass

from litepair.gateware.engine.block_operations import AES_BLOCK, AES_KEYS, BLOCK_XOR
from litepair.gateware.engine.isa import InstructionTable
from litepair.gateware.engine.spec import EngineSpec
from litepair.gateware.models import aes
from litepair.host.algorithms.workloads import Sample
from litepair.host.compiler.image import Image
from litepair.host.operations.task import Task
from litepair.host.studies.yardsticks.assembler import InOrderAssembler
from litepair.host.studies.yardsticks.blocks import REGISTER_BYTES, block_registers, random_bytes

BATCHES = (1, 2, 8, 32, 128)
_VECTOR, _BLOCKS = 2, 3
# The firmware begins a call with so many jobs of one block, on successive inputs of the sample.
# Among them, each bit of the key, the vector and the middle round key is both 0 and 1. Those are
# what the two directions keep in one place, so that a bit stuck there would pass a round trip.
TRIAL_KEYS = 15
# Decrypted blocks wait here for their XOR, which comes late enough never to stall a pipeline.
_WAITING = range(_BLOCKS + BATCHES[-1], _BLOCKS + BATCHES[-1] + 16)


@dataclass(frozen=True)
class Aes(Task):
    """AES in one direction with a key of `bits` bits: in CBC mode if it `chains`, else in ECB."""

    bits: int
    chains: bool
    decrypts: bool

    command = "aes"
    engine_field = "block"

    @property
    def operation(self) -> str:
        mode = "aes_cbc" if self.chains else "aes"
        return f"{mode}_decrypt" if self.decrypts else mode

    @property
    def name(self) -> str:
        return f"aes{self.bits}"

    @property
    def payload_bits(self) -> int:
        return 8 * aes.BLOCK_BYTES * BATCHES[-1]

    def runs_on(self, spec: EngineSpec) -> bool:
        return bool(InstructionTable(spec).offering(AES_BLOCK))

    def assemble(self, spec: EngineSpec) -> Image:
        assembler = InOrderAssembler(
            f"{self.name}_{self.operation}", spec, aes.rounds_for(self.bits // 8)
        )
        zero = spec.registers - 1
        for blocks in BATCHES:
            with assembler.entry(f"blocks{blocks}", inputs=_BLOCKS + blocks, outputs=blocks):
                assembler.tell(AES_KEYS[self.bits // 8], 0, 1, int(self.decrypts))
                if self.chains and self.decrypts:
                    _unchain(assembler, blocks, zero)
                    continue
                for index in range(blocks):
                    before = index - 1 if index else _VECTOR
                    assembler.issue(
                        AES_BLOCK, index, _BLOCKS + index, before if self.chains else zero
                    )
        return assembler.image(constants=[0])

    def sample(self, spec: EngineSpec, seed: int = 0) -> Sample:
        return self._answer(_sample_data(seed))

    def trials(self) -> list[Sample]:
        """Return the `TRIAL_KEYS` known answers, of one block each, that reveal a stuck key bit."""
        data, size = _sample_data(0), (_BLOCKS + 1) * REGISTER_BYTES
        return [self._answer(data[at : at + size]) for at in range(0, TRIAL_KEYS * size, size)]

    def _answer(self, data: bytes) -> Sample:
        key, inputs, outputs = data[: self.bits // 8], block_registers(data), []

        def cipher(block: int) -> int:
            direction = aes.decrypt if self.decrypts else aes.encrypt
            return int.from_bytes(direction(key, block.to_bytes(aes.BLOCK_BYTES)))

        before = inputs[_VECTOR]
        for block in inputs[_BLOCKS:]:
            mask = before if self.chains else 0
            outputs.append(cipher(block) ^ mask if self.decrypts else cipher(block ^ mask))
            before = block if self.decrypts else outputs[-1]
        return Sample(inputs, outputs)


def _sample_data(seed: int) -> bytes:
    return random_bytes("aes", seed, (_BLOCKS + BATCHES[-1]) * REGISTER_BYTES)


def _unchain(assembler: InOrderAssembler, blocks: int, zero: int) -> None:
    lag = len(_WAITING) - 1
    for index in range(blocks + lag):
        if index < blocks:
            assembler.issue(AES_BLOCK, _WAITING[index % len(_WAITING)], _BLOCKS + index, zero)
        if (due := index - lag) >= 0:
            assembler.issue(BLOCK_XOR, due, _WAITING[due % len(_WAITING)], _VECTOR + due)


AES_TASKS = [
    Aes(8 * length, chains, decrypts)
    for chains in (False, True)
    for decrypts in (False, True)
    for length in aes.KEY_BYTES
]
