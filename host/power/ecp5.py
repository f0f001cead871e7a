"""The area of an ECP5 netlist."""

from collections import Counter

from litepair.host.power.area import Area
from litepair.host.power.cells import Netlist

# A carry cell is two LUT4s. A 16 x 4 RAM is four, and blocks two more for its write port.
_LUTS = {"LUT4": 1, "CCU2C": 2, "TRELLIS_DPR16X4": 6}


def area(netlist: Netlist) -> Area:
    cells = Counter(cell.kind for cell in netlist.cells)
    return Area(
        luts=sum(size * cells[kind] for kind, size in _LUTS.items()),
        ffs=cells["TRELLIS_FF"],
        dsps=cells["MULT18X18D"],
        brams=cells["DP16KD"],
    )
