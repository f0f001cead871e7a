"""An edit to anything behind a plug-in takes effect, within one process and through the cache."""

import importlib
import os
import shutil
import sys
from functools import wraps
from multiprocessing import get_context

import pytest

from litepair.host.algebra.curves import P256
from litepair.host.algorithms import programs_for
from litepair.host.api import connect
from litepair.host.design import load_design
from litepair.host.errors import BuildError, InputError
from litepair.host.flow.codegen.contents import Contents
from litepair.host.flow.core.sources import unit_sources
from litepair.host.flow.derived import derived
from litepair.host.flow.sources import source_digest
from litepair.host.netlist.targets import Flow
from litepair.host.plugins import LOADED, imports, load_plugins, unload_plugins
from litepair.host.sweep.plan import load_plan
from litepair.host.sweep.subject import Run
from litepair.host.sweep.worker import Batch, environment, in_own_process, plugin_copies
from support.manual import save_files

# The program's one entry has as many inputs as the expression says.
PLUGIN = """
import importlib, runpy
from pathlib import Path
from litepair.host.algebra.curve import WeierstrassCurve
from litepair.host.algebra.program import Entry
from litepair.host.algorithms import register_algorithm

HERE = Path(__file__).parent
{top}

@register_algorithm("{name}", WeierstrassCurve)
def entries(curve):
    {inner}
    return {{"go": Entry(lambda words: words[:1], inputs=number)}}
"""
# Each sets `number` from the digit in one file.
WAYS = {
    "import": ("from helper import number", "helper.py"),
    "import of an import": ("from package.outer import number", "package/inner.py"),
    "import by name": ("number = importlib.import_module('hel' + 'per').number", "helper.py"),
    "run by path": ("number = runpy.run_path(HERE / 'helper.py')['number']", "helper.py"),
    "data": ("number = int((HERE / 'data.txt').read_text())", "data.txt"),
    "a module's data": ("from reader import number", "data.txt"),
}
FILES = {
    "helper.py": "number = 1",
    "package/__init__.py": "",
    "package/outer.py": "from .inner import number",
    "package/inner.py": "number = 1",
    "data.txt": "1",
    "reader.py": "number = int(open(__file__.replace('reader.py', 'data.txt')).read())",
}
DESIGN = 'plugins = ["bit_serial.py"]\n[[engine]]\nfield = "binary"\nmultiplier = "serial"'


def forked(test):
    """Plug-ins leave an audit hook behind, which would slow down every later test's Migen."""

    @wraps(test)
    def run(**fixtures):
        process = get_context("fork").Process(target=test, kwargs=fixtures)
        process.start()
        process.join()
        assert process.exitcode == 0, "the failure is in the captured stderr"

    return run


def write_plugin(folder, top="", inner="", name="mine"):
    for file, text in (
        FILES | {"plugin.py": PLUGIN.format(top=top, inner=inner, name=name)}
    ).items():
        (folder / file).parent.mkdir(parents=True, exist_ok=True)
        (folder / file).write_text(text)
    return folder / "plugin.py"


def edit(path, old="1", new="2"):
    """Keep the file's time, as a quick edit does for Python's bytecode."""
    before = path.stat()
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new))
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))


def product(plugin, builds=None, name="mine"):
    """Load the plug-in, and return its number by way of the cache."""

    def build(folder):
        (folder / "number").write_text(str(programs_for(P256)[name].entries["go"].inputs))
        if builds is not None:
            builds.append(folder)

    load_plugins([plugin])
    return int((derived("test", name, build) / "number").read_text())


@pytest.mark.parametrize("new_process", [False, True], ids=["same process", "as if in another"])
@pytest.mark.parametrize("when", ["top", "inner"])
@pytest.mark.parametrize("way", WAYS)
@forked
def test_an_edit_takes_effect_and_nothing_else_does(tmp_path, monkeypatch, way, when, new_process):
    monkeypatch.setenv("LITEPAIR_CACHE", str(tmp_path / "cache"))
    monkeypatch.setattr(sys, "dont_write_bytecode", False)
    (code, file), builds, seen = WAYS[way], [], []
    plugin = write_plugin(tmp_path, **{when: code})
    for change in (
        lambda: None,
        lambda: (tmp_path / "notes.txt").write_text("unread"),
        lambda: edit(tmp_path / file),
        lambda: edit(tmp_path / file, "2", "1"),
    ):
        change()
        if new_process:
            unload_plugins()
        seen.append((product(plugin, builds), len(builds)))
    assert seen == [(1, 1), (1, 1), (2, 2), (1, 2)]


@pytest.mark.parametrize("when", ["top", "inner"])
@pytest.mark.parametrize("lookup", ["os.getenv('DEPTH', 1)", "os.environ.get('DEPTH', 1)"])
@forked
def test_a_variable_that_it_reads_counts_and_no_other(tmp_path, monkeypatch, lookup, when):
    monkeypatch.setenv("LITEPAIR_CACHE", str(tmp_path / "cache"))
    plugin = write_plugin(tmp_path, **{when: f"import os; number = int({lookup})"})
    builds, seen = [], []
    for name, value in (("OTHER", "1"), ("OTHER", "2"), ("DEPTH", "2"), ("DEPTH", "3")):
        monkeypatch.setenv(name, value)
        seen.append((product(plugin, builds), len(builds)))
    assert seen == [(1, 1), (1, 1), (2, 2), (3, 3)]


@forked
def test_the_plugin_itself_is_edited_broken_and_mended(tmp_path):
    plugin = write_plugin(tmp_path, top="number = 1")
    assert product(plugin) == 1
    plugin.write_text(plugin.read_text() + "raise KeyError")
    with pytest.raises(InputError, match=r"plugin\.py, line \d+: KeyError"):
        product(plugin)
    assert "mine" not in programs_for(P256)
    write_plugin(tmp_path, top="number = 2")
    assert product(plugin) == 2


@pytest.mark.parametrize(("when", "way"), [("top", "a module's data"), ("inner", "import")])
@forked
def test_a_module_that_the_process_imported_earlier(tmp_path, monkeypatch, when, way):
    code, file = WAYS[way]
    plugin = write_plugin(tmp_path, **{when: code})
    monkeypatch.syspath_prepend(tmp_path)
    importlib.import_module(code.split()[1])
    edit(tmp_path / file)
    assert product(plugin) == 2
    key = source_digest()
    unload_plugins()
    load_plugins([plugin])
    assert source_digest() == key


@forked
def test_a_copy_elsewhere_has_the_same_digest_but_reads_its_own_files(tmp_path):
    first = write_plugin(tmp_path / "first", "import helper", WAYS["data"][0])
    second = shutil.copytree(first.parent, tmp_path / "second") / first.name
    edit(second.with_name("data.txt"))
    assert product(first) == 1
    key = source_digest()
    unload_plugins()
    assert (product(second), source_digest()) == (2, key)


@forked
def test_two_plugins_whose_modules_share_a_name(tmp_path):
    first, second = (write_plugin(tmp_path / x, WAYS["import"][0], name=x) for x in "ab")
    edit(second.with_name("helper.py"))
    assert (product(first, name="a"), product(second, name="b")) == (1, 2)


@forked
def test_two_plugins_share_a_module_that_registers(tmp_path):
    write_plugin(tmp_path, WAYS["import"][0])
    for name in "ab":
        (tmp_path / f"{name}.py").write_text("import plugin")
    assert [product(tmp_path / f"{name}.py") for name in "ab"] == [1, 1]
    edit(tmp_path / "helper.py")
    assert product(tmp_path / "b.py") == 2


@forked
def test_an_installed_package_counts_by_its_code(tmp_path, monkeypatch):
    installed = write_plugin(tmp_path / "site-packages").parent
    monkeypatch.syspath_prepend(installed)
    (tmp_path / "plugin.py").write_text("def later():\n    import package.outer")
    digests = set()
    for text in ("number = 1", "number = 2"):
        (installed / "package/inner.py").write_text(text)
        unload_plugins()
        imports._code_digest.cache_clear()  # As in a new process.
        load_plugins([tmp_path / "plugin.py"])
        digests.add(source_digest())
    assert len(digests) == 2


@forked
def test_a_file_that_the_verilog_includes(tmp_path):
    save_files(tmp_path)
    (tmp_path / "soc.toml").write_text(DESIGN)
    edit(tmp_path / "serial.v", "// serial.v", f'`include "{tmp_path}/first.vh"')
    (tmp_path / "first.vh").write_text(f'`include "{tmp_path}/second.vh"')
    texts = set()
    for number in "12":
        (tmp_path / "second.vh").write_text(f"`define NUMBER {number}")
        unit = load_design(str(tmp_path / "soc.toml")).specs[0].units[0]
        texts.add(unit_sources(unit).files["unit_serial.v"])
    assert len(texts) == 2


@pytest.mark.slow
@forked
def test_connect_checks_the_unit_as_it_now_is(tmp_path):
    save_files(tmp_path)
    (tmp_path / "soc.toml").write_text(DESIGN)
    load_design(str(tmp_path / "soc.toml"))
    edit(tmp_path / "bit_serial.py", "degree + 1", "degree + 2")
    with pytest.raises(BuildError, match="unit serial is wrong"):
        connect(tmp_path / "soc.toml")


@forked
def test_a_design_from_before_an_edit_is_not_cached_as_the_new_one(tmp_path):
    save_files(tmp_path)
    (tmp_path / "soc.toml").write_text(DESIGN)
    old = load_design(str(tmp_path / "soc.toml"))
    assert "// serial.v" in unit_sources(old.specs[0].units[0]).files["unit_serial.v"]
    edit(tmp_path / "serial.v", "// serial.v", "// edited")
    new = load_design(str(tmp_path / "soc.toml"))
    for design in (old, new):
        assert "// edited" in unit_sources(design.specs[0].units[0]).files["unit_serial.v"]


@pytest.mark.slow
@forked
def test_another_machine_is_sent_what_a_plugin_imports_and_reads(tmp_path):
    folder = write_plugin(tmp_path / "here").parent
    save_files(folder)
    edit(folder / "bit_serial.py", "import Path\n", "import Path\nimport package.outer, reader\n")
    points = (
        'design = "binary163"\noperation = "fieldmul"\ncurve = "b163"\nvary.multiplier = "serial"'
    )
    (folder / "sweep.toml").write_text(f'plugins = ["bit_serial.py"]\n[[points]]\n{points}')
    plan = load_plan(str(folder / "sweep.toml"))
    run = Run(
        subject=plan.points[0].subject, flow=Flow(target="artix7"), operand_seeds=range(1), label=""
    )
    batch = Batch(
        runs=[run], environments=[environment(run)], plugins=[*LOADED], copies=plugin_copies()
    )
    shutil.rmtree(folder)
    (outcome,) = in_own_process(batch).outcomes
    assert getattr(outcome, "verified", outcome) is True


@forked
def test_no_built_in_design_is_said_to_have_a_plugins_program(tmp_path):
    alias = (
        "from litepair.host.protocols.ecdsa import _curve_entries\n"
        "register_algorithm('alias', WeierstrassCurve)(_curve_entries)"
    )
    load_plugins([write_plugin(tmp_path, f"number = 1\n{alias}")])
    contents = Contents(load_design("binary163", profile="bare"))
    assert contents.program(P256, "ecmul").endswith("design default has it")
    assert "has it" not in contents.own[P256, "mine"] + contents.own[P256, "alias"]
