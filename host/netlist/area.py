"""A core's size. What a technology does not have is None."""

from dataclasses import asdict, dataclass

from litepair.boards.board import Chip


@dataclass(frozen=True, kw_only=True)
class Area:
    """What a design takes of an FPGA, or of standard cells. What a target does not have is None."""

    luts: int | None = None  # Those used as RAM, shift register or carry included.
    ffs: int
    dsps: int | None = None
    brams: float | None = None
    gates: int | None = None  # In NAND2 equivalents, without the RAMs.
    ram_bits: int | None = None  # In the RAMs that `gates` leaves out.

    def times(self, copies: int) -> "Area":
        """Return the area of several copies."""
        return Area(**{key: count and count * copies for key, count in asdict(self).items()})

    def fits(self, chip: Chip) -> bool:
        """Whether the FPGA has enough of each kind of cell."""
        keys = "luts", "ffs", "dsps", "brams"
        return all((getattr(self, key) or 0) <= getattr(chip, key) for key in keys)
