"""The hashing that the firmware does on its CPU, here with the standard library."""

import hmac
from collections.abc import Iterator
from hashlib import sha256
from math import ceil


def xor(a: bytes, b: bytes) -> bytes:
    """Return the bytewise exclusive or of two strings, which must have the same length."""
    return bytes(x ^ y for x, y in zip(a, b, strict=True))


def expand(message: bytes, tag: bytes, length: int) -> bytes:
    """RFC 9380's expand_message_xmd with SHA-256, for a tag of at most 255 bytes."""
    ending = tag + bytes([len(tag)])
    seed = sha256(bytes(64) + message + length.to_bytes(2) + b"\0" + ending).digest()
    blocks = [bytes(len(seed))]
    while len(seed) * (len(blocks) - 1) < length:
        blocks.append(sha256(xor(seed, blocks[-1]) + bytes([len(blocks)]) + ending).digest())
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
