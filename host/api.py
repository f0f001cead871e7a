"""The Python API: the console's commands on integers and bytes, for the simulator or a board."""

import threading
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from os import PathLike, fspath
from typing import Self

from litepair.host.algebra.curve import Curve
from litepair.host.algebra.curves import find_curve
from litepair.host.algebra.supersingular import ETA_CURVES
from litepair.host.curve_file import load_curve, locate_curve
from litepair.host.design import load_design
from litepair.host.errors import InputError, RefusalError
from litepair.host.link.console import Console, serial_console, simulated_console
from litepair.host.link.groth16 import groth16_line
from litepair.host.link.reply import hex_numbers
from litepair.host.link.values import (
    Argument,
    Cost,
    Fields,
    Fp2,
    G1Operand,
    G2Point,
    Operand,
    Point,
    Slot,
    as_word,
    checked_bytes,
    checked_number,
    point_words,
    read_bytes,
    read_numbers,
    read_point,
    secret_word,
    tag_words,
)
from litepair.host.netlist.unit_check import check_users_units

__all__ = ["Cost", "Device", "Fields", "Fp2", "G2Point", "Point", "Slot", "connect"]


class Device:
    """A simulated SoC or a board, with a method for each console command. `connect` makes one.

    A refused line raises RefusalError. A check that fails returns False, or None. A point is
    (x, y), with a pair (c0, c1) for each coordinate in G2. None is the point at infinity, which
    only `pair` takes. A SEC1 string may stand for (x, y). docs/protocols.md gives the formats of
    keys and signatures. A long list or message is sent in pieces.

    Threads may share a device. Their calls take turns. End with `close()`, or use `with`.
    """

    def __init__(
        self,
        console: Console,
        close: Callable[[], None] = lambda: None,
        curves: Sequence[Curve] = (),
    ) -> None:
        self._console, self.close, self._curves = console, close, curves
        self._last = threading.local()

    @property
    def cost(self) -> Cost | None:
        """The cost of this thread's last command, if that used an engine."""
        return getattr(self._last, "cost", None)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def run(self, line: str) -> Fields:
        """Send any console line, and return its reply's fields."""
        self._last.cost = None
        fields = self._console.ask(line).fields
        if not fields.pop("ok"):
            raise RefusalError(fields["code"], fields["message"])
        if "cycles" in fields:
            self._last.cost = Cost(fields["cycles"], fields["total_cycles"])
        return fields

    def _ask(self, command: str, *arguments: Argument) -> Fields:
        return self.run(" ".join([command, *map(as_word, arguments)]))

    def _get(self, key: str, command: str, *arguments: Argument) -> bytes:
        return read_bytes(self._ask(command, *arguments)[key])

    def _check(self, command: str, *arguments: Argument) -> bool:
        return bool(self._ask(command, *arguments)["valid"] == 1)

    def help(self) -> list[str]:
        """Return the firmware's list of its console commands, as lines of text."""
        return list(self.run("help")["text"])

    def info(self) -> Fields:
        """Return what the firmware says of itself, such as its design, curves and commands."""
        return self.run("info")

    def ping(self, data: bytes) -> bytes:
        """Send bytes to the firmware and return its echo of them, to test the link."""
        return self._get("echo", "ping", checked_bytes(data))

    def reboot(self) -> None:
        """Reset the SoC. The firmware replies first, and then restarts."""
        self.run("reboot")

    def stack(self) -> Fields:
        """Return the firmware stack's `size` and the most of it `used` since reset, in bytes."""
        return self.run("stack")

    def selftest(self) -> int:
        """Run the known-answer tests and return how many ran. A failure raises RefusalError."""
        return int(self.run("selftest")["tests"])

    def bench(self, operation: str, curve: str, runs: int = 1) -> Cost:
        """Run an operation up to 1000 times on stored operands, and return the cost of one run.

        Each result is compared with a stored answer. docs/console.md lists the operations.
        """
        fields = self._ask("bench", operation, curve, str(runs))
        return Cost(fields["cycles"], fields["total_cycles"])

    def sensor(self, kind: str | None = None, **settings: str | float) -> Fields:
        """Read the power sensor, and return its settings, `volts`, `current_ma` and `power_mw`.

        A `kind` ("xadc", "ina219", "ina226" or "auto") and settings such as `shunt_mohm` choose and
        scale the sensor until the next reset. docs/measuring.md lists the settings.
        """
        words = (
            f"{key}={hex(x) if key == 'address' and isinstance(x, int) else x}"
            for key, x in settings.items()
        )
        return self._ask("sensor", *([kind or "auto"] if kind or settings else []), *words)

    def power(self, milliseconds: int, line: str) -> Fields:
        """Measure idle and busy power, and the energy of one run of a console line.

        The measurement lasts about `milliseconds`. The line must use an engine.
        """
        return self.run(f"power {milliseconds} {line}")

    def seed(self, seed: bytes) -> None:
        """Add 16 to 256 random bytes to the device's DRBG, as connecting has already done."""
        self._ask("seed", checked_bytes(seed))

    def entropy(self, length: int) -> bytes:
        """Return up to 1024 bytes of the entropy source's raw samples, the first one highest."""
        return self._get("raw", "entropy", str(length))

    def key_generate(self, slot: str, kind: str, seed: bytes) -> Slot:
        """Make a key that never leaves the device. `seed` is 16 to 256 secret, random bytes."""
        return self._add_key("generate", slot, kind, checked_bytes(seed))

    def key_import(self, slot: str, kind: str, secret: int | bytes) -> Slot:
        """Give the device a key to hold, in the form in which its commands take it."""
        given = secret if isinstance(secret, int) else checked_bytes(secret)
        return self._add_key("import", slot, kind, given)

    def _add_key(self, action: str, slot: str, kind: str, source: Argument) -> Slot:
        fields = self._ask("key", action, slot, kind, source)
        return Slot(fields["slot"], fields["kind"], read_bytes(fields["pubkey"]))

    def key_list(self) -> list[Slot]:
        """Return the keys that the device holds. A reset loses them all."""
        fields = self.run("key list")
        keys = map(bytes.fromhex, fields["pubkeys"])
        return list(map(Slot, fields["slots"], fields["kinds"], keys))

    def key_erase(self, slot: str | Slot) -> None:
        """Wipe a key, and free its slot."""
        self._ask("key erase", slot.name if isinstance(slot, Slot) else slot)

    def call(self, entry: str, curve: str, *words: int) -> list[int]:
        """Run a plug-in's PROGRAM.ENTRY, and return its output words."""
        return hex_numbers(self._ask("call", entry, curve, *map(checked_number, words))["out"])

    def ecmul(self, curve: str, k: int | Slot, point: G1Operand = ()) -> Point:
        """Return k times a point of the curve, or k times its generator if no point is given."""
        product: Point = read_point(
            self._ask("ecmul", curve, secret_word(k, checked_number), *point_words(point))
        )
        return product

    def g2mul(self, curve: str, k: int | Slot, point: G2Point | tuple[()] = ()) -> G2Point:
        """Return k times a point of a pairing curve's G2, or k times G2's generator by default."""
        product: G2Point = read_point(
            self._ask("g2mul", curve, secret_word(k, checked_number), *point_words(point))
        )
        return product

    def pair(self, curve: str, p: G1Operand = (), q: Operand = ()) -> tuple[int, ...]:
        """Return the pairing of P in G1 and Q in G2, as the coefficients of an element of GT.

        Give both points, or neither for the generators. On an eta_T curve, Q has the form of P.
        """
        if None in (p, q) and find_curve(curve, ETA_CURVES.values()):
            raise InputError("an eta_T pairing does not take the point at infinity")
        words = point_words((0, 0) if p is None else p)
        words += point_words(((0, 0), (0, 0)) if q is None else q)
        return tuple(read_numbers(self._ask("pair", curve, *words)["gt"]))

    def x25519(self, k: bytes | Slot, u: bytes) -> bytes:
        """Return RFC 7748's X25519(k, u). All three are little-endian strings of 32 bytes.

        A point of small order is refused, since its result would be all zeros.
        """
        return self._get("u", "x25519", secret_word(k, checked_bytes), checked_bytes(u))

    def ecdh(self, curve: str, secret: int | Slot, peer: Point | bytes) -> bytes:
        """Return the shared secret of SP 800-56A: the x of cofactor * secret * peer.

        The peer's point is checked, but the peer is not authenticated and no key is derived.
        """
        return self._get(
            "z", "ecdh", curve, secret_word(secret, checked_number), *point_words(peer)
        )

    def ecdsa_sign(self, curve: str, secret: int | Slot, digest: bytes) -> tuple[int, int]:
        """Return the signature (r, s) of a digest of 32, 48 or 64 bytes, with RFC 6979's nonce.

        On secp256k1 alone, s is in the lower half of its range, as Bitcoin and Ethereum require.
        """
        fields = self._ask(
            "ecdsa sign", curve, secret_word(secret, checked_number), checked_bytes(digest)
        )
        return int(fields["r"], 16), int(fields["s"], 16)

    def ecdsa_sign_recoverable(self, secret: int | Slot, digest: bytes) -> tuple[int, int, int]:
        """Sign on secp256k1, and return r, s and the recovery number. Ethereum's v is 27 more."""
        fields = self._ask(
            "ecdsa sign secp256k1", secret_word(secret, checked_number), checked_bytes(digest)
        )
        return int(fields["r"], 16), int(fields["s"], 16), fields["recovery"]

    def ecdsa_verify(
        self, curve: str, key: Point | bytes, digest: bytes, signature: tuple[int, int] | bytes
    ) -> bool:
        """Return whether (r, s), or its DER, is the key's signature of a digest. s may be high."""
        words = *point_words(key), checked_bytes(digest), *point_words(signature)
        return self._check("ecdsa verify", curve, *words)

    def schnorr_pubkey(self, secret: int | Slot) -> bytes:
        """Return a secret's public key for BIP-340: the 32 bytes of its x."""
        return self._get("pubkey", "schnorr pubkey", secret_word(secret, checked_number))

    def schnorr_sign(self, secret: int | Slot, message: bytes, aux: bytes) -> bytes:
        """Return a message's BIP-340 signature, of 64 bytes. `aux` is 32 that should be random."""
        return self._get(
            "signature",
            "schnorr sign",
            secret_word(secret, checked_number),
            *map(checked_bytes, (message, aux)),
        )

    def schnorr_verify(self, key: bytes, message: bytes, signature: bytes) -> bool:
        """Return whether the key signed the message. One that is no point's x is refused."""
        return self._check("schnorr verify", *map(checked_bytes, (key, message, signature)))

    def ed25519_pubkey(self, secret: bytes | Slot) -> bytes:
        """Return the public key of a secret of 32 bytes, as in RFC 8032."""
        return self._get("pubkey", "ed25519 pubkey", secret_word(secret, checked_bytes))

    def ed25519_sign(self, secret: bytes | Slot, message: bytes) -> bytes:
        """Return a message's Ed25519 signature, of 64 bytes."""
        return self._get(
            "signature", "ed25519 sign", secret_word(secret, checked_bytes), checked_bytes(message)
        )

    def ed25519_verify(self, key: bytes, message: bytes, signature: bytes) -> bool:
        """Return whether the key signed the message. A weak or ill-formed key is refused."""
        return self._check("ed25519 verify", *map(checked_bytes, (key, message, signature)))

    def aes_encrypt(self, key: bytes, blocks: bytes, *, iv: bytes | None = None) -> bytes:
        """Encrypt whole blocks of 16 bytes with a key of 16, 24 or 32. Nothing is padded.

        With `iv`, the mode is CBC. Without it, each block is encrypted by itself (ECB).
        """
        return self._aes("encrypt", key, blocks, iv)

    def aes_decrypt(self, key: bytes, blocks: bytes, *, iv: bytes | None = None) -> bytes:
        """Undo `aes_encrypt`, given the same key and `iv`. No padding is removed."""
        return self._aes("decrypt", key, blocks, iv)

    def _aes(self, direction: str, key: bytes, blocks: bytes, iv: bytes | None) -> bytes:
        mode, strings = (direction, [key]) if iv is None else (f"cbc_{direction}", [key, iv])
        return self._get("out", "aes", mode, *map(checked_bytes, (*strings, blocks)))

    def sha512(self, message: bytes) -> bytes:
        """Return the SHA-512 digest of a message. This needs a block engine with SHA-512."""
        return self._get("out", "sha512", checked_bytes(message))

    def modexp(self, base: int, exponent: int, modulus: int) -> int:
        """Return base^exponent mod modulus. The modulus must be odd, and above the base."""
        return int(self._ask("modexp", *map(checked_number, (base, exponent, modulus)))["out"], 16)

    def sha256(self, message: bytes) -> bytes:
        """Return the SHA-256 digest of a message. This runs on the SoC's CPU alone."""
        return self._get("out", "sha256", checked_bytes(message))

    def expand_xmd(self, message: bytes, tag: bytes, length: int) -> bytes:
        """Return 1 to 8160 bytes of RFC 9380's expand_message_xmd with SHA-256.

        `tag` is the domain separation tag, which may not be empty.
        """
        return self._get(
            "out", "expand_xmd", checked_bytes(message), checked_bytes(tag), str(length)
        )

    def bls_pubkey(self, secret: int | Slot) -> bytes:
        """Return a secret's public key: a compressed point of BLS12-381's G1, of 48 bytes."""
        return self._get("pubkey", "bls pubkey", secret_word(secret, checked_number))

    def bls_sign(self, secret: int | Slot, message: bytes, *, tag: bytes | None = None) -> bytes:
        """Return a message's signature: a compressed point of BLS12-381's G2, of 96 bytes.

        `tag` is the domain separation tag. The default is Ethereum's, for proofs of possession.
        """
        return self._get(
            "signature",
            "bls sign",
            secret_word(secret, checked_number),
            checked_bytes(message),
            *tag_words(tag),
        )

    def bls_verify(
        self, key: bytes, message: bytes, signature: bytes, *, tag: bytes | None = None
    ) -> bool:
        """Return whether the key signed the message, under the `tag` that `bls_sign` was given."""
        return self._check(
            "bls verify", *map(checked_bytes, (key, message, signature)), *tag_words(tag)
        )

    def bls_aggregate(self, signatures: Sequence[bytes]) -> bytes:
        """Add signatures into one, of 96 bytes."""
        return self._get("signature", "bls aggregate", *map(checked_bytes, signatures))

    def bls_aggregate_verify(
        self,
        keys: Sequence[bytes],
        messages: Sequence[bytes],
        signature: bytes,
        *,
        tag: bytes | None = None,
    ) -> bool:
        """Return whether an aggregate signature shows that each key signed its own message.

        A repeated message gives False unless the tag is of the proof-of-possession scheme, as the
        default is. Under such a tag, admit a key only after it has passed `bls_pop_verify`.
        """
        if len(keys) != len(messages):
            raise InputError(f"there are {len(keys)} keys and {len(messages)} messages")
        strings = *(x for pair in zip(keys, messages, strict=True) for x in pair), signature
        return self._check("bls aggregate_verify", *map(checked_bytes, strings), *tag_words(tag))

    def bls_fast_aggregate_verify(
        self, keys: Sequence[bytes], message: bytes, signature: bytes, *, tag: bytes | None = None
    ) -> bool:
        """Return whether an aggregate signature shows that all the keys signed one message.

        Admit a key only after it has passed `bls_pop_verify`, or it may cancel the others. A second
        key gives False unless the tag is of the proof-of-possession scheme, as the default is.
        """
        strings = map(checked_bytes, (*keys, message, signature))
        return self._check("bls fast_aggregate_verify", *strings, *tag_words(tag))

    def bls_pop_prove(self, secret: int | Slot) -> bytes:
        """Return a proof of possession: 96 bytes that show that a key's owner knows its secret."""
        return self._get("proof", "bls pop_prove", secret_word(secret, checked_number))

    def bls_pop_verify(self, key: bytes, proof: bytes) -> bool:
        """Return whether a proof from `bls_pop_prove` is that of this public key."""
        return self._check("bls pop_verify", checked_bytes(key), checked_bytes(proof))

    def bls_hash_to_g1(self, message: bytes, *, tag: bytes | None = None) -> Point:
        """Hash a message to BLS12-381's G1 by RFC 9380. `tag` is the domain separation tag."""
        point: Point = read_point(
            self._ask("bls hash_to_g1", checked_bytes(message), *tag_words(tag))
        )
        return point

    def bls_hash_to_g2(self, message: bytes, *, tag: bytes | None = None) -> G2Point:
        """Hash a message to BLS12-381's G2 by RFC 9380. `tag` defaults to that of `bls_sign`."""
        point: G2Point = read_point(
            self._ask("bls hash_to_g2", checked_bytes(message), *tag_words(tag))
        )
        return point

    def bls_decompress(self, compressed: bytes) -> Point | G2Point:
        """Check and return a compressed point of BLS12-381: 48 bytes for G1, or 96 for G2."""
        point: Point | G2Point = read_point(self._ask("bls decompress", checked_bytes(compressed)))
        return point

    def drand(
        self, scheme: str, key: bytes, round: int, signature: bytes, previous: bytes | None = None
    ) -> bytes | None:
        """Check a drand beacon, and return its randomness, or None if it is not valid.

        `previous` is the last round's signature, which only the chained scheme uses.
        """
        strings = [signature] if previous is None else [signature, previous]
        fields = self._ask(
            "drand", scheme, checked_bytes(key), str(round), *map(checked_bytes, strings)
        )
        return read_bytes(fields["randomness"]) if fields["valid"] else None

    def eth(self, operation: str, data: bytes) -> bytes:
        """Run an Ethereum precompile, such as "bn254_add", on its input, and return its output.

        Where the precompile would fail, this raises RefusalError.
        """
        return self._get("out", "eth", operation, checked_bytes(data))

    def groth16(
        self,
        key: object,
        public: object,
        proof: object,
        *,
        insecure_key: bool = False,
        curve: str | PathLike[str] | None = None,
    ) -> bool:
        """Return whether a Groth16 proof is valid, given its prover's files from `json.load`.

        `public` is None if the proof holds the inputs. A key for which anyone can forge proofs is
        refused, unless `insecure_key` is set. `curve` is the file of a board's curve of your own.
        """
        self._last.cost = None
        curves = [load_curve(locate_curve(fspath(curve)))] if curve else self._curves
        line = groth16_line(key, public, proof, curves=curves, insecure_key=insecure_key)
        return bool(self.run(line)["valid"])

    def joux_share(self, secret: int) -> tuple[bytes, bytes]:
        """Return the compressed points of G1 and G2 that a party to Joux's agreement publishes."""
        fields = self._ask("joux share", checked_number(secret))
        return read_bytes(fields["g1"]), read_bytes(fields["g2"])

    def joux_key(self, secret: int, g1: bytes, g2: bytes) -> bytes:
        """Return the three parties' key of 32 bytes, from one peer's `g1` and the other's `g2`.

        Nobody is authenticated.
        """
        return self._get(
            "key", "joux key", checked_number(secret), checked_bytes(g1), checked_bytes(g2)
        )

    def ibe_pubkey(self, secret: int | Slot) -> bytes:
        """Return the public key of a master secret, for identity-based encryption."""
        return self._get("pubkey", "ibe pubkey", secret_word(secret, checked_number))

    def ibe_extract(self, secret: int | Slot, identity: bytes) -> bytes:
        """Return an identity's private key, of 96 bytes, from the master secret."""
        return self._get(
            "key", "ibe extract", secret_word(secret, checked_number), checked_bytes(identity)
        )

    def ibe_encrypt(self, key: bytes, identity: bytes, message: bytes, seed: bytes) -> bytes:
        """Encrypt at most 256 bytes to an identity, under the public key from `ibe_pubkey`.

        `seed` is 32 bytes that must be random, secret and fresh for each encryption.
        """
        return self._get(
            "ciphertext", "ibe encrypt", *map(checked_bytes, (key, identity, message, seed))
        )

    def ibe_decrypt(self, identity_key: bytes, ciphertext: bytes) -> bytes | None:
        """Return the message, or None if the ciphertext was changed or is another identity's."""
        fields = self._ask("ibe decrypt", checked_bytes(identity_key), checked_bytes(ciphertext))
        return read_bytes(fields["message"]) if fields["valid"] else None

    def peks_pubkey(self, secret: int | Slot) -> bytes:
        """Return a secret's public key, for encryption with keyword search."""
        return self._get("pubkey", "peks pubkey", secret_word(secret, checked_number))

    def peks_trapdoor(self, secret: int | Slot, keyword: bytes) -> bytes:
        """Return the 96 bytes with which `peks_test` recognises a keyword's ciphertexts.

        Whoever has a trapdoor can test guesses of its keyword.
        """
        return self._get(
            "trapdoor", "peks trapdoor", secret_word(secret, checked_number), checked_bytes(keyword)
        )

    def peks_encrypt(self, key: bytes, keyword: bytes, seed: bytes) -> bytes:
        """Return a keyword's searchable ciphertext, of 80 bytes.

        `seed` is 32 bytes that must be random, secret and fresh for each encryption.
        """
        return self._get("ciphertext", "peks encrypt", *map(checked_bytes, (key, keyword, seed)))

    def peks_test(self, trapdoor: bytes, ciphertext: bytes) -> bool:
        """Return whether a trapdoor and a ciphertext are of the same keyword."""
        return self._check("peks test", checked_bytes(trapdoor), checked_bytes(ciphertext))


def connect(
    design: str | PathLike[str] | None = None,
    *,
    profile: str | PathLike[str] | None = None,
    port: str | None = None,
    timeout_s: float | None = None,
) -> Device:
    """Start a design's simulated SoC, `default` unless one is named, or open a board's port."""
    curves: Sequence[Curve] = ()
    if port is None:
        chosen = load_design(fspath(design or "default"), profile=fspath(profile or "") or None)
        check_users_units(chosen)
        link, curves = simulated_console(chosen, timeout_s=timeout_s), chosen.curves
    elif design or profile:
        raise InputError("give a design and profile to simulate, or a board's port, not both")
    else:
        link = serial_console(port, timeout_s=timeout_s)
    stack = ExitStack()
    return Device(stack.enter_context(link), stack.close, curves)
