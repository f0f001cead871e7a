"""A user's own bare-metal application, on the simulated SoC."""

import shutil

import pytest

from litepair.host.algebra.curves import B163, K163
from litepair.host.errors import BuildError, InputError
from litepair.host.flow.sources import package_path
from support import oracles
from support.commands import litepair
from support.firmwares import printed_by

APPS = package_path("firmware") / "baremetal/apps"
ORDINARY_C = r"""
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "helper.h"

static char greeting[] = "hello";
static _Thread_local int counter = 40;
static int started;

__attribute__((constructor)) static void start(void) { started = 1; }

int main(void) {
    int unused;
    char *line = malloc(100);
    greeting[0] = 'j';
    counter += 2;
    strtol("99999999999999999999", NULL, 10);
    printf("%s %d %d %d %d\n", greeting, counter, started, errno == ERANGE, helper());
    printf("%s", fgets(line, 100, stdin));
    printf("%s", fgets(line, 100, stdin));
}
"""


def test_the_sample_doubles_each_generator():
    *lines, last = printed_by(APPS / "sample", "binary163").splitlines()
    expected = [[f"{x.name}:", f"x={oracles.multiple(x, 2)[0]:042x}"] for x in (B163, K163)]
    assert ([line.split()[:2] for line in lines], last) == (expected, "done")


def test_ordinary_c_works_and_an_edit_to_a_header_is_seen(tmp_path):
    (app := tmp_path / "my app/src").mkdir(parents=True)
    (app / "main.c").write_text(ORDINARY_C)
    (app / "driver.c").write_text('#include "helper.h"\nint helper(void) { return VALUE; }')
    (app / "._main.c").write_bytes(b"\0\5\26\7")
    for value in (7, 8):
        (app / "helper.h").write_text(f"#define VALUE {value}\nint helper(void);")
        printed = printed_by(app.parent, "binary163", "one\r\ntwo\r")
        assert printed.splitlines() == [f"jello 42 1 1 {value}", "one", "two"]


def test_a_copy_of_the_console_answers_litepair_run(tmp_path):
    shutil.copytree(APPS / "console", tmp_path / "mine")
    result = litepair("run", "--design", "binary163", "--app", "mine", "ping 2a", cwd=tmp_path)
    assert result.stdout == "ok echo=2a\n"


def test_a_bad_application_is_refused_with_the_cause(tmp_path):
    with pytest.raises(InputError, match=r"has no \.c file"):
        printed_by(tmp_path, "binary163")
    for text, cause in (("int main(void) { return x; }", r"main\.c:1.*undeclared"), ("", "`main'")):
        (tmp_path / "main.c").write_text(text)
        with pytest.raises(BuildError, match=f"(?s)does not build.*{cause}"):
            printed_by(tmp_path, "binary163")
