"""The eta_T pairings' entry points. A pair is xP, yP, xQ, yQ, and the firmware checks its range."""

from collections.abc import Sequence
from functools import partial

from litepair.host.algebra.field import Word, call
from litepair.host.algebra.program import Entry
from litepair.host.algebra.structure import leaves
from litepair.host.algebra.supersingular import BinaryEtaCurve, EtaCurve, TernaryEtaCurve
from litepair.host.algorithms.eta import binary as eta_binary
from litepair.host.algorithms.eta import ternary as eta_ternary
from litepair.host.algorithms.eta.binary import Quartic
from litepair.host.algorithms.pairing.splitting import Loop
from litepair.host.algorithms.registry import register_algorithm
from litepair.host.algorithms.words import decode

ETA_PAIR_WORDS = 4
PIPELINE_STEP = "step"


def _encode(structure: object) -> list[Word]:
    """An element is its own word here, so this needs no routine."""
    return [value.to_word() for value in leaves(structure)]


def _check(curve: EtaCurve, words: Sequence[Word]) -> list[Word]:
    """Return 1 if both points are on the curve. The pairing is bilinear on all of it."""
    xp, yp, xq, yq = decode(words)
    return _encode(curve.defect(xp, yp).is_zero() & curve.defect(xq, yq).is_zero())


@register_algorithm("pairing", TernaryEtaCurve)
def _ternary_entries(curve: TernaryEtaCurve) -> dict[str, Entry]:
    def pair(words: Sequence[Word]) -> list[Word]:
        f = eta_ternary.start_miller_loop(decode(words), curve)()
        return _encode(eta_ternary.final_exponentiation(f, curve))

    check = partial(_check, curve)
    return {"pair": Entry(pair, ETA_PAIR_WORDS), "check": Entry(check, ETA_PAIR_WORDS)}


def pipeline_entry(curve: TernaryEtaCurve) -> Entry:
    """Return one step of a pipeline of pairings.

    It takes the Miller value of the pair before, and a new pair. It gives the new pair's Miller
    value and the old one's pairing.
    """
    size = curve.embedding_degree

    def step(words: Sequence[Word]) -> list[Word]:
        ending = eta_ternary.start_miller_loop(decode(words[size:]), curve)
        previous = eta_ternary.from_elements(decode(words[:size]), curve)
        result = _encode(eta_ternary.final_exponentiation(previous, curve))
        return _encode(ending()) + result

    return Entry(step, size + ETA_PAIR_WORDS)


@register_algorithm("pairing", BinaryEtaCurve)
def _binary_entries(curve: BinaryEtaCurve) -> dict[str, Entry]:
    loop = binary_loop(curve)

    def pair(words: Sequence[Word]) -> Sequence[Word]:
        return loop.finish(loop.part(0, loop.rounds, words))

    check = partial(_check, curve)
    return {"pair": Entry(pair, ETA_PAIR_WORDS), "check": Entry(check, ETA_PAIR_WORDS)}


def binary_loop(curve: BinaryEtaCurve) -> Loop:
    """Return the binary eta_T pairing in the pieces that several engines can share."""
    size = curve.embedding_degree

    def value(words: Sequence[Word]) -> Quartic:
        return Quartic.from_elements(decode(words))

    return Loop(
        rounds=curve.rounds,
        pair_words=ETA_PAIR_WORDS,
        value_words=size,
        part=lambda start, stop, x: _encode(eta_binary.miller_part(decode(x), curve, start, stop)),
        join=lambda x: _encode(call(Quartic.__mul__, value(x[:size]), value(x[size:]))),
        finish=lambda x: _encode(call(eta_binary.final_exponentiation, value(x), curve)),
    )
