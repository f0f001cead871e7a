"""A simulated SoC whose firmware has one wrong bit."""

import shutil

from litepair.host.design import load_design
from litepair.host.flow.soc.firmware import BARE_METAL
from support.firmwares import simulator_of

ROW_BYTES = 16


def simulator_with_a_flip(design, stored, folder, firmware=BARE_METAL):
    """Copy the design's simulator, and flip the last bit of `stored` wherever its ROM has that."""
    original = simulator_of(load_design(design), firmware)
    rom = shutil.copytree(original.parent, folder / "soc") / "litepair_rom.init"
    data = b"".join(int(row, 16).to_bytes(ROW_BYTES, "little") for row in rom.read_text().split())
    assert stored in data
    data = data.replace(stored, stored[:-1] + bytes([stored[-1] ^ 1]))
    rows = (data[at : at + ROW_BYTES] for at in range(0, len(data), ROW_BYTES))
    rom.write_text("".join(row[::-1].hex() + "\n" for row in rows))
    return rom.with_name(original.name)
