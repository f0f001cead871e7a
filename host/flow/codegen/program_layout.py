"""Gives each of a curve's programs its place in an engine, so that several can stay loaded."""

from collections.abc import Mapping
from dataclasses import replace

from litepair.host.flow.microcode import Installed


def laid_out(programs: Mapping[str, Installed]) -> dict[str, Installed]:
    """Return the programs with their bases. Where two overlap, loading one drops the other's part.

    An engine's longest program starts at word 0, and most jobs need only its first part. The others
    follow each other from the top down, and start there again when they would pass the middle.
    """
    placed, last_bases = {}, dict[int, int]()
    for name, each in sorted(programs.items(), key=lambda item: -len(item[1].image.code)):
        top, length, base = each.image.spec.program_words, len(each.image.code), 0
        if (last := last_bases.get(each.engine)) is not None:
            base = last - length if last - length >= top // 2 else top - length
        placed[name], last_bases[each.engine] = replace(each, base=base), base
    return placed
