"""A round of AES in either direction, with one inverter per byte for both.

A byte is inverted as high * y + low over the subfield GF(16), where y^2 = y + n. Its inverse is
(high * y + high + low) / (n * high^2 + high * low + low^2), which takes no table of 256 entries.
"""

from functools import reduce
from itertools import accumulate, repeat
from operator import xor

from migen import Mux

from litepair.gateware.logic import Expression
from litepair.gateware.models.aes import affine, multiply, xtime
from litepair.gateware.units.block.bit_planes import PlaneLogic, Planes

# A root of w^4 + w + 1, and y. Of all the choices, these change basis with the fewest XORs.
_W, _Y = 0xE1, 0x42
_SUBFIELD = list(accumulate(repeat(_W, 3), multiply, initial=1))
_BASIS = _SUBFIELD + [multiply(each, _Y) for each in _SUBFIELD]
# The byte that each value of high << 4 | low stands for.
_BYTES = [reduce(xor, (x * (at >> bit & 1) for bit, x in enumerate(_BASIS))) for at in range(256)]
_PAIRS = [_BYTES.index(byte) for byte in range(256)]
_AFFINE = [affine(byte) for byte in _BYTES]


def _nibble_product(both: int) -> int:
    return _PAIRS[multiply(_BYTES[both >> 4], _BYTES[both & 15])]


def _norm(pair: int) -> int:
    return _PAIRS[multiply(_BYTES[pair], _BYTES[pair ^ pair >> 4])]


def _nibble_inverse(nibble: int) -> int:
    return next((x for x in range(16) if _nibble_product(x << 4 | nibble) == 1), 0)


class RoundLogic(PlaneLogic):
    """A module that can build AES's steps on bit planes, as logic with no registers."""

    def substituted(self, state: Planes) -> Planes:
        """Return each byte through the forward S-box."""
        pairs = self.mapped("pairs", state, _PAIRS.__getitem__)
        return self.mapped("substituted", self._inverse(pairs), _AFFINE.__getitem__)

    def round(
        self, state: Planes, key: Planes, decrypts: Expression, is_last: Expression
    ) -> Planes:
        """Return the state after one round. With `is_last`, the columns are not mixed.

        Decryption adds its key before it mixes, and so takes encryption's round keys.
        """
        forward = self.permuted("forward", state, lambda at: 5 * at % 16)
        back = self.permuted("back", state, lambda at: 13 * at % 16)
        pairs = self.choose(
            "pairs",
            decrypts,
            self.mapped("back_pairs", back, _AFFINE.index),
            self.mapped("forward_pairs", forward, _PAIRS.__getitem__),
        )
        inverse = self._inverse(pairs)
        unmixed = self.choose(
            "unmixed",
            decrypts,
            self.xor("keyed", self.mapped("restored", inverse, _BYTES.__getitem__), key),
            self.mapped("substituted", inverse, _AFFINE.__getitem__),
        )
        mixed = self.choose("kept", is_last, unmixed, self._mixed(unmixed, decrypts))
        return self.xor("round", mixed, [Mux(decrypts, 0, plane) for plane in key])

    def _inverse(self, pairs: Planes) -> Planes:
        scale = self.mapped("scale", self.mapped("norm", pairs, _norm), _nibble_inverse)
        low, high = self.xor("both", pairs[:4], pairs[4:]), pairs[4:]
        return [
            *self.mapped("low", low + scale, _nibble_product),
            *self.mapped("high", high + scale, _nibble_product),
        ]

    def _mixed(self, state: Planes, decrypts: Expression) -> Planes:
        """InvMixColumns is MixColumns after adding 4 * (a byte + the one two rows on)."""
        gaps = self.xor("gaps", state, self._rows_on(state, 2))
        fourfold = self.mapped("fourfold", gaps, lambda byte: xtime(xtime(byte)))
        state = self.xor("prepared", state, [Mux(decrypts, plane, 0) for plane in fourfold])
        following = self._rows_on(state, 1)
        sums = self.xor("sums", state, following)
        doubled = self.mapped("doubled", sums, xtime)
        return self.xor("mixed", doubled, following, self._rows_on(sums, 2))

    def _rows_on(self, state: Planes, rows: int) -> Planes:
        return self.permuted("turned", state, lambda at: at // 4 * 4 + (at + rows) % 4)
