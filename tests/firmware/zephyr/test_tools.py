"""Which Zephyr is accepted, and which compiler builds with it."""

import pytest
import yaml

from litepair.host.errors import MissingToolError
from litepair.host.flow.tools import zephyr as zephyr_tools
from litepair.host.flow.tools.external import RISCV_GCC
from litepair.host.flow.tools.zephyr import ZEPHYR_RELEASE, choose_toolchain, zephyr_base
from support.manual import DOCS
from support.zephyr_folders import name_zephyr, unpack_sdk


@pytest.fixture(autouse=True)
def home(monkeypatch, tmp_path):
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setattr(zephyr_tools, "_SYSTEM_SDK_PLACES", ())
    for name in ("ZEPHYR_BASE", "ZEPHYR_TOOLCHAIN_VARIANT", "ZEPHYR_SDK_INSTALL_DIR"):
        monkeypatch.delenv(name, raising=False)
    return tmp_path


@pytest.mark.parametrize("version", [(3, 7), (4, 0), (4, 3), (4, 10)])
def test_the_long_term_release_and_every_4_are_accepted(monkeypatch, home, version):
    assert name_zephyr(monkeypatch, home, *version) == zephyr_base()


@pytest.mark.parametrize(("major", "minor"), [(2, 7), (3, 6), (5, 0)])
def test_any_other_is_refused_by_its_number(monkeypatch, home, major, minor):
    name_zephyr(monkeypatch, home, major, minor)
    with pytest.raises(MissingToolError, match=rf"holds Zephyr {major}\.{minor}, .*3\.7 or 4\.x"):
        zephyr_base()


def test_a_workspace_named_in_zephyrs_place_gets_the_right_folder(monkeypatch, home):
    base = name_zephyr(monkeypatch, home, 4, 3)
    monkeypatch.setenv("ZEPHYR_BASE", str(home))
    with pytest.raises(MissingToolError, match=f"does not hold Zephyr, but {base} does"):
        zephyr_base()


def test_the_manifest_and_the_workflow_have_the_pinned_release():
    manifest = yaml.safe_load((DOCS.parent / "west.yml").read_text())["manifest"]
    assert [project["revision"] for project in manifest["projects"]] == [ZEPHYR_RELEASE]
    workflow = yaml.safe_load((DOCS.parent / ".github/workflows/zephyr.yml").read_text())
    runs = workflow["jobs"]["zephyr"]["strategy"]["matrix"]["include"]
    assert {run["release"] for run in runs} == {"v3.7.1", ZEPHYR_RELEASE, "newest"}


def chosen_sdk():
    return choose_toolchain().settings.get("ZEPHYR_SDK_INSTALL_DIR")


def test_without_an_sdk_the_systems_compiler_builds(home):
    unpack_sdk(home, "0.17.4", compilers="arm-zephyr-eabi")
    settings = choose_toolchain().settings
    assert settings["ZEPHYR_TOOLCHAIN_VARIANT"] == "cross-compile"
    assert f"{settings['CROSS_COMPILE']}gcc" == RISCV_GCC.path()


def test_the_newest_sdk_that_suits_the_tree_is_taken(monkeypatch, home):
    wanted = name_zephyr(monkeypatch, home, 4, 3) / "SDK_VERSION"
    unpack_sdk(home, "0.16.8")
    newer = unpack_sdk(home / ".local/opt", "0.17.4")
    newest = unpack_sdk(home, "1.0.0", compilers="gnu/riscv64-zephyr-elf")
    for version, sdk in (("0.17.4", newer), ("1.0.0", newest)):
        wanted.write_text(version)
        assert chosen_sdk() == str(sdk)


def test_an_sdk_is_found_where_its_setup_registered_it(home):
    sdk = unpack_sdk(home / "elsewhere", "0.17.4")
    (registry := home / ".cmake/packages/Zephyr-sdk").mkdir(parents=True)
    (registry / "0123").write_text(f"{sdk}/cmake\n")
    assert chosen_sdk() == str(sdk)


def test_the_environment_has_the_last_word(monkeypatch, home):
    unpack_sdk(home, "0.17.4")
    monkeypatch.setenv("ZEPHYR_SDK_INSTALL_DIR", "/mine")
    assert chosen_sdk() == "/mine"
    monkeypatch.setenv("ZEPHYR_TOOLCHAIN_VARIANT", "llvm")
    assert choose_toolchain().settings == {}
