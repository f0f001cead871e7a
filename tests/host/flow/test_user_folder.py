"""Writing into a folder in which a user may have worked."""

import pytest

from litepair.host.flow.user_folder import RECORD, write_files
from support.commands import litepair


def held(folder):
    files = (path for path in folder.rglob("*") if path.is_file() and path.name != RECORD)
    return {str(path.relative_to(folder)): path.read_text() for path in files}


def test_only_edits_are_kept_and_each_of_them_is(tmp_path):
    write_files(tmp_path, {"a.v": "1\n", "lib/b.c": "1", "old": "1", "older": "1"})
    (tmp_path / "a.v").write_bytes(b"1\r\n")
    for name in ("lib/b.c", "older", "notes", "report"):
        (tmp_path / name).write_text("mine")
    new = {"a.v": "2", "lib/b.c": "2"}
    write_files(tmp_path, new, obsolete=["old", "older"], products=["report", "absent"])
    (tmp_path / "lib/b.c").write_text("mine again")
    write_files(tmp_path, new)
    assert held(tmp_path) == new | {
        "notes": "mine",
        "earlier-1/lib/b.c": "mine",
        "earlier-1/older": "mine",
        "earlier-1/report": "mine",
        "earlier-2/lib/b.c": "mine again",
    }


@pytest.mark.parametrize("record", [None, "[1", '{"a": 1}'])
def test_without_a_record_whatever_differs_is_kept(tmp_path, record):
    for name, text in {"a": "old", "b": "same", RECORD: record}.items():
        if text:
            (tmp_path / name).write_text(text)
    write_files(tmp_path, {"a": "new", "b": "same"})
    assert held(tmp_path) == {"a": "new", "b": "same", "earlier-1/a": "old"}


@pytest.mark.parametrize(
    ("command", "name"),
    [
        ("export --design binary163", "litepair_soc.h"),
        ("compile ecmul b163 --design binary163", "schedule-ecmul-b163.svg"),
        ("array export one.toml", "load.hex"),
        ("array draw one.toml", "array-one.svg"),
    ],
)
def test_a_command_keeps_what_it_would_replace_and_says_so(tmp_path, command, name):
    (tmp_path / "one.toml").write_text('links = ["a.OUT0 -> y"]\ncores.a = "mov out0, 1"')
    (out := tmp_path / "out").mkdir()
    (out / name).write_text("mine")
    result = litepair(*command.split(), "--out", "out", cwd=tmp_path)
    assert result.returncode == 0
    assert f"Kept in out/earlier-1, in case you edited: {name}\n" in result.stderr
    assert (out / name).read_text() != (out / "earlier-1" / name).read_text() == "mine"
