"""Fills the cache for a design's tables from a second process, which starts at their far end.

The cache's locks keep the two from doing anything twice. Nothing depends on the helper: what it
does not finish, the first process does itself.
"""

import os
import pickle
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from subprocess import DEVNULL
from tempfile import TemporaryFile

from litepair.host.algorithms.protected.programs import is_used_with
from litepair.host.design import Design
from litepair.host.errors import CompileError
from litepair.host.flow.microcode import install
from litepair.host.flow.processes import collect_less_often, started
from litepair.host.flow.samples import transcript_of
from litepair.host.operations.catalogue import PROTOCOLS, find_protocol
from litepair.host.operations.entries import built_in_programs

# Tables that are small, or mostly cached, are done before the helper has cost anything.
_DELAY_S = 2
_PROGRAM = f"import time; time.sleep({_DELAY_S}); import {__name__} as helper; helper.main()"


@contextmanager
def helped(design: Design) -> Iterator[None]:
    """Keep a helper at work on the design's built-in programs and samples during the block."""
    if os.cpu_count() == 1:
        yield
        return
    with TemporaryFile() as file:
        pickle.dump(design, file)
        file.seek(0)
        # Without -P, the user's files in this folder could hide the modules that it imports.
        command = [sys.executable, "-P", "-c", _PROGRAM]
        with started(command, stdin=file, stdout=DEVNULL, stderr=DEVNULL):
            yield


def main() -> None:
    """Work on the design that comes pickled on standard input. It loads no plug-in."""
    collect_less_often()
    design: Design = pickle.load(sys.stdin.buffer)
    curves = [x for x in design.all_curves if design.profile.has_curve(x) and design.engines_for(x)]
    for operation, command in reversed(PROTOCOLS.items()):
        for curve in reversed(curves):
            if design.profile.has_command(command.name) and find_protocol(operation, curve):
                transcript_of(operation, curve, defences=design.defences_for(curve))
    for curve in reversed(curves):
        for name in reversed(built_in_programs(curve)):
            is_used = is_used_with(name, design.defences_for(curve))
            if is_used and design.profile.has_program(curve, name):
                with suppress(CompileError):
                    install(design, curve, name)
