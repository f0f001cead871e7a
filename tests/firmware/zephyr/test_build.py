"""What the Zephyr build does before it needs Zephyr, and how the module's files fit together."""

import os
import re
import subprocess

import kconfiglib
import pytest
import yaml

from litepair.boards.simulated import make_soc
from litepair.gateware.soc import SocOptions
from litepair.host.design import load_design
from litepair.host.errors import InputError, MissingToolError
from litepair.host.flow.sources import package_path
from litepair.host.flow.zephyr import build_zephyr, folder_stamp, write_zephyr_inputs
from support.zephyr_folders import name_zephyr

MODULE = package_path("firmware") / "zephyr"


@pytest.fixture(scope="module")
def design():
    return load_design("binary163")


@pytest.fixture(scope="module")
def soc(design):
    return make_soc(design.specs, SocOptions(clock_hz=48_000_000))


@pytest.mark.parametrize(("dram", "in_place"), [(False, "y"), (True, "n")])
def test_inputs_carry_the_clock_and_the_layout(design, tmp_path, dram, in_place):
    soc = make_soc(design.specs, SocOptions(clock_hz=81_000_000, dram=dram))
    write_zephyr_inputs(design, soc, tmp_path / "new")
    options = (tmp_path / "new/litepair.conf").read_text().splitlines()
    assert options[1:3] == ["CONFIG_SYS_CLOCK_HW_CYCLES_PER_SEC=81000000", f"CONFIG_XIP={in_place}"]
    assert "clock-frequency = <81000000>;" in (tmp_path / "new/litepair.dts").read_text()


@pytest.mark.parametrize("file", ["litepair.cmake", "ZephyrBuildConfig.cmake"])
@pytest.mark.parametrize(("version", "has_full_name"), [((3, 7), False), ((4, 3), True)])
def test_cmake_finds_the_module_the_soc_and_a_board_that_this_zephyr_takes(
    design, soc, tmp_path, monkeypatch, file, version, has_full_name
):
    name_zephyr(monkeypatch, tmp_path, *version)
    write_zephyr_inputs(design, soc, tmp_path / "inputs")
    names = [
        "EXTRA_ZEPHYR_MODULES",
        "LITEPAIR_INPUTS",
        "DTS_SOURCE",
        "EXTRA_CONF_FILE",
        "BOARD_ROOT",
    ]
    shown = "".join(f'message(STATUS "${{{name}}}")\n' for name in names)
    (tmp_path / "show.cmake").write_text(f"include(inputs/{file})\n{shown}")
    lines = subprocess.check_output(["cmake", "-P", "show.cmake"], cwd=tmp_path, text=True)
    module, inputs, tree, options, root = (tmp_path / x[3:] for x in lines.splitlines())
    assert (module / "zephyr/module.yml").is_file()
    assert all(path.is_file() for path in (inputs / "litepair_design.c", tree, options))
    board = yaml.safe_load((root / "boards/litepair/litepair/board.yml").read_text())["board"]
    assert (board["name"], "full_name" in board) == ("litepair", has_full_name)


def test_only_wrong_inputs_are_written_again(design, soc, tmp_path):
    write_zephyr_inputs(design, soc, tmp_path)
    tree, options = tmp_path / "litepair.dts", tmp_path / "litepair.conf"
    right = options.read_text()
    options.write_bytes(b"\xff")
    os.utime(tree, (0, 0))
    write_zephyr_inputs(design, soc, tmp_path)
    assert (options.read_text(), tree.stat().st_mtime) == (right, 0)


def test_without_zephyr_the_error_offers_bare_metal(design, soc, monkeypatch):
    monkeypatch.delenv("ZEPHYR_BASE", raising=False)
    with pytest.raises(MissingToolError, match=r"ZEPHYR_BASE is not set.*--firmware baremetal"):
        build_zephyr(design, soc)


def test_a_workspace_without_its_west_is_refused(design, soc, monkeypatch, tmp_path):
    name_zephyr(monkeypatch, tmp_path, 3, 7)
    (tmp_path / ".west").mkdir()
    monkeypatch.setenv("LITEPAIR_WEST", str(tmp_path / "west"))
    with pytest.raises(MissingToolError, match=r"west .*was not found.*--firmware baremetal"):
        build_zephyr(design, soc)


def test_a_bad_application_is_refused(design, soc, tmp_path):
    with pytest.raises(InputError, match="is not a folder"):
        build_zephyr(design, soc, tmp_path / "absent")
    with pytest.raises(InputError, match=r"has no CMakeLists\.txt"):
        build_zephyr(design, soc, tmp_path)


def test_a_space_in_a_path_is_refused(design, soc, monkeypatch, tmp_path):
    name_zephyr(monkeypatch, tmp_path, 3, 7)
    (app := tmp_path / "my app").mkdir()
    (app / "CMakeLists.txt").touch()
    with pytest.raises(InputError, match=r"a space in the path .*my app"):
        build_zephyr(design, soc, app)


def test_any_change_to_a_source_changes_the_stamp(tmp_path):
    (source := tmp_path / "src/main.c").parent.mkdir()
    source.write_text("int a;")
    stamps = [folder_stamp(tmp_path)]
    source.write_text("int b;")
    os.utime(source, (0, 0))  # As when an older copy is put back.
    stamps.append(folder_stamp(tmp_path))
    (tmp_path / "app.overlay").touch()
    stamps.append(folder_stamp(tmp_path))
    source.unlink()
    stamps.append(folder_stamp(tmp_path))
    assert len(set(stamps)) == len(stamps)


def test_build_products_leave_the_stamp_alone(tmp_path):
    before = folder_stamp(tmp_path)
    for name in ("out/CMakeCache.txt", ".git/index", "scripts/__pycache__/a.pyc"):
        (tmp_path / name).parent.mkdir(parents=True)
        (tmp_path / name).touch()
    (tmp_path / "dangling").symlink_to("nowhere")
    assert folder_stamp(tmp_path) == before


def test_the_modules_options_follow_its_bindings_and_its_code():
    menu = kconfiglib.Kconfig(str(MODULE / "Kconfig"), warn_to_stderr=False)
    assert menu.warnings == []
    bindings = {path.stem for path in (MODULE / "dts/bindings").glob("*.yaml")} - {"litepair,cpu"}
    derived = {f"DT_HAS_{re.sub('[,-]', '_', name).upper()}_ENABLED" for name in bindings}
    assert {name for name in menu.syms if name.startswith("DT_HAS_")} == derived
    code = "".join(p.read_text() for p in [MODULE / "CMakeLists.txt", *MODULE.rglob("*.[ch]")])
    used = set(re.findall(r"CONFIG_(LITEPAIR\w*)", code))
    assert used == {symbol.name for symbol in menu.unique_defined_syms}


def test_cmake_lists_every_source_of_the_module():
    listed = set(re.findall(r"(?<=[ (])[\w/]+\.c\b", (MODULE / "CMakeLists.txt").read_text()))
    present = {path.relative_to(MODULE).as_posix() for path in MODULE.rglob("*.c")}
    assert listed == {name for name in present if not name.startswith(("apps/", "tests/"))}
