"""A well-formed console line for every command and operation of the `default` design."""

from functools import cache, partial

from cryptography.hazmat.primitives.asymmetric.utils import encode_dss_signature

from litepair.host.algebra.curve import PairingCurve
from litepair.host.algebra.curves import BLS12_381, BN254, CURVES, P256
from litepair.host.design import load_design
from litepair.host.flow.samples import transcript_of
from litepair.host.operations.catalogue import COMMANDS, PROTOCOLS, find_protocol
from support.commands import fp2_hexes, hexes

_SECRET, _MESSAGE = "c0ffee0ddba11", "deadbeef"
_WITHOUT_CURVES = [
    *("help", "info", "reboot", "stack", "selftest", f"ping {_MESSAGE}", "ping -"),
    *(f"sha256 {_MESSAGE}", f"expand_xmd {_MESSAGE} 7a6b 40", f"x25519 {'ab' * 32} {'1c' * 32}"),
    *("sensor", "sensor xadc rail=board", "sensor ina226 shunt_mohm=2.5 gain=20 divider=1.5"),
    *("sensor ina219 address=41 rail=core", "sensor auto"),
    *("bench x25519 curve25519", "bench pair bn254 2", "bench ecdsa_verify p256 3"),
    *("power 10 ecmul k163 abc", "power 600000 bench ecmul p256", f"power 1 bls pubkey {_SECRET}"),
]


@cache
def _curves():
    return list(filter(load_design("default").engines_for, CURVES.values()))


@cache
def transcripts():
    """Return each protocol's stored samples with their curves, by the words that `bench` takes."""
    return {
        f"{name} {curve.name}": (curve, transcript_of(name, curve))
        for name in PROTOCOLS
        for curve in filter(partial(find_protocol, name), _curves())
    }


def _arguments(operation):
    return transcripts()[f"{operation} bls12_381"][1].line.split()[2:]


def _on_curves():
    for curve in filter(COMMANDS["ecmul"].applies_to, _curves()):
        p = hexes(*curve.generator)
        yield f"ecmul {curve.name} {_SECRET} {p}"
        if isinstance(curve, PairingCurve):
            q = fp2_hexes(*curve.twist_coordinates)
            yield from (f"g2mul {curve.name} {_SECRET} {q}", f"pair {curve.name} {p} {q}")
    yield from (f"schnorr pubkey {_SECRET}", f"ed25519 pubkey {'ab' * 32}")
    x, y = P256.generator
    yield from (f"ecmul p256 2a 03{x:064x}", f"ecdh p256 2a 04{x:064x}{y:064x}")
    yield f"pair bn254 02{1:064x} {fp2_hexes(*BN254.twist_coordinates)}"
    *start, r, s = transcripts()["ecdsa_verify p256"][1].line.split()
    yield " ".join([*start, encode_dss_signature(int(r, 16), int(s, 16)).hex()])
    yield from ("ecmul p256 2a", "g2mul bn254 2a", "pair bn254")
    yield f"ecmul bn254 2a {fp2_hexes(*BN254.twist_coordinates)}"


def _on_bls12_381():
    key, message, signature = _arguments("bls_verify")
    basic = b"BLS_SIG_BLS12381G2_XMD:SHA-256_SSWU_RO_NUL_".hex()
    yield from (f"{command} pubkey {_SECRET}" for command in ("bls", "ibe", "peks"))
    yield from (f"bls pop_prove {_SECRET}", f"bls pop_verify {key} {signature}")
    yield from (f"bls decompress {point}" for point in (key, signature, "c0" + "00" * 47))
    yield from (f"bls sign {_SECRET} - dst=7a6b", f"bls aggregate {signature} {signature}")
    yield f"bls aggregate_verify {key} - {key} {message} {signature} dst={basic}"
    yield f"drand pedersen-bls-chained {key} 1000 {signature} {signature}"
    yield f"drand pedersen-bls-unchained {key} 1000 {signature}"
    yield f"drand bls-unchained-on-g1 {signature} 1000 {key}"
    yield f"joux share {_SECRET}"
    yield from (f"{start} {_SECRET} {_MESSAGE}" for start in ("ibe extract", "peks trapdoor"))


def _precompiles():
    def packed(numbers, size):
        return b"".join(number.to_bytes(size) for number in numbers).hex()

    scalar, point = _SECRET.zfill(64), packed(BN254.generator, 32)
    yield from (f"eth bn254_add {point}{point}", f"eth bn254_mul {point}{scalar}")
    for group, field, numbers in (
        ("g1", "fp", BLS12_381.generator),
        ("g2", "fp2", BLS12_381.twist_coordinates),
    ):
        point = packed(numbers, 64)
        yield f"eth eip2537_{group}_add {point}{point}"
        yield f"eth eip2537_{group}_mul {point}{scalar}"
        yield f"eth eip2537_map_{field}_to_{group} {point[: len(point) // 2]}"


def valid_lines():
    samples = (transcript.line for _, transcript in transcripts().values())
    return [*_WITHOUT_CURVES, *_on_curves(), *_on_bls12_381(), *_precompiles(), *samples]
