"""Standard input as users write it, and the exit status when a stream is at fault."""

import os
import subprocess

import pytest

from litepair.host.errors import InputError
from litepair.host.link.lines import command_lines
from support.commands import LITEPAIR, litepair
from support.rows import row, saved


@pytest.mark.parametrize(
    ("text", "verdicts", "status"),
    [
        ("nonsense\ninfo\n", ["err", "ok"], 1),
        ("ecdsa verify p256 {key} 00 1 1\n", ["ok"], 1),
        ("# Zoë's\nping 00  # one byte\nexit\nnonsense\n", ["ok"], 0),
    ],
)
def test_a_piped_console_exits_as_run_does(device, text, verdicts, status):
    key = "{:x} {:x}".format(*device.ecmul("p256", 1))
    result = litepair("console", stdin=text.format(key=key))
    assert [line.split()[0] for line in result.stdout.splitlines()] == verdicts
    assert result.returncode == status


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        ("# all\N{NO-BREAK SPACE}of it\r\n\t# and this\rinfo", ["info"]),
        ("ping 00 # the # rest", ["ping 00 "]),
        ("sha256 ab#cd", ["sha256 ab#cd"]),
        ("\ufeffinfo #\b\b", ["info"]),
    ],
)
def test_comments(text, lines):
    assert command_lines(text) == lines


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("ecmul\N{NO-BREAK SPACE}b163 2", "no-break space at column 6"),
        ("ping 00\N{ZERO WIDTH SPACE}", "zero width space at column 8"),
        ("sha256 \N{EN DASH}", "en dash"),
        (b"ping\xa000".decode(errors="surrogateescape"), "not UTF-8"),
        ("# a\ninfo".encode("utf-16-be").decode(), "UTF-16"),
    ],
)
def test_a_character_that_only_looks_right_is_named(text, message):
    with pytest.raises(InputError, match=message):
        command_lines(text)


def test_utf16_gets_one_message():
    lines = "info\r\nping 00\r\n".encode("utf-16")
    result = subprocess.run([LITEPAIR, "run"], input=lines, capture_output=True)
    assert (result.returncode, result.stdout) == (2, b"")
    assert result.stderr.count(b"error: ") == result.stderr.count(b"UTF-16") == 1


def test_arguments_are_checked_before_the_port_is_opened():
    result = litepair("measure", "--port", "absent", "# first", "pair\N{NO-BREAK SPACE}bn254")
    assert result.stderr == "error: line 2: retype the no-break space at column 5\n"


@pytest.mark.parametrize(
    ("arguments", "stream"),
    [
        (["run", "info"], "stdout"),  # Flushed at once, and so met by Typer.
        (["designs"], "stdout"),  # Met on leaving.
        (["compare", "a"], "stderr"),  # Met by Rich.
        (["compare", "absent"], "stderr"),  # Met by the error's message.
    ],
)
def test_a_closed_pipe_is_no_verdict(tmp_path, arguments, stream):
    saved(tmp_path / "a", [row("one")])
    reader, writer = os.pipe()
    os.close(reader)
    streams = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, stream: writer}
    result = subprocess.run([LITEPAIR, *arguments], cwd=tmp_path, **streams)
    os.close(writer)
    assert result.returncode == 141
    assert b"rror" not in (result.stderr or b"")
