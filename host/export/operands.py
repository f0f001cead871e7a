"""What each register holds before and after a whole operation."""

from typing import NamedTuple

from litepair.host.algebra.curve import Curve, EdwardsCurve, PairingCurve, TateCurve
from litepair.host.algebra.supersingular import BinaryEtaCurve, TernaryEtaCurve
from litepair.host.compiler.image import EntryPoint


class Operands(NamedTuple):
    """The names of registers 0 upwards, and a note in Markdown that explains them."""

    inputs: tuple[str, ...]
    outputs: tuple[str, ...]
    note: str


_MULTIPLE = (
    "The result is k times the point (x, y). k must be below the group's order, and the point must"
    " be of that order."
)
_ZEROS = " A result of all zeros is the point at infinity."
_FP2 = " An element of Fp2 is c0 + c1·i."
_BROKEN = " These pairings are broken, and serve comparison only."
_BASES = {
    PairingCurve: (
        f"The result is the optimal ate pairing of P in G1 and Q in G2.{_FP2} With Fp6 ="
        " Fp2[v]/(v³ - ξ) and Fp12 = Fp6[w]/(w² - v), the coefficient of i^a·v^b·w^c is in"
        " register a + 2b + 6c."
    ),
    TateCurve: (
        f"The result is the reduced Tate pairing of P and Q, in the basis 1, i, v, i·v.{_FP2}"
        " v² is i, and Q stands for the point (x, y·v). The curve is too weak for use."
    ),
    BinaryEtaCurve: (
        "The result is the reduced eta_T pairing of P and Q, in the basis 1, s, t, st, where"
        " s² = s + 1 and t² = t + s." + _BROKEN
    ),
    TernaryEtaCurve: (
        "The result is the reduced eta_T pairing of P and Q, in the basis 1, s, r, sr, r², sr²,"
        " where s² = -1 and r³ = r + b." + _BROKEN
    ),
}
_BYTES = " A register holds 16 bytes, the first highest."
_TASKS = {
    "aes": (
        "Registers 0 and 1 hold the key, from its start, and register 2 the initialisation vector."
        f" The blocks follow, and the results are their ciphertext or plaintext.{_BYTES}"
    ),
    "sha512": (
        "Registers 0 to 3 hold the hash value so far. Whole blocks of the padded message follow,"
        f" and the result is the new hash value.{_BYTES}"
    ),
    "modexp": (
        "The operands are the base, the exponent, the modulus, the multiplier's setting and the"
        " modulus shifted up to the full size. `driver/modexp.c` works out the exponent's form and"
        " the setting, which depend on the engine. The results are the power, and then the bits"
        " that lay below the exponent, moved to the top of their register."
    ),
}


def bare_operands(operation: str, curve: Curve, point: EntryPoint) -> Operands:
    """Return those of `pair`, `ecmul`, `g2mul` or `x25519`."""
    match operation:
        case "ecmul":
            note = _MULTIPLE if isinstance(curve, EdwardsCurve) else _MULTIPLE + _ZEROS
            operands = Operands(("k", "x", "y"), ("x", "y"), note)
        case "g2mul":
            operands = Operands(("k", *_twist()), _twist(), _MULTIPLE + _ZEROS + _FP2)
        case "x25519":
            note = "The result is u of k times the point. The entry does not clamp k."
            operands = Operands(("k", "u"), ("u",), note)
        case _:
            q = _twist("Q.") if isinstance(curve, PairingCurve | TateCurve) else ("Q.x", "Q.y")
            note = next((text for kind, text in _BASES.items() if isinstance(curve, kind)), "")
            operands = Operands(("P.x", "P.y", *q), _numbered("gt", point.outputs), note)
    if (len(operands.inputs), len(operands.outputs)) != (point.inputs, point.outputs):
        return numbered_operands(point, "A plug-in defines this entry, and so the order.")
    return operands


def task_operands(command: str, point: EntryPoint) -> Operands:
    """Return those of work that is on no curve."""
    return numbered_operands(point, _TASKS.get(command, "The C in `driver` shows the order."))


def numbered_operands(point: EntryPoint, note: str) -> Operands:
    """Return those of an entry whose words have no names."""
    return Operands(_numbered("in", point.inputs), _numbered("out", point.outputs), note)


def _twist(prefix: str = "") -> tuple[str, ...]:
    return tuple(f"{prefix}{axis}.{part}" for axis in "xy" for part in ("c0", "c1"))


def _numbered(name: str, count: int) -> tuple[str, ...]:
    return tuple(f"{name}{index}" for index in range(count))
