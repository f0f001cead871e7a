"""The cache stays within its limit, and removes only what is its own and idle."""

import json
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest

from litepair.host.errors import InputError
from litepair.host.flow.cache import MANIFEST, cached, digest
from litepair.host.flow.cache_bound import entries, limit_bytes, prune
from support.commands import litepair

MEGABYTE = 10**6
USER = f"""
import os, sys
from litepair.host.flow.cache import building_in, cache_root, cached, digest, find_cached

def get(name):
    cached("kind", digest(name), lambda x: (x / "product").write_bytes(os.urandom({MEGABYTE})))
"""


@pytest.fixture
def root(tmp_path, monkeypatch):
    monkeypatch.setenv("LITEPAIR_CACHE", str(tmp_path))
    monkeypatch.delenv("LITEPAIR_CACHE_GB", raising=False)
    return tmp_path


@contextmanager
def living_user(code):
    """Another process, which has run the code or reached its `input()`."""
    command = [sys.executable, "-c", f"{USER}\n{code}\nprint(flush=True); sys.stdin.read()"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        assert process.stdout.readline()
        yield
        process.kill()


def use(names):
    with living_user(f"for name in {names!r}: get(name)"):
        pass


def present(root):
    return "".join(name for name in "abcde" if (root / "kind" / digest(name)).exists())


def files(root):
    return {path: path.is_file() and path.read_bytes() for path in root.rglob("*")}


def test_the_default_limit(root):
    assert limit_bytes() == 10**10


@pytest.mark.parametrize("text", ["much", "-1", "nan", "inf", "1e308"])
def test_a_limit_that_is_no_size(root, monkeypatch, text):
    monkeypatch.setenv("LITEPAIR_CACHE_GB", text)
    with pytest.raises(InputError, match="must be a number of gigabytes"):
        cached("kind", digest("a"), lambda folder: pytest.fail("it is refused before any work"))


def test_a_build_removes_what_was_used_longest_ago(root, monkeypatch):
    monkeypatch.setenv("LITEPAIR_CACHE_GB", "0.0035")
    use("abc")
    use("ade")
    assert present(root) == "ade"
    assert len(list(root.glob("kind/*.lock"))) == 3


@pytest.mark.parametrize(
    "code",
    [
        "get('a')",
        "find_cached('kind', digest('a'))",
        "os.remove(find_cached('kind', digest('a')) / 'product')\n"
        "cached('kind', digest('a'), lambda _: (print(flush=True), input()))",
    ],
    ids=["asked for", "found", "being built"],
)
def test_an_entry_stays_while_another_process_uses_it(root, code):
    use("ab")
    with living_user(code):
        prune(root, 0)
        assert present(root) == "a"
    prune(root, 0)
    assert present(root) == ""


def test_a_process_keeps_its_own_entries_and_its_hold_on_them(root, monkeypatch):
    monkeypatch.setenv("LITEPAIR_CACHE_GB", "0")
    for name in "ab":
        cached("kind", digest(name), lambda folder: None)
    use("c")
    assert present(root) == "abc"


def test_an_incremental_build_counts_and_goes_once_it_is_idle(root, monkeypatch):
    monkeypatch.setenv("LITEPAIR_CACHE_GB", "0.0015")
    use("a")
    building = f"""
folder = cache_root() / "zephyr" / digest("b")
with building_in(folder):
    (folder / "product").write_bytes(os.urandom({MEGABYTE}))
"""
    with living_user(building):
        assert (present(root), prune(root, 0)) == ("", [])
    assert [entry.folder for entry in prune(root, 0)] == [root / "zephyr" / digest("b")]
    assert list(root.glob("zephyr/[!.]*")) == []


def test_entries_of_the_previous_release_count(root):
    for name in (f"zephyr/{digest('a')}", f"tables/{digest('b')[:12]}"):
        (root / name).mkdir(parents=True)
        (root / f"{name}.lock").touch()
    assert len(prune(root, 0)) == 2


def test_nothing_else_in_the_folder_is_touched(root, tmp_path_factory):
    use("ab")
    outside = tmp_path_factory.mktemp("outside")
    (root / "kind" / digest("b")).rename(outside / digest("b"))
    (root / "kind" / digest("b")).symlink_to(outside / digest("b"))
    (root / "linked").symlink_to(outside)
    key = digest("theirs")
    for name, text in {
        "notes.txt": "",
        "kind/mine/manifest.json": "{}",
        "kind/mine.lock": "",
        f"zephyr/{key}/CMakeLists.txt": "",
        f"app/{key[:12]}/thesis.tex": "",
        f"app/{key[:12]}.lock": "",
        f"store/{key}/{MANIFEST}": json.dumps({"file": "0" * 64}),
    }.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text)
    theirs = {path: x for path, x in files(root).items() if digest("a") not in str(path)}
    before = files(outside)
    prune(root, 0)
    assert (files(root), files(outside)) == (theirs, before)


def test_the_command(root):
    use("abc")
    assert "3.0 MB in 3 entries" in litepair("cache", LITEPAIR_CACHE_GB="0.0025").stdout
    pruned = json.loads(litepair("cache", "--prune", "--json", LITEPAIR_CACHE_GB="0.0025").stdout)
    assert (pruned["removed_entries"], pruned["entries"], present(root)) == (1, 2, "bc")
    with living_user("get('b')"):
        assert "What remains is in use" in litepair("cache", "--clear").stdout
    assert [entry.folder.name for entry in entries(root)] == [digest("b")]


def test_entries_in_use_take_one_descriptor(root):
    before = len(list(Path("/dev/fd").iterdir()))
    for name in range(50):
        cached("kind", digest(name), lambda folder: None)
    assert len(list(Path("/dev/fd").iterdir())) <= before + 1
