"""A device among threads, signals and other processes."""

import multiprocessing
import select
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from hashlib import sha256
from threading import Barrier

import pytest

from litepair.host.api import connect
from litepair.host.errors import LinkError

# It interrupts its whole process group, as a terminal does: between calls, and then within one.
# Its last call is still waiting behind the long one when the test kills it.
INTERRUPTED = """
import os, signal, threading, time
from litepair.host.api import connect

def interrupted(call, *arguments):
    threading.Timer(0.2, os.killpg, (0, signal.SIGINT)).start()
    try:
        call(*arguments)
    except KeyboardInterrupt:
        pass

signal.signal(signal.SIGINT, signal.default_int_handler)
device = connect()
interrupted(time.sleep, 60)
print(device.ping(b"alive").decode(), flush=True)
interrupted(device.bench, "pair", "bn254", 1000)
threading.Timer(0.2, print, ["busy"], {"flush": True}).start()
device.ping(b"late")
"""


def test_each_thread_gets_its_own_result(device):
    messages = [bytes([number]) * 40 for number in range(16)]
    with ThreadPoolExecutor(4) as pool:
        digests = list(pool.map(device.sha256, messages, timeout=120))
    assert digests == [sha256(message).digest() for message in messages]


def test_each_thread_has_its_own_cost(device):
    both_done = Barrier(2, timeout=120)

    def cost_of(line):
        device.run(line)
        both_done.wait()
        return device.cost

    with ThreadPoolExecutor(2) as pool:
        engine, none = pool.map(cost_of, ["ecmul b163 1", "ping 00"])
    assert (engine.cycles > 0, none) == (True, None)


def test_a_forked_process_cannot_take_its_parents_replies(device):
    def child():
        with pytest.raises(LinkError, match="another process"):
            device.ping(b"child")

    process = multiprocessing.get_context("fork").Process(target=child)
    process.start()
    process.join()
    assert (process.exitcode, device.ping(b"parent")) == (0, b"parent")


def test_a_closed_device_says_so():
    with connect() as device:
        pass
    with pytest.raises(LinkError, match="closed"):
        device.info()


def test_the_simulator_outlives_ctrl_c_but_not_its_parent():
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "bufsize": 0}
    command = [sys.executable, "-c", INTERRUPTED]
    with subprocess.Popen(command, start_new_session=True, **pipes) as parent:
        said = [parent.stdout.readline(), parent.stdout.readline()]
        parent.kill()
        assert said == [b"alive\n", b"busy\n"]
        # The simulator inherited standard error, so that pipe ends when the simulator does.
        while True:
            assert select.select([parent.stderr], [], [], 30)[0], "the simulator still runs"
            if not parent.stderr.read(1 << 16):
                break
