import os
import pty
import subprocess

from support.commands import LITEPAIR

KEY, UP_ARROW = "c0ffee0123456789", "\x1b[A"


def test_the_up_arrow_brings_back_no_key():
    keyboard, terminal = pty.openpty()

    def type_and_wait(text):
        os.write(keyboard, text.encode())
        shown = b""
        while not shown.endswith(b"litepair> "):
            shown += os.read(keyboard, 4096)
        return shown.decode()

    streams = {"stdin": terminal, "stdout": terminal, "stderr": subprocess.DEVNULL}
    with subprocess.Popen([LITEPAIR, "console"], env=os.environ | {"TERM": "dumb"}, **streams):
        os.close(terminal)
        type_and_wait("")
        typed, recalled = type_and_wait(f"ecmul b163 {KEY}\n"), type_and_wait(f"{UP_ARROW}\n")
        os.write(keyboard, b"exit\n")
    os.close(keyboard)
    assert (KEY in typed, "ok x=" in typed, KEY in recalled) == (True, True, False)
