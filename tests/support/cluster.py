"""A Dask cluster on the loopback address, whose workers each have a cache of their own."""

import os
import subprocess
from contextlib import ExitStack, contextmanager

from distributed import Client

from support.commands import LITEPAIR

WORKERS = "one", "two"
_LOCAL = "--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"


@contextmanager
def cluster(folder):
    """Give the scheduler's address. A worker's cache is the subfolder with its name."""
    found = str(folder / "scheduler.json")

    def start(name, *arguments):
        (folder / name).mkdir()
        process = subprocess.Popen(
            [LITEPAIR.with_name("dask"), *arguments, *_LOCAL, "--scheduler-file", found],
            cwd=folder / name,
            env=os.environ | {"LITEPAIR_CACHE": str(folder / name)},
            stderr=subprocess.DEVNULL,
        )
        stack.enter_context(process)
        stack.callback(process.kill)

    with ExitStack() as stack:
        start("scheduler", "scheduler", "--port", "0")
        for name in WORKERS:
            start(name, "worker", "--nthreads", "1", "--no-nanny")
        with Client(scheduler_file=found, timeout=60) as client:
            client.wait_for_workers(len(WORKERS), timeout=60)
            address = client.scheduler.address
        yield address
