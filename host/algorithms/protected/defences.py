"""The defences against power analysis, each of which a design can switch off."""

from enum import StrEnum

from litepair.host.algebra.field import Element, Flag, Word


class Defence(StrEnum):
    """An item of an engine's `defences`."""

    BLINDING = "blinding"  # A random multiple of the order is added to each scalar.
    COORDINATES = "coordinates"  # Projective coordinates get a random factor, and tables a mask.
    MASKING = "masking"  # A signature's arithmetic modulo the order sees only masked values.
    SELECTS = "selects"  # The scalar's bits steer only balanced selects.


Defences = frozenset[Defence]
ALL_DEFENCES: Defences = frozenset(Defence)
NO_DEFENCES: Defences = frozenset()


def protects_multiples(defences: Defences) -> bool:
    """Whether secret scalars go to the programs of this package, and not to the bare ones."""
    return bool(defences - {Defence.MASKING})


def steering(flag: Flag, defences: Defences) -> Flag:
    """Return a bit of the scalar, as it may steer a select."""
    return flag.balanced() if Defence.SELECTS in defences else flag


def scale_from(word: Word, defences: Defences) -> Element:
    """Return the factor of the projective coordinates: a random word, or 1 without that defence."""
    scale = word.to_element()
    return scale if Defence.COORDINATES in defences else scale.constant(1)
