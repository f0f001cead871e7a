import shutil

import pytest

from litepair.host.flow.cache import MANIFEST, building_in, cache_root, cached, surviving_deletion


@pytest.fixture
def builds(tmp_path, monkeypatch):
    monkeypatch.setenv("LITEPAIR_CACHE", str(tmp_path / "a cache"))
    return []


def fetch(builds, key="key"):
    def build(folder):
        builds.append(key)
        (folder / "product").write_text("whole")

    return cached("kind", key, build)


def test_each_key_is_built_once(builds):
    for key in ("a", "b", "a"):
        fetch(builds, key)
    assert builds == ["a", "b"]


@pytest.mark.parametrize("name", ["product", MANIFEST])
@pytest.mark.parametrize("damage", [lambda path: path.write_text("wh"), lambda path: path.unlink()])
def test_a_damaged_entry_is_rebuilt(builds, name, damage):
    damage(fetch(builds) / name)
    assert (fetch(builds) / "product").read_text() == "whole"
    assert len(builds) == 2


def test_an_interrupted_build_is_not_kept(builds):
    def interrupted(folder):
        (folder / "product").write_text("wh")
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        cached("kind", "key", interrupted)
    assert (fetch(builds) / "product").read_text() == "whole"


@pytest.mark.parametrize("folder_stays", [False, True])
def test_a_build_survives_the_caches_deletion(builds, folder_stays):
    """The folder stays if the build writes to it while `rm` empties it."""

    def build(folder):
        (folder / "first").write_text("")
        if not builds:
            shutil.rmtree(cache_root())
            if folder_stays:
                folder.mkdir(parents=True)
        builds.append(folder)
        (folder / "second").write_text("")

    folder = cached("kind", "key", build)
    assert {path.name for path in folder.iterdir()} == {"first", "second", MANIFEST}


@pytest.mark.parametrize("deletions", [1, 3])
def test_an_entry_that_is_deleted_before_its_use_is_built_again(builds, deletions):
    @surviving_deletion
    def read():
        folder = fetch(builds)
        if len(builds) <= deletions:
            shutil.rmtree(cache_root())
        return (folder / "product").read_text()

    assert read() == "whole"


def test_an_incremental_build_survives_the_caches_deletion(builds):
    @surviving_deletion
    def build(folder):
        with building_in(folder):
            if not builds:
                shutil.rmtree(cache_root())
            builds.append(folder)
            (folder / "product").write_text("whole")

    build(cache_root() / "kind/key")
    assert (cache_root() / "kind/key/product").read_text() == "whole"


def test_a_build_that_fails_by_itself_is_not_repeated(builds):
    def failing(folder):
        builds.append(fetch([]))
        (folder / "absent").read_text()

    with pytest.raises(FileNotFoundError):
        cached("kind", "other", failing)
    assert len(builds) == 1
