"""`litepair console` on a terminal."""

import os
import pty
import signal
import subprocess
import time

import pytest

from support.commands import LITEPAIR

KEY, UP_ARROW, CTRL_C = "c0ffee0123456789", "\x1b[A", "\x03"


@pytest.fixture(scope="module")
def type_and_wait():
    keyboard, terminal = pty.openpty()

    def run(text):
        typed, interrupts, _ = text.partition(CTRL_C)
        os.write(keyboard, typed.encode())
        shown = b""
        if interrupts:  # This terminal controls no process, so it would send no signal.
            while not shown.endswith(typed.encode()):
                shown += os.read(keyboard, 4096)
            time.sleep(0.2)  # Python notices a signal only while readline waits for a key.
            console.send_signal(signal.SIGINT)
        while not shown.endswith(b"litepair> "):
            shown += os.read(keyboard, 4096)
        return shown.decode()

    with subprocess.Popen(
        [LITEPAIR, "console"],
        env=os.environ | {"TERM": "dumb"},
        stdin=terminal,
        stdout=terminal,
        stderr=subprocess.DEVNULL,
        # A shell's background jobs start with the signal ignored.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as console:
        os.close(terminal)
        run("")
        yield run
        os.write(keyboard, b"exit\n")
    os.close(keyboard)


def test_the_up_arrow_brings_back_no_key(type_and_wait):
    typed, recalled = type_and_wait(f"ecmul b163 {KEY}\n"), type_and_wait(f"{UP_ARROW}\n")
    assert (KEY in typed, "ok x=" in typed, KEY in recalled) == (True, True, False)


def test_ctrl_c_drops_the_line_and_keeps_the_keys(type_and_wait):
    assert "ok " in type_and_wait(f"key import mine b163 {KEY}\n")
    type_and_wait(f"key erase mine{CTRL_C}")
    assert "mine" in type_and_wait("key list\n")
