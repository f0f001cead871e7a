"""The options that say where a sweep's or a search's work runs."""

import os
from functools import partial
from typing import Annotated, NamedTuple

import typer

from litepair.host.errors import InputError
from litepair.host.sweep.pool import OpenPool, cluster_pool, local_pool

# A job can take 2 GiB, so a machine with many cores does not get one on each unasked.
MAX_DEFAULT_JOBS = 4

Jobs = Annotated[
    int | None,
    typer.Option(
        "--jobs", "-j", min=1, help="Netlists to work on at once. [default: the cores, up to 4]"
    ),
]
Scheduler = Annotated[
    str | None, typer.Option(metavar="ADDRESS", help="Run the points on this Dask cluster.")
]


class Pool(NamedTuple):
    """How to open the executor, and among how many workers to share small jobs."""

    open: OpenPool
    jobs: int


def choose_pool(jobs: int | None, scheduler: str | None) -> Pool:
    """Return this machine's, or else the cluster's."""
    if scheduler and jobs:
        raise InputError("--jobs is for this machine; a cluster's workers set their own --nthreads")
    if scheduler:
        return Pool(partial(cluster_pool, scheduler), MAX_DEFAULT_JOBS)
    jobs = jobs or min(os.cpu_count() or 1, MAX_DEFAULT_JOBS)
    return Pool(partial(local_pool, jobs), jobs)
