"""The defences against power analysis, each of which a design can switch off."""

from enum import StrEnum

from litepair.host.algebra.field import Element, Word


class Defence(StrEnum):
    """An item of an engine's `defences`."""

    BLINDING = "blinding"  # A random multiple of the order is added to each scalar.
    COORDINATES = "coordinates"  # Projective coordinates, and so tables, get a random factor.
    MASKING = "masking"  # A signature's arithmetic modulo the order sees only masked values.
    SELECTS = "selects"  # The scalar's bits are in two shares, which steer balanced selects.


Defences = frozenset[Defence]
ALL_DEFENCES: Defences = frozenset(Defence)
NO_DEFENCES: Defences = frozenset()


def protects_multiples(defences: Defences) -> bool:
    """Whether secret scalars go to the programs of this package, and not to the bare ones."""
    return bool(defences - {Defence.MASKING})


def scale_from(word: Word, defences: Defences) -> Element:
    """Return the factor of the projective coordinates: a random word, or 1 without that defence."""
    scale = word.to_element()
    return scale if Defence.COORDINATES in defences else scale.constant(1)
