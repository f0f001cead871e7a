"""`litepair baseline`."""

import json
from collections.abc import Sequence
from typing import Annotated

import typer

from litepair.host.algebra.finite_field import encoded_bytes
from litepair.host.cli.registry import register_action
from litepair.host.errors import InputError, LitePairError
from litepair.host.flow.progress import note
from litepair.host.studies.eta_software.build import MAX_THREADS
from litepair.host.studies.eta_software.points import COORDINATES, CURVE, parse_points
from litepair.host.studies.eta_software.program import PATHS, Program
from litepair.host.studies.eta_software.tables import BROKEN, print_timings, to_json
from litepair.host.studies.eta_software.threads import (
    available_cores,
    default_threads,
    parse_threads,
)
from litepair.host.studies.eta_software.timing import SAMPLES_PER_PASS, time_paths


@register_action
def baseline(
    points: Annotated[
        list[str] | None,
        typer.Argument(
            metavar=" ".join(COORDINATES),
            help="Pair these two points, in hex, and print gt instead of timings.",
        ),
    ] = None,
    threads: Annotated[
        str | None,
        typer.Option(
            metavar="N,N...",
            help=f"Each from 1 to {MAX_THREADS}. [default: powers of two up to the cores]",
        ),
    ] = None,
    path: Annotated[
        list[str] | None,
        typer.Option(
            metavar="NAME,NAME...",
            help=f"Any of {', '.join(PATHS)}. [default: all that this processor can run]",
        ),
    ] = None,
    passes: Annotated[
        int,
        typer.Option(
            min=1,
            max=1000,
            metavar="N",
            help=f"Each samples every figure {SAMPLES_PER_PASS} times. A busy machine needs more.",
        ),
    ] = 10,
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON object.")] = False,
) -> None:
    """Time the eta_T pairing in software on this machine.

    This is Aranha, López and Hankerson's parallel pairing over GF(2^1223). It is broken, and
    serves comparison only.
    """
    cores = available_cores()
    counts = default_threads(cores) if threads is None else parse_threads(threads)
    chosen = _parse_paths(path or [])
    words = parse_points(points) if points else None
    program = Program()
    for name in chosen:
        program.require(name)
    paths = chosen or program.paths

    if words:
        _print_pairing(program, paths, counts, words, as_json=as_json)
        return
    timings, samples = time_paths(program, paths, counts, passes), passes * SAMPLES_PER_PASS
    if as_json:
        print(json.dumps(to_json(timings, samples=samples, cores=cores)))
    else:
        print_timings(timings, samples=samples, cores=cores)


def _parse_paths(options: Sequence[str]) -> list[str]:
    names = [name.strip().lower() for option in options for name in option.split(",")]
    for name in names:
        if name not in PATHS:
            raise InputError(f"--path {name!r}: unknown path; allowed: {', '.join(PATHS)}")
    return list(dict.fromkeys(names))


def _print_pairing(
    program: Program,
    paths: Sequence[str],
    counts: Sequence[int],
    words: Sequence[int],
    *,
    as_json: bool,
) -> None:
    results = {program.pair(path, n, [words])[0].values for path in paths for n in counts}
    if len(results) > 1:
        raise LitePairError("wrong answer: the result depends on the path or on the threads")
    gt = [value.to_bytes(encoded_bytes(CURVE.field)).hex() for value in results.pop()]
    note(BROKEN)
    print(json.dumps({"ok": True, "gt": gt}) if as_json else f"ok gt={','.join(gt)}")
