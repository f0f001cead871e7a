import pytest

from litepair.host.flow.cache import MANIFEST, cached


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
