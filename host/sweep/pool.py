"""Where batches run: in processes on this machine, or on a Dask cluster."""

from collections.abc import Callable, Iterator
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import AbstractContextManager, contextmanager
from threading import Thread

from litepair.host.errors import InputError, LinkError, MissingToolError
from litepair.host.flow.processes import GRACE_SECONDS
from litepair.host.flow.progress import note
from litepair.host.sweep.worker import RUNNING

CONNECT_SECONDS = 10
FIRST_WORKER_SECONDS = 60

OpenPool = Callable[[], AbstractContextManager[Executor]]


@contextmanager
def local_pool(jobs: int) -> Iterator[Executor]:
    """Give an executor that runs `jobs` batches at once. Leaving the block ends any left."""
    pool = ThreadPoolExecutor(jobs)
    try:
        yield pool
    finally:
        pool.shutdown(wait=False, cancel_futures=True)
        # A thread may be about to start its process, so one look would not find them all.
        waiter = Thread(target=pool.shutdown)
        waiter.start()
        while waiter.is_alive():
            for process in list(RUNNING):
                process.terminate()
            waiter.join(GRACE_SECONDS)


@contextmanager
def cluster_pool(address: str) -> Iterator[Executor]:
    """Connect to the Dask scheduler at `address`, and give its executor once it has a worker."""
    try:
        from distributed import Client
    except ImportError:
        raise MissingToolError(
            "--scheduler needs Dask. Install it with `pip install 'litepair[cluster]'`."
        ) from None
    try:
        client = Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except ValueError as error:
        raise InputError(f"--scheduler {address}: {error}") from None
    except OSError:
        raise LinkError(f"no Dask scheduler answered at {address} in {CONNECT_SECONDS} s") from None
    with client:
        note(f"Waiting for a worker of {address}")
        try:
            client.wait_for_workers(1, timeout=FIRST_WORKER_SECONDS)
        except TimeoutError:
            raise LinkError(f"{address} had no worker after {FIRST_WORKER_SECONDS} s") from None
        yield client.get_executor(pure=False)
