"""Seeded data, and its layout in a block engine's registers."""

from hashlib import shake_256

REGISTER_BYTES = 16


def random_bytes(label: str, seed: int, length: int) -> bytes:
    """Return bytes that look random but depend only on `label` and `seed`, on any machine."""
    return shake_256(f"{label} {seed}".encode()).digest(length)


def block_registers(data: bytes) -> list[int]:
    """Return the data as registers of 16 bytes, each with its first byte highest."""
    starts = range(0, len(data), REGISTER_BYTES)
    return [int.from_bytes(data[at : at + REGISTER_BYTES]) for at in starts]
