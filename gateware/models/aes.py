"""AES on bytes, after FIPS 197: the model that its units are held to."""

from functools import reduce
from itertools import accumulate, repeat
from operator import xor

BLOCK_BYTES = 16
KEY_BYTES = (16, 24, 32)
_POLYNOMIAL = 0x11B


def xtime(byte: int) -> int:
    """Return a byte times x, that is times 2, in AES's field GF(2^8)."""
    return (byte << 1) ^ (_POLYNOMIAL if byte & 0x80 else 0)


def multiply(a: int, b: int) -> int:
    """Return the product of two bytes in AES's field GF(2^8)."""
    return (a if b & 1 else 0) ^ multiply(xtime(a), b >> 1) if b else 0


def affine(byte: int) -> int:
    """The S-box's step after inversion."""
    return reduce(xor, ((byte * 0x101) >> (8 - turn) for turn in range(5)), 0x63) & 0xFF


_POWERS = list(accumulate(repeat(3, 254), multiply, initial=1))
SBOX = tuple(affine(_POWERS[-_POWERS.index(byte)] if byte else 0) for byte in range(256))
_INVERSE_SBOX = tuple(map(SBOX.index, range(256)))


def rounds_for(key_bytes: int) -> int:
    """Return 10, 12 or 14, for a key of 16, 24 or 32 bytes."""
    return key_bytes // 4 + 6


def expand_key(key: bytes) -> list[bytes]:
    """Return the 11, 13 or 15 round keys."""
    words = [key[at : at + 4] for at in range(0, len(key), 4)]
    length, constant = len(words), 1
    for index in range(length, 4 * (rounds_for(len(key)) + 1)):
        word = words[-1]
        if index % length == 0:
            word = _xor(_sub_bytes(word[1:] + word[:1]), bytes([constant, 0, 0, 0]))
            constant = xtime(constant)
        elif length == 8 and index % length == 4:
            word = _sub_bytes(word)
        words.append(_xor(words[-length], word))
    return [b"".join(words[at : at + 4]) for at in range(0, len(words), 4)]


def encrypt(key: bytes, block: bytes) -> bytes:
    """Return the ciphertext of one 16-byte block. The key's length chooses the variant of AES."""
    first, *middle, last = expand_key(key)
    state = _xor(block, first)
    for round_key in middle:
        state = _xor(_mix_columns(_shift_rows(_sub_bytes(state))), round_key)
    return _xor(_shift_rows(_sub_bytes(state)), last)


def decrypt(key: bytes, block: bytes) -> bytes:
    """Return the plaintext of one 16-byte block, given the key that encrypted it."""
    first, *middle, last = expand_key(key)
    state = _undo_substitution(_xor(block, last))
    for round_key in reversed(middle):
        # Mixing four times changes nothing.
        state = _undo_substitution(_mix_columns(_mix_columns(_mix_columns(_xor(state, round_key)))))
    return _xor(state, first)


def _undo_substitution(state: bytes) -> bytes:
    """Undo ShiftRows and SubBytes."""
    return bytes(_INVERSE_SBOX[state[13 * at % BLOCK_BYTES]] for at in range(BLOCK_BYTES))


def _xor(left: bytes, right: bytes) -> bytes:
    return bytes(map(xor, left, right))


def _sub_bytes(state: bytes) -> bytes:
    return bytes(SBOX[byte] for byte in state)


def _shift_rows(state: bytes) -> bytes:
    return bytes(state[5 * at % BLOCK_BYTES] for at in range(BLOCK_BYTES))


def _mix_columns(state: bytes) -> bytes:
    columns = [state[at : at + 4] for at in range(0, BLOCK_BYTES, 4)]
    return bytes(
        reduce(xor, column, column[row] ^ xtime(column[row] ^ column[(row + 1) % 4]))
        for column in columns
        for row in range(4)
    )
