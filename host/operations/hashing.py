"""The hashing that the firmware does on its CPU, for the samples' answers."""

import hmac
from collections.abc import Iterator
from hashlib import sha256
from math import ceil
from struct import pack, unpack_from

_KECCAK_BLOCK_BYTES = 136


def xor(a: bytes, b: bytes) -> bytes:
    """Return the bytewise exclusive or of two strings, which must have the same length."""
    return bytes(x ^ y for x, y in zip(a, b, strict=True))


def keccak256(data: bytes) -> bytes:
    """Return Ethereum's hash. It pads otherwise than SHA3-256, so `hashlib` does not have it."""
    padded = bytearray(data + b"\1" + bytes(-(len(data) + 1) % _KECCAK_BLOCK_BYTES))
    padded[-1] |= 0x80
    lanes = [0] * 25
    for at in range(0, len(padded), _KECCAK_BLOCK_BYTES):
        for index, lane in enumerate(unpack_from("<17Q", padded, at)):
            lanes[index] ^= lane
        lanes = _permuted(lanes)
    return pack("<4Q", *lanes[:4])


def _permuted(a: list[int]) -> list[int]:
    """Keccak-f[1600], as in section 3.2 of FIPS 202. Lane (x, y) is number x + 5y."""

    def rotated(lane: int, bits: int) -> int:
        return (lane << bits % 64 | lane >> -bits % 64) % (1 << 64)

    register = 1
    for _ in range(24):
        parity = [a[x] ^ a[x + 5] ^ a[x + 10] ^ a[x + 15] ^ a[x + 20] for x in range(5)]
        a = [x ^ parity[(at - 1) % 5] ^ rotated(parity[(at + 1) % 5], 1) for at, x in enumerate(a)]
        b, x, y = a.copy(), 1, 0
        for step in range(1, 25):
            lane, x, y = a[x + 5 * y], y, (2 * x + 3 * y) % 5
            b[x + 5 * y] = rotated(lane, step * (step + 1) // 2)
        rows = (b[first : first + 5] for first in range(0, 25, 5))
        a = [row[x] ^ ~row[(x + 1) % 5] & row[(x + 2) % 5] for row in rows for x in range(5)]
        for bit in range(7):
            a[0] ^= (register & 1) << (1 << bit) - 1
            register = (register << 1 ^ (register >> 7) * 0x71) % 256
    return a


def expand(message: bytes, tag: bytes, length: int, *, by_keccak: bool = False) -> bytes:
    """RFC 9380's expand_message_xmd with SHA-256 or Keccak, for a tag of at most 255 bytes."""

    def digest(data: bytes) -> bytes:
        return keccak256(data) if by_keccak else sha256(data).digest()

    ending, zeros = tag + bytes([len(tag)]), bytes(_KECCAK_BLOCK_BYTES if by_keccak else 64)
    seed = digest(zeros + message + length.to_bytes(2) + b"\0" + ending)
    blocks = [bytes(len(seed))]
    while len(seed) * (len(blocks) - 1) < length:
        blocks.append(digest(xor(seed, blocks[-1]) + bytes([len(blocks)]) + ending))
    return b"".join(blocks[1:])[:length]


def leftmost_bits(data: bytes, order: int) -> int:
    """Return the leading bits as a number, at most as many as `order` has: RFC 6979's bits2int."""
    return int.from_bytes(data) >> max(0, 8 * len(data) - order.bit_length())


def nonces(secret: int, digest: bytes, order: int) -> Iterator[int]:
    """RFC 6979's nonces, with the SHA-2 that has the digest's length."""
    name, size = f"sha{8 * len(digest)}", ceil(order.bit_length() / 8)
    material = secret.to_bytes(size) + (leftmost_bits(digest, order) % order).to_bytes(size)
    key = hmac.digest(bytes(len(digest)), b"\1" * len(digest) + b"\0" + material, name)
    value, stirring = hmac.digest(key, b"\1" * len(digest), name), b"\1" + material
    while True:
        key = hmac.digest(key, value + stirring, name)
        value, stream, stirring = hmac.digest(key, value, name), b"", b"\0"
        while len(stream) < size:
            value = hmac.digest(key, value, name)
            stream += value
        if 0 < (nonce := leftmost_bits(stream, order)) < order:
            yield nonce
