"""One use of each protocol: its console line, its answer and its jobs, for `bench` and sweeps.

Each function makes its operands, calls `begin`, and then takes the jobs that the firmware would.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from hashlib import sha256

from litepair.host.algebra.curve import Curve, TateCurve
from litepair.host.algebra.curves import BLS12_381, BN254
from litepair.host.protocols.commands import COMMANDS
from litepair.host.protocols.hashing import expand, leftmost_bits, nonces, xor
from litepair.host.protocols.recorder import G1, G2, Job, Point, Recorder, group_of

ITEMS = 4  # Of a list: signers, pairs or terms.
_ETH_ELEMENT_BYTES = 64
_IBE_TAG = b"LITEPAIR-IBE-V1-BLS12381G2_XMD:SHA-256_SSWU_RO_"
_PEKS_TAG = b"LITEPAIR-PEKS-V1-BLS12381G2_XMD:SHA-256_SSWU_RO_"

# The words that follow the command's name, and the bytes of the reply.
_Said = tuple[list[str | int | bytes], bytes]


@dataclass(frozen=True)
class Transcript:
    line: str
    answer: str  # The reply's hex values, joined.
    jobs: list[Job]


@dataclass(frozen=True)
class Protocol:
    command: str
    play: Callable[[Recorder], _Said]
    curves: tuple[Curve, ...] = ()  # If not all of the command's.

    def applies_to(self, curve: Curve) -> bool:
        is_allowed = curve in (self.curves or [curve]) and not isinstance(curve, TateCurve)
        return is_allowed and COMMANDS[self.command].applies_to(curve)

    def transcript(self, curve: Curve, seed: int = 0) -> Transcript:
        recorder = Recorder(curve, seed)
        words, answer = self.play(recorder)
        return Transcript(" ".join([self.command, *map(_text, words)]), answer.hex(), recorder.jobs)


def _text(word: str | int | bytes) -> str:
    return f"{word:x}" if isinstance(word, int) else word if isinstance(word, str) else word.hex()


def _tag(group: int, scheme: str = "POP") -> bytes:
    return f"BLS_SIG_BLS12381G{group}_XMD:SHA-256_SSWU_RO_{scheme}_".encode()


def _ecdh(r: Recorder) -> _Said:
    secret, peer = r.random_scalar(), r.public(r.random_scalar())
    r.begin()
    r.in_group(peer)
    r.guard()
    shared = r.confirmed_times(r.curve.cofactor * secret, peer)
    return [r.curve.name, secret, *peer], r.to_bytes(shared[:1])


def _ecdsa_signature(r: Recorder) -> tuple[int, bytes, list[int]]:
    order, secret = r.curve.order, r.random_scalar()
    digest = r.random_bytes(32 if order.bit_length() <= 256 else 48)
    nonce = next(nonces(secret, digest, order))
    x, _ = r.confirmed_times(nonce, r.generator(G1))
    inputs = [leftmost_bits(digest, order) % order, x % order, nonce, secret]
    signature = r.run("scalar", "sign", inputs)
    r.confirm("scalar", [signature[1], *inputs])
    return secret, digest, signature


def _ecdsa_sign(r: Recorder) -> _Said:
    secret, digest, signature = _ecdsa_signature(r)
    return ["sign", r.curve.name, secret, digest], r.to_bytes(signature)


def _ecdsa_verify(r: Recorder) -> _Said:
    secret, digest, signature = _ecdsa_signature(r)
    key, order = r.public(secret), r.curve.order
    r.begin()
    r.run("ecdsa", "check", key)
    weights = r.run("scalar", "weights", [leftmost_bits(digest, order) % order, *signature])
    x, *allowed = r.run("ecdsa", "verify", [*weights, signature[0], *key])
    assert x in allowed
    return ["verify", r.curve.name, *key, digest, *signature], b""


def _hash_to(group: int, r: Recorder) -> _Said:
    message = r.random_bytes()
    return [f"hash_to_g{group}", message], r.to_bytes(r.hash_to(group, message, _tag(group)))


def _bls_sign(r: Recorder) -> _Said:
    secret, message = r.random_scalar(), r.random_bytes()
    hashed = r.hash_to(G2, message, _tag(G2))
    r.guard()
    return ["sign", secret, message], r.compress(r.confirmed_times(secret, hashed))


def _conclude(r: Recorder, signed: list[tuple[Point, bytes]], signature: Point, tag: bytes) -> None:
    group = group_of(signature)
    pairs = [(key, r.hash_to(group, message, tag)) for key, message in signed]
    r.cancel([*pairs, (r.generator(G1 + G2 - group), r.decompress(r.negated(signature)))])


def _bls_verify(name: str, signers: int, r: Recorder) -> _Said:
    secrets = [(r.random_scalar(), r.random_bytes()) for _ in range(signers)]
    terms = [(secret, r.hash_to(G2, message, _tag(G2))) for secret, message in secrets]
    signature = r.add_multiples(r.infinity(G2), terms)
    signed = [(r.public(secret), message) for secret, message in secrets]
    r.begin()
    _conclude(r, [(r.decompress(key), message) for key, message in signed], signature, _tag(G2))
    listed = [word for key, message in signed for word in (r.compress(key), message)]
    return [name, *listed, r.compress(signature)], b""


def _bls_fast_aggregate_verify(r: Recorder) -> _Said:
    secrets, message = [r.random_scalar() for _ in range(ITEMS)], r.random_bytes()
    keys, total = list(map(r.public, secrets)), r.infinity(G1)
    signature = r.times(sum(secrets), r.hash_to(G2, message, _tag(G2)))
    r.begin()
    for key in keys:
        total = r.run("g1bls", "add", total + r.decompress(key))
    _conclude(r, [(r.run("g1bls", "affine", total), message)], signature, _tag(G2))
    return ["fast_aggregate_verify", *map(r.compress, keys), message, r.compress(signature)], b""


def _drand(r: Recorder) -> _Said:
    secret, number, tag = r.random_scalar(), r.random_scalar() % 10**7, _tag(G1, "NUL")
    message = sha256(number.to_bytes(8)).digest()
    key, signature = r.public(secret, G2), r.times(secret, r.hash_to(G1, message, tag))
    r.begin()
    _conclude(r, [(r.decompress(key), message)], signature, tag)
    compressed = r.compress(signature)
    scheme = "bls-unchained-g1-rfc9380"
    return [scheme, r.compress(key), str(number), compressed], sha256(compressed).digest()


def _eth_pairing(r: Recorder) -> _Said:
    factors = [(r.random_scalar(), r.random_scalar()) for _ in range(ITEMS - 1)]
    factors.append((-sum(a * b for a, b in factors), 1))
    pairs = [(r.public(a), r.public(b, G2)) for a, b in factors]
    r.begin()
    r.check_for_pairing(*(point for pair in pairs for point in pair))
    r.cancel(pairs)
    if r.curve == BN254:
        words = [word for p, (x0, x1, y0, y1) in pairs for word in (*p, x1, x0, y1, y0)]
        return ["bn254_pairing", r.to_bytes(words)], (1).to_bytes(32)
    words = [word for p, q in pairs for word in p + q]
    return ["eip2537_pairing", r.to_bytes(words, _ETH_ELEMENT_BYTES)], (1).to_bytes(32)


def _eth_msm(group: int, r: Recorder) -> _Said:
    terms = [(r.random_scalar(), r.public(r.random_scalar(), group)) for _ in range(ITEMS)]
    r.begin()
    total = r.add_multiples(r.infinity(group), terms)
    data = b"".join(r.to_bytes(point, _ETH_ELEMENT_BYTES) + k.to_bytes(32) for k, point in terms)
    return [f"eip2537_g{group}_msm", data], r.to_bytes(total, _ETH_ELEMENT_BYTES)


def _groth16(r: Recorder) -> _Said:
    """One public input. Whoever knows the key's logarithms can make a proof without a circuit."""
    alpha, beta, gamma, delta, ic0, ic1, x, a, b = (r.random_scalar() for _ in range(9))
    c = (a * b - alpha * beta - (ic0 + x * ic1) * gamma) * pow(delta, -1, r.curve.order)
    key = [r.public(alpha), *(r.public(k, G2) for k in (beta, gamma, delta))]
    ic, proof = [r.public(ic0), r.public(ic1)], [r.public(a), r.public(b, G2), r.public(c)]
    r.begin()
    r.run("g1sum", "check", ic[0])
    weighed = r.add_multiples(r.run("g1sum", "add", r.infinity(G1) + ic[0]), [(x, ic[1])])
    minus_a = r.run("g1sum", "negate", proof[0])
    r.check_for_pairing(*key, *proof)
    r.cancel([(minus_a, proof[1]), (key[0], key[1]), (weighed, key[2]), (proof[2], key[3])])
    key_bytes, proof_bytes = (b"".join(map(r.to_bytes, each)) for each in (key + ic, proof))
    return [r.curve.name, key_bytes, proof_bytes, x.to_bytes(32)], b""


def _hash_pairing(r: Recorder, p: Point, q: Point) -> bytes:
    value = r.run("pairing", "pair", p + q)
    r.guard()
    return sha256(r.to_bytes(value)).digest()


def _expanded(r: Recorder, point: Point) -> Point:
    return r.in_group(r.decompress(point))


def _joux(r: Recorder) -> _Said:
    secret, p, q = r.random_scalar(), r.public(r.random_scalar()), r.public(r.random_scalar(), G2)
    r.begin()
    key = _hash_pairing(r, r.confirmed_times(secret, _expanded(r, p)), _expanded(r, q))
    return ["key", secret, r.compress(p), r.compress(q)], key


def _committed(seed: bytes, context: bytes) -> int:
    uniform = expand(seed + context, b"LITEPAIR-EXAMPLES-V1-SECRET", 32)
    return int.from_bytes(uniform) % (1 << 254)


def _encryption(command: str, is_receiver: bool, r: Recorder) -> _Said:
    """PEKS is IBE with the shared value in the open, in the place of a message."""
    master, name, message, seed = r.random_scalar(), *(r.random_bytes() for _ in range(3))
    is_ibe = command == "ibe"
    key, secret = r.public(master), _committed(seed, message if is_ibe else name)
    r.begin()
    commitment = r.confirmed_times(secret, r.generator(G1))
    multiple = r.confirmed_times(secret, _expanded(r, key))
    hashed = r.hash_to(G2, name, _IBE_TAG if is_ibe else _PEKS_TAG)
    r.guard()
    shared = _hash_pairing(r, multiple, r.in_group(hashed))
    hidden = xor(shared, seed) + xor(message, expand(seed, b"LITEPAIR-IBE-V1-STREAM", len(message)))
    ciphertext = r.compress(commitment) + (hidden if is_ibe else shared)
    if not is_receiver:
        return ["encrypt", r.compress(key), name, *[message] * is_ibe, seed], ciphertext

    name_key = r.times(master, hashed)
    r.begin()
    assert _hash_pairing(r, _expanded(r, commitment), _expanded(r, name_key)) == shared
    if not is_ibe:
        return ["test", r.compress(name_key), ciphertext], b""
    r.confirmed_times(secret, r.generator(G1))
    return ["decrypt", r.compress(name_key), ciphertext], message


# Cheap ones come first, since `selftest` takes the first that runs each program.
PROTOCOLS = {
    "ecdh": Protocol("ecdh", _ecdh),
    "ecdsa_sign": Protocol("ecdsa", _ecdsa_sign),
    "ecdsa_verify": Protocol("ecdsa", _ecdsa_verify),
    "hash_to_g1": Protocol("bls", partial(_hash_to, G1)),
    "hash_to_g2": Protocol("bls", partial(_hash_to, G2)),
    "bls_sign": Protocol("bls", _bls_sign),
    "bls_verify": Protocol("bls", partial(_bls_verify, "verify", 1)),
    "bls_fast_aggregate_verify": Protocol("bls", _bls_fast_aggregate_verify),
    "bls_aggregate_verify": Protocol("bls", partial(_bls_verify, "aggregate_verify", ITEMS)),
    "drand": Protocol("drand", _drand),
    "eth_g1_msm": Protocol("eth", partial(_eth_msm, G1), (BLS12_381,)),
    "eth_g2_msm": Protocol("eth", partial(_eth_msm, G2), (BLS12_381,)),
    "eth_pairing": Protocol("eth", _eth_pairing),
    "groth16": Protocol("groth16", _groth16),
    "joux": Protocol("joux", _joux),
    "ibe_encrypt": Protocol("ibe", partial(_encryption, "ibe", False)),
    "ibe_decrypt": Protocol("ibe", partial(_encryption, "ibe", True)),
    "peks_encrypt": Protocol("peks", partial(_encryption, "peks", False)),
    "peks_test": Protocol("peks", partial(_encryption, "peks", True)),
}
