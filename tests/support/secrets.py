"""Console lines that hold a secret, as functions of its 64 hex digits."""

from litepair.host.algebra.curves import B163, P256
from support.arkworks import compressed
from support.commands import hexes

DIGEST = "5a" * 32
LINES = {
    "ecmul b163": lambda key: f"ecmul b163 {key[-40:]}",
    "ecdh b163": lambda key: f"ecdh b163 {key[-40:]} {hexes(*B163.generator)}",
    "ecdh p256": lambda key: f"ecdh p256 {key} {hexes(*P256.generator)}",
    "x25519": lambda key: f"x25519 {key} 09{'00' * 31}",
    "ecdsa sign": lambda key: f"ecdsa sign p256 {key} {DIGEST}",
    "bls sign": lambda key: f"bls sign {key} {DIGEST}",
    "joux key": lambda key: f"joux key {key} {compressed(1, 2).hex()} {compressed(2, 3).hex()}",
    "ibe encrypt": lambda key: f"ibe encrypt {compressed(1, 2).hex()} 00 {key} {key}",
}
