"""How DSPs and RAMs count as area.

A hard block is worth the LUTs that take the same share of the target's reference part.
"""

from litepair.boards.board import CHIPS

REFERENCE_PARTS = {"artix7": "XC7A35T", "ecp5": "LFE5U-85F"}
# Assumed: a RAM's cell has six transistors to a NAND2's four, but is packed more tightly.
GATES_PER_RAM_BIT = 1


def block_weights(target: str) -> dict[str, float]:
    """Return the LUTs, or gates, that one of each kind of block counts as, by its key in a row."""
    if target not in REFERENCE_PARTS:
        return {"ram_bits": GATES_PER_RAM_BIT}
    chip = CHIPS[REFERENCE_PARTS[target]]
    return {"dsps": round(chip.luts / chip.dsps), "brams": round(chip.luts / chip.brams)}


def block_areas(design: object, target: str) -> dict[str, float]:
    """Return what each kind of block counts as in all. `design` is a row or an `Area`."""
    return {key: (getattr(design, key) or 0) * x for key, x in block_weights(target).items()}
