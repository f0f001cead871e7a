"""`litepair verify` and `litepair drand`, on files as OpenSSL and drand write them."""

import json
from hashlib import sha256

import pytest
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec, ed25519, x25519
from cryptography.hazmat.primitives.serialization import Encoding, PrivateFormat, PublicFormat

from litepair.host.errors import InputError
from litepair.host.link.drand import drand_line
from litepair.host.link.openssl import MAX_ED25519_MESSAGE_BYTES, verification_line
from support.arkworks import compressed, signature
from support.commands import litepair
from support.proofs import as_zokrates, make_proof

P384 = ec.derive_private_key(5, ec.SECP384R1())
ED25519 = ed25519.Ed25519PrivateKey.from_private_bytes(bytes(32))
DER = P384.sign(b"m", ec.ECDSA(hashes.SHA384(), deterministic_signing=True))


def public(key, encoding=Encoding.PEM):
    return key.public_key().public_bytes(encoding, PublicFormat.SubjectPublicKeyInfo)


def saved(folder, *contents):
    paths = [folder / f"file {at}" for at in range(len(contents))]
    for path, data in zip(paths, contents, strict=True):
        path.write_bytes(data if isinstance(data, bytes) else json.dumps(data).encode())
    return paths


def verify(folder, key, signed, message, *options):
    paths = saved(folder, key, signed, message)
    return litepair("verify", "--key", paths[0], "--signature", paths[1], paths[2], *options)


def test_the_exit_status_is_the_verdict(tmp_path):
    assert verify(tmp_path, public(P384), DER, b"m", "--hash", "SHA-384").returncode == 0
    result = verify(tmp_path, public(P384), DER, b"m")
    assert (result.returncode, "give --hash" in result.stderr) == (1, True)
    result = verify(tmp_path, public(ED25519, Encoding.DER), ED25519.sign(b""), b"", "--json")
    assert (result.returncode, json.loads(result.stdout)["valid"]) == (0, 1)
    result = verify(tmp_path, public(ec.derive_private_key(5, ec.SECP521R1())), DER, b"m")
    assert (result.returncode, "lacks its curve, secp521r1" in result.stderr) == (2, True)


def test_a_key_as_editors_save_it(tmp_path):
    pem = public(P384)
    forms = (
        pem,
        public(P384, Encoding.DER),
        pem.replace(b"\n", b"\r\n"),
        b"\xef\xbb\xbf" + pem.strip(),
    )
    forms += (b"-----BEGIN EC PARAMETERS-----\nBgUrgQQAIg==\n-----END EC PARAMETERS-----\n" + pem,)
    assert len({verification_line(*saved(tmp_path, x, DER, b"m"), None) for x in forms}) == 1


@pytest.mark.parametrize(
    ("files", "hash_name", "message"),
    [
        ((b"", DER, b"m"), None, "is not a valid public key"),
        (
            (
                P384.private_bytes(Encoding.PEM, PrivateFormat.PKCS8, serialization.NoEncryption()),
                DER,
                b"m",
            ),
            None,
            "is a private key",
        ),
        (
            (public(x25519.X25519PrivateKey.from_private_bytes(bytes(32))), DER, b"m"),
            None,
            "for X25519",
        ),
        ((public(P384), DER.hex().encode(), b"m"), None, "in binary DER"),
        ((public(P384), DER, b"m"), "md5", "must be one of sha256"),
        ((public(ED25519), DER, b"m"), None, "an Ed25519 signature has 64"),
        ((public(ED25519), bytes(64), b"m"), "sha256", "by itself"),
        (
            (public(ED25519), bytes(64), bytes(MAX_ED25519_MESSAGE_BYTES + 1)),
            None,
            "limit of 999,000",
        ),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_gets_its_cause(tmp_path, files, hash_name, message):
    with pytest.raises(InputError, match=message):
        verification_line(*saved(tmp_path, *files), hash_name)


SIGNED = signature(
    5, sha256(b"\1" + (7).to_bytes(8)).digest(), b"BLS_SIG_BLS12381G2_XMD:SHA-256_SSWU_RO_NUL_"
)
INFO = {"public_key": compressed(1, 5).hex(), "period": 30, "schemeID": "pedersen-bls-chained"}
BEACON = {"round": 7, "signature": SIGNED.hex(), "previous_signature": "01"}


def test_a_beacons_randomness_must_be_its_signatures(tmp_path):
    randomness = sha256(SIGNED).hexdigest()
    result = litepair("drand", *saved(tmp_path, INFO, BEACON | {"randomness": randomness.upper()}))
    assert (result.returncode, result.stdout.split()[2]) == (0, f"randomness={randomness}")
    result = litepair("drand", *saved(tmp_path, INFO, BEACON | {"randomness": "00" * 32}))
    assert (result.returncode, "randomness=" in result.stdout) == (1, False)


def test_both_versions_of_drands_api():
    key = {"public_key": INFO["public_key"]}
    assert drand_line(key, BEACON, "ib")[0] == drand_line(INFO, BEACON, "ib")[0]
    line, _ = drand_line(key | {"scheme": "pedersen-bls-unchained"}, BEACON, "ib")
    assert line == f"drand pedersen-bls-unchained {key['public_key']} 7 {SIGNED.hex()}"


@pytest.mark.parametrize(
    ("info", "beacon", "message"),
    [
        (BEACON, INFO, "the order is info.json, beacon.json"),
        (INFO, [], "must be a JSON object"),
        (INFO | {"schemeID": "bls-new"}, BEACON, "must be one of pedersen-bls-chained"),
        (INFO, BEACON | {"signature": "00 reboot"}, "must be a hex string"),
        (INFO, BEACON | {"round": -1}, "round = -1"),
        (INFO, {"round": 7, "signature": "00"}, "previous_signature is missing"),
    ],
)
def test_a_bad_beacon_gets_its_cause(info, beacon, message):
    with pytest.raises(InputError, match=message):
        drand_line(info, beacon, ("info", "beacon"))


def test_a_null_file_of_inputs_is_not_filled_from_the_proof(tmp_path):
    key, proof = as_zokrates(*make_proof("bn128", [33]))
    result = litepair("groth16", *saved(tmp_path, key, b"null\0\0", proof))
    assert (result.returncode, "has 0 inputs" in result.stderr) == (2, True)
