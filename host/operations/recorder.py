"""Runs the firmware library's steps on the integer model, and notes each job that they take."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from hashlib import shake_256
from math import ceil
from random import Random
from typing import NamedTuple, TypeVar

from litepair.host.algebra.curve import Curve, PairingCurve
from litepair.host.algebra.finite_field import encoded_bytes
from litepair.host.algebra.model import evaluate
from litepair.host.algorithms.curves.confirmations import CONFIRMER, related_scalar
from litepair.host.algorithms.curves.sums import MAX_TERMS
from litepair.host.algorithms.hashing.programs import HALF_HASH_BITS
from litepair.host.algorithms.pairing.programs import GT_WORDS, MAX_BATCH
from litepair.host.algorithms.protected.blinding import COMB_MASKS, LADDER_MASKS, blinding_of
from litepair.host.algorithms.protected.defences import ALL_DEFENCES, Defences, protects_multiples
from litepair.host.algorithms.protected.programs import PROTECTED, program_with
from litepair.host.algorithms.registry import find_program
from litepair.host.operations.guards import guard_sample, guarded_entry
from litepair.host.operations.hashing import expand

T = TypeVar("T")
# Two numbers in G1, and four in G2. A group is named by half that, as in the firmware.
Point = list[int]
G1, G2 = 1, 2
ITEMS = 4  # In a sample's list of signers, pairs or terms.
_CHECK_FLAGS = 3
GT_ONE = [1] + [0] * (GT_WORDS - 1)


@dataclass(frozen=True)
class Job:
    """One run of a program's entry on an engine, with the words that go in and come out."""

    program: str
    entry: str
    inputs: list[int]
    outputs: list[int]
    secret: int | None = None  # The key or nonce that it works on, however that is masked.
    # For each operand whose bits are shares, the one that holds their masks, one place lower.
    flag_masks: dict[int, int] = field(default_factory=dict)


class Exchange(NamedTuple):
    """A sample's arguments, and the bytes of the values in its reply."""

    arguments: Sequence[str | int | bytes]
    answer: bytes = b""


@dataclass(frozen=True)
class Transcript:
    """One use of a protocol: its console line, its answer, and the jobs between them."""

    line: str
    answer: str  # The reply's hex values, joined.
    jobs: list[Job]


def group_of(point: Point) -> int:
    """Return G1 or G2, from how many numbers an affine point has."""
    return len(point) // 2


def _multiplier_of(point: Point) -> str:
    return "ecmul" if group_of(point) == G1 else "g2mul"


def _batches(items: Sequence[T], size: int) -> list[Sequence[T]]:
    return [items[at : at + size] for at in range(0, len(items), size)]


def hashed_words(group: int, message: bytes, tag: bytes) -> list[int]:
    """Return the words from which an engine finishes a hash to a group of BLS12-381."""
    size = HALF_HASH_BITS // 8
    return list(map(int.from_bytes, _batches(expand(message, tag, 4 * group * size), size)))


class Recorder:
    """Runs a protocol on the integer model, and lists in `jobs` what an engine would run."""

    def __init__(
        self,
        curve: Curve,
        seed: int,
        lacking: Collection[str] = (),
        defences: Defences = ALL_DEFENCES,
    ) -> None:
        self.curve, self.defences, self.jobs = curve, defences, list[Job]()
        self._seed, self._draws, self._lacking = seed, 0, lacking
        self.masks = Random(f"masks {seed}")

    def has(self, shortcut: str) -> bool:
        """Return whether the firmware holds a program that it can also do without."""
        return shortcut not in self._lacking and bool(find_program(self.curve, shortcut))

    def begin(self) -> None:
        """Forget the jobs so far, which only made the operands."""
        self.jobs.clear()

    def random_bytes(self, length: int = 32) -> bytes:
        """Return the next bytes of a stream that the curve and the seed fix. They are no secret."""
        self._draws += 1
        return shake_256(f"{self.curve.name} {self._seed} {self._draws}".encode()).digest(length)

    def random_scalar(self) -> int:
        """Return a repeatable scalar from 1 to the curve's order less 1."""
        return 1 + int.from_bytes(self.random_bytes(96)) % (self.curve.order - 1)

    def as_secret(self, scalar: int, below: int | None = None) -> int:
        """Return a key or a nonce as it is.

        `leakage` puts one of its own in its place, which is less than the order or than `below`.
        """
        return scalar

    def secret_scalar(self) -> int:
        """Return a repeatable key."""
        return self.as_secret(self.random_scalar())

    def mask(self) -> int:
        """Return a fresh mask to add, modulo the order."""
        return self.masks.getrandbits(8 * encoded_bytes(self.curve.field)) % self.curve.order

    def factor(self) -> int:
        """Return a fresh mask to multiply by. The CPU draws half the order's bits for it."""
        bits = self.curve.order.bit_length() // 2
        radix = 1 << 32 * ceil(bits / 32)
        return (self.masks.getrandbits(bits) | 1) * pow(radix, -1, self.curve.order)

    def run(
        self, program: str, entry: str, inputs: Sequence[int], secret: int | None = None
    ) -> list[int]:
        """Evaluate an entry of a program on the curve, note the job, and return its outputs."""
        outputs = evaluate(program_with(self.curve, program, self.defences), entry, inputs)
        self.jobs.append(Job(program, entry, list(inputs), outputs, secret))
        return outputs

    def guard(self) -> None:
        """Make the last job a guarded one: run it again, after its known answer if it has one."""
        job = self.jobs[-1]
        if guarded_entry(self.curve, job.program) == job.entry:
            self.check_guard_answer(job.program, job.entry)
        self.jobs.append(job)

    def confirm(self, program: str, claim: Sequence[int], secret: int | None = None) -> None:
        """Take the jobs that check a result: `confirm` on the claim, and then on a known answer."""
        echo = self.run(program, "confirm", claim, secret)
        assert echo == list(claim[-len(echo) :])
        self.check_guard_answer(program, "confirm", secret)

    def check_guard_answer(self, program: str, entry: str, secret: int | None = None) -> None:
        """Take the job of a known answer. It counts as a secret's if it overwrites one."""
        sample = guard_sample(self.curve, program, entry)
        self.jobs.append(Job(program, entry, sample.inputs, sample.outputs, secret))

    def to_bytes(self, numbers: Sequence[int], size: int = 0) -> bytes:
        """Join numbers big-endian, each in `size` bytes or by default in those of the field."""
        return b"".join(x.to_bytes(size or encoded_bytes(self.curve.field)) for x in numbers)

    def generator(self, group: int) -> Point:
        if group == G1:
            return list(self.curve.generator)
        assert isinstance(self.curve, PairingCurve)
        return self.curve.twist_coordinates

    def times(self, scalar: int, point: Point) -> Point:
        """Take the job that multiplies a point of either group, with no check of its result."""
        return self.run(_multiplier_of(point), "multiply", [scalar % self.curve.order, *point])

    def confirmed_times(self, secret: int, point: Point) -> Point:
        """Multiply by a secret as the firmware does, with a second product to check the first."""
        scalars = secret % self.curve.order, related_scalar(secret, self.curve.order)
        return self.confirmed_products(_multiplier_of(point), scalars, point)

    def confirmed_products(self, multiplier: str, scalars: Sequence[int], point: Point) -> Point:
        """Take the jobs of two related multiplications and their check; return the first."""
        jobs = self.multiplications(multiplier, scalars, point)
        products = [
            x for job in jobs for x in self.run(job.program, job.entry, job.inputs, job.secret)
        ]
        if protects_multiples(self.defences):
            products = self.run(jobs[0].program, "affine", products)
        self.confirm(CONFIRMER[multiplier], products + point)
        return products[: len(point)]

    def multiplications(self, multiplier: str, scalars: Sequence[int], point: Point) -> list[Job]:
        """Return a job for each secret scalar, without its outputs."""
        is_fixed = multiplier == "ecmul" and point == self.generator(G1)
        if not protects_multiples(self.defences):
            program, base = ("comb", []) if is_fixed and self.has("comb") else (multiplier, point)
            return [Job(program, "multiply", [k, *base], [], k) for k in scalars]
        blinding, jobs = blinding_of(self.curve, self.defences), []
        for k in scalars:
            r, scale = map(self.masks.getrandbits, (blinding.random_bits, blinding.scale_bits))
            masks = [self.masks.getrandbits(blinding.mask_bits) for _ in range(2)]
            if is_fixed and self.has(PROTECTED["comb"]):
                program, masked = PROTECTED["comb"], COMB_MASKS
                words = blinding.for_comb(k, r, masks)
            else:
                program, masked = PROTECTED[multiplier], LADDER_MASKS
                words = [*blinding.for_ladder(k, r, masks[0]), *point]
            flag_masks = masked if blinding.mask_bits else {}
            jobs.append(Job(program, "multiply", [scale | 1, *words], [], k, flag_masks))
        return jobs

    def in_group(self, point: Point) -> Point:
        """Check a point with its multiplier's program, and return it."""
        self.run(_multiplier_of(point), "check", point)
        return point

    def combined(self, program: str, sign: int, coordinate: int, u: int, v: int) -> Point:
        """Take the job that finds u*G + v*P, from one coordinate of P and the other's low bit."""
        scalars = (u % self.curve.order, v % self.curve.order)
        return self.run(program, "combine", [sign, coordinate, *scalars])[_CHECK_FLAGS:]

    def public(self, scalar: int, group: int = G1) -> Point:
        """Take the job that multiplies a group's generator, as for a public key."""
        return self.times(scalar, self.generator(group))

    def negated(self, point: Point) -> Point:
        """Return -point. This takes no job, since the firmware flips a compressed point's sign."""
        half = group_of(point)
        return [*point[:half], *(-y % self.curve.field.size for y in point[half:])]

    def _is_large(self, point: Point) -> bool:
        y = point[-1] or point[group_of(point)]
        return 2 * y > self.curve.field.size

    def compress(self, point: Point) -> bytes:
        """Return a finite point of BLS12-381 in Zcash's compressed form. This takes no job."""
        x = self.to_bytes(point[: group_of(point)][::-1])
        return bytes([x[0] | 0x80 | 0x20 * self._is_large(point)]) + x[1:]

    def sign_and_x(self, point: Point) -> list[int]:
        """Return the words from which an engine recovers a compressed point."""
        return [int(self._is_large(point)), *point[: group_of(point)]]

    def decompress(self, point: Point) -> Point:
        """Take the job that recovers this point from its x and the sign of its y, and return it."""
        program = f"g{group_of(point)}bls"
        return self.run(program, "decompress", self.sign_and_x(point))[_CHECK_FLAGS:]

    def hash_to(self, group: int, message: bytes, tag: bytes) -> Point:
        """Hash a message to a group of BLS12-381. All but the expansion is one job."""
        return self.run(f"g{group}bls", "hash", hashed_words(group, message, tag))

    def infinity(self, group: int) -> list[int]:
        """Return the start of a running sum."""
        return [int(at == group) for at in range(3 * group)]

    def add_multiples(self, total: list[int], terms: Sequence[tuple[int, Point]]) -> Point:
        """Check and add the terms, and end the running sum."""
        group = group_of(terms[0][1])
        program = f"g{group}sum"
        for batch in _batches(terms, MAX_TERMS[group]):
            for _, point in batch:
                self.run(program, "check", point)
            words = [word for scalar, point in batch for word in (scalar, *point)]
            total = self.run(program, f"terms{len(batch)}", total + words)
        return self.run(program, "affine", total)

    def check_for_pairing(self, *points: Point) -> None:
        """Take a job for each point, to check it with the pairing's own program."""
        for point in points:
            self.run("pairing", "check" if group_of(point) == G1 else "check_g2", point)

    def cancel(self, pairs: Sequence[tuple[Point, Point]], product: list[int] = GT_ONE) -> None:
        """Multiply pairings into `product`, which they make one. A pair may be in either order."""
        for batch in _batches(pairs, MAX_BATCH):
            words = [word for pair in batch for point in sorted(pair, key=len) for word in point]
            product = self.run("pairing", f"accumulate{len(batch)}", product + words)
        assert self.run("pairing", "finish", product) == GT_ONE
