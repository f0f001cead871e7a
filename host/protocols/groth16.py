"""The verification of Groth16 proofs."""

from collections.abc import Sequence
from functools import partial
from itertools import islice, zip_longest
from math import ceil

from litepair.host.algebra.curve import PairingCurve
from litepair.host.algebra.field import Word, call
from litepair.host.algebra.program import Entry
from litepair.host.algorithms.curves.endomorphisms import has_endomorphism, sum_of_multiples
from litepair.host.algorithms.curves.group_law import complete_add
from litepair.host.algorithms.curves.subgroups import are_in_g1, is_exact_for_g2
from litepair.host.algorithms.curves.sums import scalar_bytes
from litepair.host.algorithms.pairing.final_exponent import final_exponentiation
from litepair.host.algorithms.pairing.miller import checking_miller_loop, loop_relation
from litepair.host.algorithms.pairing.programs import GT_WORDS, gt_value
from litepair.host.algorithms.registry import find_program, register_algorithm
from litepair.host.algorithms.words import Group, all_in_range, encode
from litepair.host.operations.declaration import (
    CURVE,
    Argument,
    Command,
    Intake,
    Kind,
    Operation,
    Words,
    register_command,
)
from litepair.host.operations.recorder import G1, G2, GT_ONE, Exchange, Recorder

_KEY_WORDS = GT_WORDS + 2 * 4
_WORDS = _KEY_WORDS + 8 + 2 * 2 + 1  # With the proof, and L's two points and scalar.


@register_algorithm("groth16", PairingCurve)
def _entries(curve: PairingCurve) -> dict[str, Entry]:
    if not (find_program(curve, "g1sum") and has_endomorphism(Group(curve))):
        return {}
    is_possible = is_exact_for_g2(loop_relation(curve), curve)
    return {"product": Entry(partial(_product, curve), _WORDS)} if is_possible else {}


def _product(curve: PairingCurve, words: Sequence[Word]) -> list[Word]:
    """Take a prepared key, a proof, and L as two points and the scalar of the second.

    The key is alpha and beta's Miller value, gamma and delta. Give a flag that is set if the other
    points are finite and pass their checks, and then the product of the four pairings.
    """
    g1, g2, rest = Group(curve), Group(curve, 2), iter(words[GT_WORDS:])
    gamma, delta, a, b, c, base, last = (
        group.affine(list(islice(rest, 2 * group.parts))) for group in (g2, g2, g1, g2, g1, g1, g1)
    )
    (scalar,) = rest
    is_regular = all_in_range(words[_KEY_WORDS:-1]) & b.satisfies(g2.equation)
    is_regular &= are_in_g1([a, c, base, last], curve)

    multiple = sum_of_multiples([(scalar, last.projective())], 8 * scalar_bytes(curve), g1)
    weighed = call(complete_add, base.projective(), multiple, g1.equation)
    is_regular = is_regular.unless(weighed.z.is_zero())
    pairs = (-a, b), (weighed.affine(), gamma), (c, delta)
    f, is_in_g2 = call(checking_miller_loop, pairs, curve)
    f *= call(gt_value, tuple(words[:GT_WORDS]), curve)
    return encode((is_regular & is_in_g2, call(final_exponentiation, f, curve)))


def _verify(r: Recorder) -> Exchange:
    """One public input, and a key seen before. Its logarithms give a proof without a circuit."""
    alpha, beta, gamma, delta, ic0, ic1, x, a, b = (r.random_scalar() for _ in range(9))
    c = (a * b - alpha * beta - (ic0 + x * ic1) * gamma) * pow(delta, -1, r.curve.order)
    key = [r.public(alpha), *(r.public(k, G2) for k in (beta, gamma, delta))]
    ic, proof = [r.public(ic0), r.public(ic1)], [r.public(a), r.public(b, G2), r.public(c)]
    prepared = r.run("pairing", "accumulate1", GT_ONE + key[0] + key[1])
    r.begin()
    if r.has("groth16"):
        words = [word for point in (*key[2:], *proof, *ic) for word in point]
        assert r.run("groth16", "product", [*prepared, *words, x]) == [1, *GT_ONE]
    else:
        r.run("g1sum", "check", ic[0])
        weighed = r.add_multiples(r.run("g1sum", "add", r.infinity(G1) + ic[0]), [(x, ic[1])])
        minus_a = r.run("g1sum", "negate", proof[0])
        r.check_for_pairing(*proof)
        r.cancel([(minus_a, proof[1]), (weighed, key[2]), (proof[2], key[3])], prepared)
    key_bytes, proof_bytes = (b"".join(map(r.to_bytes, each)) for each in (key + ic, proof))
    return Exchange(
        [r.curve.name, key_bytes, proof_bytes, x.to_bytes(ceil(r.curve.order.bit_length() / 8))]
    )


def _term_by_term(head: Words, rest: Words) -> tuple[Words, Words]:
    """KEY stops after IC's first point, and each other point goes with its input."""
    words, ((_, inputs),) = dict(head), rest
    key, point_digits = words["KEY"], len(words["PROOF"]) // 4 or 1
    words["KEY"], later = key[: 8 * point_digits], key[8 * point_digits :]
    points = _cut(later, point_digits)
    numbers = _cut(inputs, 2 * (len(inputs) // 2 // (len(points) or 1) or 1))
    terms = zip_longest(points, numbers, fillvalue="")
    return [*words.items()], [x for point, k in terms for x in (("IC", point), ("INPUT", k))]


def _cut(digits: str, size: int) -> list[str]:
    return [digits[at : at + size] for at in range(0, len(digits), size)]


_VERIFY = Operation(
    summary="check a proof",
    arguments=[
        CURVE,
        Argument("KEY"),
        Argument("PROOF"),
        Argument("INPUTS", is_long=True),
        Argument("insecure-key", Kind.KEYWORD, is_optional=True),
    ],
    intake=Intake("lp_groth16_intake", [Argument("IC"), Argument("INPUT")], _term_by_term),
    is_check=True,
    sample=_verify,
)
register_command(
    Command(
        name="groth16",
        summary="check a Groth16 proof",
        operations=[_VERIFY],
        programs=["g1sum", "pairing"],
        shortcuts=["groth16"],
    )
)
