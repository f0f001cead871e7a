"""The operations of AES and SHA-512. Their units keep state, and take them in order."""

from collections.abc import Sequence
from functools import partial

from litepair.gateware.engine.operations import Operands, Operation, UnitState
from litepair.gateware.models import aes, sha512
from litepair.gateware.models.sha512 import BLOCK_WORDS, ROUNDS, STATE_WORDS, WORD_BITS

# In the registers a and b together.
FED_WORDS = 4


def _set_key(length: int, state: UnitState, x: Operands) -> int:
    state.digits = aes.rounds_for(length)
    state.held.update(key=(x.a << 128 | x.b) >> 256 - 8 * length, length=length)
    state.held.update(decrypts=x.shift & 1)
    return 0


def _cipher(state: UnitState, x: Operands) -> int:
    key = state.held["key"].to_bytes(state.held["length"])
    direction = aes.decrypt if state.held["decrypts"] else aes.encrypt
    return int.from_bytes(direction(key, (x.a ^ x.b).to_bytes(aes.BLOCK_BYTES)))


AES_KEYS = {
    length: Operation(
        f"aes{8 * length}_key",
        "abs",
        f"expand the key that is the first {length} bytes of a, b; with an odd s, to decrypt",
        partial(_set_key, length),
        writes=False,
    )
    for length in aes.KEY_BYTES
}
AES_BLOCK = Operation("aes_block", "ab", "a xor b, through the last key's cipher", _cipher)
BLOCK_XOR = Operation("block_xor", "ab", "a xor b", lambda _, x: x.a ^ x.b)


def _words(value: int, count: int) -> list[int]:
    """Return the lowest words, the highest of them first."""
    return [(value >> WORD_BITS * at) % (1 << WORD_BITS) for at in reversed(range(count))]


def _joined(words: Sequence[int]) -> int:
    return sum(word % (1 << WORD_BITS) << WORD_BITS * at for at, word in enumerate(words[::-1]))


def _load_hash(state: UnitState, x: Operands) -> int:
    words = _words(state.held["hash"] << 256 | x.a << 128 | x.b, STATE_WORDS)
    state.held.update(hash=_joined(words), working=_joined(words))
    return 0


def _round(state: UnitState, index: int, word: int) -> None:
    working = sha512.after_round(_words(state.held["working"], STATE_WORDS), index, word)
    window = [*_words(state.held["window"], BLOCK_WORDS - 1), word]
    state.held.update(working=_joined(working), window=_joined(window))


def _feed(state: UnitState, x: Operands) -> int:
    for index, word in enumerate(_words(x.a << 128 | x.b, FED_WORDS), start=FED_WORDS * x.shift):
        _round(state, index, word)
    return 0


def _finish_block(state: UnitState, _: Operands) -> int:
    for index in range(BLOCK_WORDS, ROUNDS):
        _round(state, index, sha512.next_word(_words(state.held["window"], BLOCK_WORDS)))
    addends = (_words(state.held[name], STATE_WORDS) for name in ("hash", "working"))
    total = _joined([old + new for old, new in zip(*addends, strict=True)])
    state.held.update(hash=total, working=total)
    return 0


SHA_FEED = Operation(
    "sha_feed",
    "abs",
    "rounds 4s to 4s + 3 of SHA-512, on the message words in a, b",
    _feed,
    writes=False,
    flushes=BLOCK_WORDS // FED_WORDS,
)
SHA_FINISH = Operation(
    "sha_finish", "", "rounds 16 to 79, and the sum that ends a block", _finish_block, writes=False
)
SHA_LOAD = Operation(
    "sha_load",
    "ab",
    "shift a, b into the end of the hash value",
    _load_hash,
    writes=False,
    flushes=STATE_WORDS // FED_WORDS,
)
SHA_READ = Operation(
    "sha_read",
    "s",
    "quarter s of the hash value",
    lambda s, x: s.held["hash"] >> 128 * (3 - x.shift),
)
