"""Console lines that hold a secret, as functions of its 64 hex digits."""

from litepair.host.algebra.curves import B163, P256
from litepair.host.operations.catalogue import COMMANDS, OPERATIONS
from support.arkworks import compressed
from support.commands import hexes
from support.lines import valid_lines

DIGEST = "5a" * 32
LINES = {
    "ecmul b163": lambda key: f"ecmul b163 {key[-40:]}",
    "ecdh b163": lambda key: f"ecdh b163 {key[-40:]} {hexes(*B163.generator)}",
    "ecdh p256": lambda key: f"ecdh p256 {key} {hexes(*P256.generator)}",
    "x25519": lambda key: f"x25519 {key} 09{'00' * 31}",
    "ecdsa sign": lambda key: f"ecdsa sign p256 {key} {DIGEST}",
    "schnorr sign": lambda key: f"schnorr sign {key} {DIGEST} {DIGEST}",
    "ed25519 sign": lambda key: f"ed25519 sign {key} {DIGEST}",
    "bls sign": lambda key: f"bls sign {key} {DIGEST}",
    "joux key": lambda key: f"joux key {key} {compressed(1, 2).hex()} {compressed(2, 3).hex()}",
    "ibe encrypt": lambda key: f"ibe encrypt {compressed(1, 2).hex()} 00 {key} {key}",
}

# Those on the design `default`. A new protocol joins them by declaring a secret argument.
SECRET_OPERATIONS = [x for x in OPERATIONS if x.takes_secret and COMMANDS[x.command].programs]


def line_with_secret(operation, key):
    """Return a well-formed line, with the key or a point made from it for each secret."""
    start = [*filter(None, (operation.command, operation.word))]
    words = next(x for x in map(str.split, valid_lines()) if x[: len(start)] == start)
    for at, argument in enumerate(operation.arguments, start=len(start)):
        if argument.is_secret:
            group = {48: 1, 96: 2}.get(argument.size)
            words[at] = compressed(group, int(key, 16)).hex() if group else key
    return " ".join(words)
