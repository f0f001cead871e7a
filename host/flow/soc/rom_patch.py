"""Replaces a ROM's contents in a routed ECP5 configuration, wherever synthesis has put its bits.

The design is routed with noise in the ROM. Each run of one bit position over 512 addresses is
then unique, and can be looked for in every block RAM, in each shape that a block can take.
"""

import re
from collections.abc import Iterator
from random import Random

from litepair.host.errors import BuildError

RUN = 512
BLOCK_WORDS, WORD_BITS = 2048, 9
_BLOCK = re.compile(r"(?<=\n\.bram_init )(\d+\n)([0-9a-f \n]+)")


def noise_like(contents: str) -> str:
    """Return a $readmemh file of the same shape, and the same each time."""
    rng = Random(0)
    return "".join(f"{rng.getrandbits(4 * len(line)):0{len(line)}x}\n" for line in contents.split())


def replace_rom(configuration: str, noise: str, contents: str) -> str:
    """Return a routed configuration with `contents` where the ROM held `noise`.

    Both are $readmemh files of one shape. Raise BuildError if part of the noise is not found.
    """
    replacements = dict(zip(_runs(noise), _runs(contents), strict=True))
    missing = set(replacements)
    layouts = list(_layouts())

    def patch(block: re.Match[str]) -> str:
        old = "".join(f"{int(word, 16):0{WORD_BITS}b}"[::-1] for word in block[2].split())
        new = list(old)
        for positions in layouts:
            if (run := "".join(map(old.__getitem__, positions))) in replacements:
                missing.discard(run)
                for position, bit in zip(positions, replacements[run], strict=True):
                    new[position] = bit
        bits = "".join(new)
        words = (int(bits[at : at + WORD_BITS][::-1], 2) for at in range(0, len(bits), WORD_BITS))
        return block[1] + re.sub(r"\w+", lambda _: f"{next(words):03x}", block[2])

    patched = _BLOCK.sub(patch, configuration)
    if missing:
        raise BuildError(f"{len(missing)} parts of the ROM were not found in the routed design")
    return patched


def _runs(contents: str) -> Iterator[str]:
    lines = [f"{int(line, 16):0{4 * len(line)}b}" for line in contents.split()]
    for start in range(0, len(lines), RUN):
        yield from map("".join, zip(*lines[start : start + RUN], strict=True))


def _layouts() -> Iterator[list[int]]:
    """Yield the places in a block where a run can lie. The narrow shapes skip every ninth bit."""
    every_bit = list(range(BLOCK_WORDS * WORD_BITS))
    without_parity = [position for position in every_bit if position % WORD_BITS != 8]
    for width in (1, 2, 4, 9, 18, 36):
        usable = without_parity if width < WORD_BITS else every_bit
        for start in range(0, len(usable), RUN * width):
            for column in range(width):
                yield usable[start + column : start + RUN * width : width]
