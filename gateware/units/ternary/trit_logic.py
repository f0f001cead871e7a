"""The GF(3^m) circuits that the ternary units share."""

from collections.abc import Sequence

from migen import C, Cat, If, Mux, Signal

from litepair.gateware.logic import Expression, Logic, one_hot, tree
from litepair.gateware.models.trits import Trinomial, Trits


def planes_of(word: Signal, degree: int) -> Trits:
    return Trits(word[:degree], word[degree : 2 * degree])


def word_of(a: Trits) -> Expression:
    return Cat(a.ones, a.twos)


def part(a: Trits, span: slice | int) -> Trits:
    return Trits(a.ones[span], a.twos[span])


def joined(*parts: Trits) -> Trits:
    return Trits(Cat(*(each.ones for each in parts)), Cat(*(each.twos for each in parts)))


def chosen(*choices: tuple[Expression, Trits]) -> Trits:
    """Return the value whose condition holds, or zero; at most one condition may hold."""
    return Trits(
        one_hot(*((condition, each.ones) for condition, each in choices)),
        one_hot(*((condition, each.twos) for condition, each in choices)),
    )


def either(condition: Expression, a: Trits, b: Trits) -> Trits:
    return Trits(Mux(condition, a.ones, b.ones), Mux(condition, a.twos, b.twos))


def new_trits(name: str, length: int) -> Trits:
    return Trits(*(Signal(length, name=f"{name}_{plane}", reset_less=True) for plane in "12"))


class TritLogic(Logic):
    def trits(self, name: str, length: int, value: Trits) -> Trits:
        return Trits(*(self.wire(name, length, plane) for plane in (value.ones, value.twos)))

    def load(self, register: Trits, value: Trits, enable: Expression) -> Trits:
        """Of several loads in one cycle, the last one written counts."""
        self.sync += If(enable, register.ones.eq(value.ones), register.twos.eq(value.twos))
        return register

    def held(self, name: str, value: Trits, enable: Expression) -> Trits:
        return self.load(new_trits(name, len(value.ones)), value, enable)

    def total(self, length: int, terms: Sequence[Trits]) -> Trits:
        summed: Trits = tree(lambda a, b: self.trits("sum", length, a + b), terms)
        return summed

    def reduced(self, a: Trits, field: Trinomial) -> Trits:
        while len(a.ones) > field.degree:
            low, excess = part(a, slice(field.degree)), part(a, slice(field.degree, None))
            length = max(field.degree, len(excess.ones) + field.middle)
            a = self.total(length, [low, -excess, excess << field.middle])
        return a

    def cubed(self, a: Trits, field: Trinomial) -> Trits:
        """Cubing spreads the coefficients over every third power."""
        gap = Trits(C(0, 2), C(0, 2))
        spread = joined(*(joined(part(a, at), gap) for at in range(field.degree)))
        return self.reduced(self.trits("spread", 3 * field.degree - 2, spread), field)
