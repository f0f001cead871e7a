"""Turns OpenSSL's public key and signature files into a line that checks a message."""

import hashlib
import re
from pathlib import Path

from cryptography import x509
from cryptography.exceptions import UnsupportedAlgorithm
from cryptography.hazmat.primitives.asymmetric.ec import EllipticCurvePublicKey
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PublicKey
from cryptography.hazmat.primitives.asymmetric.types import PublicKeyTypes
from cryptography.hazmat.primitives.asymmetric.utils import decode_dss_signature
from cryptography.hazmat.primitives.serialization import load_der_public_key, load_pem_public_key

from litepair.host.algebra.curves import spelling_key
from litepair.host.errors import InputError
from litepair.host.inputs import read_bytes
from litepair.host.link.lines import MAX_CHARACTERS

HASHES = ("sha256", "sha384", "sha512", "sha224", "sha3_256", "sha3_384", "sha3_512")
_ED25519_SIGNATURE_BYTES = 64
MAX_ED25519_MESSAGE_BYTES = MAX_CHARACTERS // 2 - 1000


def read_key(path: Path) -> PublicKeyTypes:
    """Read a public key in DER, or the first public key or certificate of a PEM file."""
    data = read_bytes(path)
    block = re.search(rb"-----BEGIN (PUBLIC KEY|CERTIFICATE)-----.*?-----END \1-----", data, re.S)
    if not block and b"PRIVATE KEY-----" in data:
        raise InputError(f"{path}: is a private key; `openssl pkey -pubout` writes its public one")
    try:
        if block and block[1] == b"CERTIFICATE":
            return x509.load_pem_x509_certificate(block[0]).public_key()
        return load_pem_public_key(block[0]) if block else load_der_public_key(data)
    except UnsupportedAlgorithm as error:
        raise InputError(
            f"{path}: the key's curve or algorithm is not one that LitePair can read ({error});"
            " `openssl pkey -pubin -noout -text -in FILE` names it"
        ) from None
    except (ValueError, x509.InvalidVersion):
        raise InputError(f"{path}: is not a valid public key in DER, or in PEM as UTF-8") from None


def verification_line(key: Path, signature: Path, message: Path, hash_name: str | None) -> str:
    """Return the console line. For ECDSA the message is hashed here, so it may have any size."""
    public, signed = read_key(key), read_bytes(signature)
    if isinstance(public, Ed25519PublicKey):
        if hash_name:
            raise InputError("--hash: Ed25519 hashes the message by itself")
        if len(signed) != _ED25519_SIGNATURE_BYTES:
            raise InputError(f"{signature}: has {len(signed)} bytes; an Ed25519 signature has 64")
        text = read_bytes(message, MAX_ED25519_MESSAGE_BYTES).hex() or "-"
        return f"ed25519 verify {public.public_bytes_raw().hex()} {text} {signed.hex()}"
    if not isinstance(public, EllipticCurvePublicKey):
        kind = type(public).__name__.removesuffix("PublicKey")
        raise InputError(f"{key}: is a key for {kind}, and not for ECDSA or Ed25519")
    try:
        decode_dss_signature(signed)
    except ValueError:
        raise InputError(f"{signature}: is not an ECDSA signature in binary DER") from None
    wanted = spelling_key(hash_name or HASHES[0])
    if not (name := next((each for each in HASHES if spelling_key(each) == wanted), None)):
        raise InputError(f"--hash {hash_name}: must be one of {', '.join(HASHES)}")
    with message.open("rb") as file:
        digest = hashlib.file_digest(file, name).hexdigest()
    point = public.public_numbers()
    return f"ecdsa verify {public.curve.name} {point.x:x} {point.y:x} {digest} {signed.hex()}"
