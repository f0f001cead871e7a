"""A scalar's bits, each as the exclusive or of a share and a mask, which steer selects in turn.

A flag switches a few wires of its own, however well a select is balanced. One trace then shows it
more often than chance does. No wire carries a bit that is split in this way, so no cycle's mean
power depends on it.

A word of shares holds each bit one place higher than its word of masks does, and is shifted after
its use where that one is shifted before it. So within a step, a share never follows its own mask
on a wire.
"""

from dataclasses import dataclass, replace
from typing import Self, TypeVar

from litepair.host.algebra.field import Bits, Element, Flag, Word
from litepair.host.algorithms.protected.defences import Defence, Defences

T = TypeVar("T")


@dataclass(frozen=True)
class SharedBit:
    """A bit that is set if its share differs from its mask. With no mask it is a plain flag."""

    share: Flag
    mask: Flag | None

    def select(self, if_true: T, if_false: T) -> T:
        """Do as `Flag.select`."""
        if self.mask is not None:
            if_true, if_false = self.mask.select((if_false, if_true), (if_true, if_false))
        return self.share.select(if_true, if_false)


@dataclass(frozen=True)
class SharedBits:
    """The unread bits of a scalar, most significant first."""

    shares: Bits
    masks: Bits | None

    @classmethod
    def of(cls, shares: Word, masks: Word, count: int, defences: Defences) -> Self:
        """Return the lowest `count` bits that two words hold."""
        is_masked = Defence.SELECTS in defences
        return cls(shares.to_bits(count + 1), masks.to_bits(count + 1) if is_masked else None)

    def _take_mask(self, noise: Element | None) -> tuple[Flag | None, Self]:
        if self.masks is None:
            return None, self
        _, masks = self.masks.take(1)
        (mask,), _ = masks.take(1)
        return mask.balanced(noise), replace(self, masks=masks)

    def take_mask_after(self, earlier: Element, *, noise: Element) -> tuple[Flag, Self]:
        """Return the next bit's mask, and what is left once both it and its share are taken.

        Both words shift only after `earlier`. If the share's selects lead to that, they part these
        shifts from those of the bit before, and the multiplier covers them.
        """
        assert self.masks is not None
        shares, masks = self.shares.rest_after(earlier), self.masks.rest_after(earlier)
        (mask,), _ = masks.take(1)
        return mask.balanced(noise), replace(self, shares=shares, masks=masks)

    def take_share(self, noise: Element | None = None) -> tuple[Flag, Self]:
        """Return the next bit's share, and what is left."""
        (share,), shares = self.shares.take(1)
        return share if self.masks is None else share.balanced(noise), replace(self, shares=shares)

    def take(self, noise: Element | None) -> tuple[SharedBit, Self]:
        """Return the next bit, and what is left. `noise` is as for `Flag.balanced`."""
        mask, rest = self._take_mask(noise)
        share, rest = rest.take_share(noise)
        return SharedBit(share, mask), rest
