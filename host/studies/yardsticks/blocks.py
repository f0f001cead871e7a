"""Seeded data, and its layout in a block engine's registers."""

from hashlib import shake_256

REGISTER_BYTES = 16


def random_bytes(label: str, seed: int, length: int) -> bytes:
    return shake_256(f"{label} {seed}".encode()).digest(length)


def block_registers(data: bytes) -> list[int]:
    starts = range(0, len(data), REGISTER_BYTES)
    return [int.from_bytes(data[at : at + REGISTER_BYTES]) for at in starts]
