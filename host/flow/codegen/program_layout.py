"""Gives each of a curve's programs its place in an engine, so that several can stay loaded."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import replace

from litepair.host.flow.microcode import Installed


def laid_out(programs: Mapping[str, Installed]) -> dict[str, Installed]:
    """Return the programs with their bases. Where two overlap, loading one drops the other's part.

    An engine's longest program starts at word 0, and most jobs need only its first part. The others
    follow each other from the top down, and start there again when they would pass the middle.
    """
    placed, floors = {}, defaultdict[int, list[int]](list)
    for name, each in sorted(programs.items(), key=lambda item: -len(item[1].image.code)):
        top, length, bases = (
            each.image.spec.program_words,
            len(each.image.code),
            floors[each.engine],
        )
        if not bases:
            bases.append(0)
        elif bases[-1] - length >= top // 2:
            bases.append(bases[-1] - length)
        else:
            bases.append(top - length)
        placed[name] = replace(each, base=bases[-1])
    return placed
