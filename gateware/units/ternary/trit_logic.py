"""The GF(3^m) circuits that the ternary units share."""

from collections.abc import Sequence

from migen import C, Cat, If, Mux, Signal

from litepair.gateware.logic import Expression, Logic, one_hot, tree
from litepair.gateware.models.trits import Trinomial, Trits


def planes_of(word: Signal, degree: int) -> Trits:
    """Split a register's word into its planes: `degree` bits of ones, and the twos above them."""
    return Trits(word[:degree], word[degree : 2 * degree])


def word_of(a: Trits) -> Expression:
    """Undo `planes_of`, without the register's spare top bits."""
    return Cat(a.ones, a.twos)


def part(a: Trits, span: slice | int) -> Trits:
    """Return one coefficient or a slice of them, moved down to start at x^0."""
    return Trits(a.ones[span], a.twos[span])


def joined(*parts: Trits) -> Trits:
    """Return the coefficients of all the parts in a row, the first part lowest."""
    return Trits(Cat(*(each.ones for each in parts)), Cat(*(each.twos for each in parts)))


def chosen(*choices: tuple[Expression, Trits]) -> Trits:
    """Return the value whose condition holds, or zero; at most one condition may hold."""
    return Trits(
        one_hot(*((condition, each.ones) for condition, each in choices)),
        one_hot(*((condition, each.twos) for condition, each in choices)),
    )


def either(condition: Expression, a: Trits, b: Trits) -> Trits:
    """Return a while `condition` holds, and otherwise b."""
    return Trits(Mux(condition, a.ones, b.ones), Mux(condition, a.twos, b.twos))


def new_trits(name: str, length: int) -> Trits:
    """Return undriven signals for `length` coefficients. They are data, so reset leaves them."""
    return Trits(*(Signal(length, name=f"{name}_{plane}", reset_less=True) for plane in "12"))


class TritLogic(Logic):
    """A module that can build arithmetic on `Trits`. Only `load` and `held` add registers."""

    def trits(self, name: str, length: int, value: Trits) -> Trits:
        """Return `value` as named wires of exactly `length` coefficients."""
        return Trits(*(self.wire(name, length, plane) for plane in (value.ones, value.twos)))

    def load(self, register: Trits, value: Trits, enable: Expression) -> Trits:
        """Store `value` when `enable` is high, and return `register`.

        If several loads of one register are enabled in a cycle, the one that was added last wins.
        """
        self.sync += If(enable, register.ones.eq(value.ones), register.twos.eq(value.twos))
        return register

    def held(self, name: str, value: Trits, enable: Expression) -> Trits:
        """Return a new register that takes `value` in each cycle in which `enable` is high."""
        return self.load(new_trits(name, len(value.ones)), value, enable)

    def total(self, length: int, terms: Sequence[Trits]) -> Trits:
        """Return the sum of the terms, by a balanced tree of adders of `length` coefficients."""
        summed: Trits = tree(lambda a, b: self.trits("sum", length, a + b), terms)
        return summed

    def reduced(self, a: Trits, field: Trinomial) -> Trits:
        """Return a polynomial of any length modulo the field's trinomial."""
        while len(a.ones) > field.degree:
            low, excess = part(a, slice(field.degree)), part(a, slice(field.degree, None))
            length = max(field.degree, len(excess.ones) + field.middle)
            a = self.total(length, [low, -excess, excess << field.middle])
        return a

    def cubed(self, a: Trits, field: Trinomial) -> Trits:
        """Return a^3 in the field, by spreading the coefficients over every third power."""
        gap = Trits(C(0, 2), C(0, 2))
        spread = joined(*(joined(part(a, at), gap) for at in range(field.degree)))
        return self.reduced(self.trits("spread", 3 * field.degree - 2, spread), field)
