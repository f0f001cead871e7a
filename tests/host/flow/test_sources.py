"""Keys follow what LitePair's own builders import and read. The edits are made in a copy of it."""

import json
import os
import shutil
import subprocess
import sys

import grimp
import pytest

from litepair.host.flow.sources import direct_imports, imported_by
from litepair.host.plugins.origins import OWN_PACKAGES, ROOT
from support.manual import DOCS, save_files

KEYS = """
import json
from litepair.host.design import load_design
from litepair.host.flow.codegen.design_sources import build_id
from litepair.host.flow.sources import source_digest
modules = "studies.eta_software.reference", "flow.microcode", "sweep.subjects.formulas"
keys = {name: source_digest(f"litepair.host.{name}") for name in modules}
print(json.dumps(keys | {"build": build_id(load_design("hydra"))}))
"""
OPENED = """
import json, sys, tempfile
from pathlib import Path
from litepair.boards import simulated
from litepair.gateware.soc import SocOptions
from litepair.host.design import load_design
from litepair.host.netlist.interpreter import netlist_simulator
from litepair.host.flow.derived import recording
from litepair.host.flow.codegen.design_sources import design_sources
from litepair.host.flow.soc.simulator import simulation_sources
from litepair.host.plugins.origins import ROOT, is_own
from litepair.host.power.energy import built_in

opened = set()
sys.addaudithook(lambda event, arguments: event == "open" and opened.add(Path(str(arguments[0]))))
with recording() as reads, tempfile.TemporaryDirectory() as folder:
    design = load_design("binary163")
    soc = simulated.make_soc(design.specs, SocOptions(clock_hz=design.clock_hz))
    design_sources(design), built_in("ecp5"), netlist_simulator("stimulus")
    simulation_sources(soc, b"", Path(folder))
data = (x for x in opened if is_own(x) and x.suffix not in (".py", ".pyc") and x.exists())
print(json.dumps([[str(x.relative_to(ROOT)) for x in data], [name for name, _ in reads().own]]))
"""
SWEEP = """
    repeats = 0
    [[points]]
    design = "{design}"
    operation = "{operation}"
    curve = "{curve}"
"""
MAIN = "from litepair.host.cli.main import main; main()"


@pytest.fixture
def copy(tmp_path):
    for name in OWN_PACKAGES:
        shutil.copytree(ROOT / name, tmp_path / "a copy/litepair" / name)
    return tmp_path / "a copy/litepair"


def python(copy, code, *arguments):
    environment = os.environ | {"PYTHONPATH": str(copy.parent)}
    command = [sys.executable, "-c", code, *arguments]
    return subprocess.check_output(command, cwd=copy.parent, env=environment, text=True)


def comment(path):
    """What is added differs from run to run, as the cache may outlive the test."""
    mark = "#" if path.suffix == ".py" else "//"
    path.write_text(f"{path.read_text()}{mark} {os.urandom(8).hex()}\n")


def test_the_imports_are_those_that_a_parser_finds():
    packages = [f"litepair.{name}" for name in OWN_PACKAGES]
    graph = grimp.build_graph(*packages, include_external_packages=True, cache_dir=None)
    own = [name for name in graph.modules if name.startswith("litepair.")]
    assert len(own) > 200
    for name in own:
        assert direct_imports(name) == graph.find_modules_directly_imported_by(name), name


def test_builds_note_every_file_of_ours_that_they_open():
    opened, noted = map(set, json.loads(python(ROOT, OPENED)))
    assert {"host/flow/soc/harness/soc_xadc.v", "host/presets/designs/default.toml"} < opened
    assert opened <= noted


def test_imports_are_followed_through_packages_and_no_further():
    assert "litepair.gateware.models.trits" in imported_by(
        ["litepair.host.studies.eta_software.reference"]
    )
    measuring = imported_by(["litepair.host.sweep.subjects.formulas"])
    assert {
        "litepair.gateware.units.ternary.karatsuba",
        "litepair.host.algorithms.pairing.tate",
        "migen",
    } < measuring
    assert (
        not {"litepair.host.flow.soc.baremetal", "litepair.host.sweep.ranking", "rich"} & measuring
    )


def test_each_edit_changes_the_keys_that_it_bears_on(copy):
    keys = json.loads(python(copy, KEYS))
    assert json.loads(python(ROOT, f"import litepair.host.cli.main, tomllib\n{KEYS}")) == keys
    for file, expected in {
        "firmware/lib/protocols/bls.c": {"build"},
        "gateware/models/trits.py": set(keys),
    }.items():
        comment(copy / file)
        before, keys = keys, json.loads(python(copy, KEYS))
        assert {name for name in keys if keys[name] != before[name]} == expected, file


@pytest.mark.slow
def test_code_that_is_edited_under_a_process_shares_no_key(copy):
    """The process runs the old code, so what it builds must not pass for the new code's."""
    editing = (
        "import litepair.host.flow.microcode as module\n"
        "with open(module.__file__, 'a') as file: file.write('# edited')\n"
    )
    during, after = (json.loads(python(copy, code)) for code in (editing + KEYS, KEYS))
    assert during["flow.microcode"] != after["flow.microcode"]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("point", "read"),
    [
        (("binary163", "fieldmul", "b163"), "host/netlist/harness/netlist.h"),
        (("software", "ecmul", "p256"), "firmware/lib/core/soc.h"),
    ],
    ids=["engine", "software"],
)
def test_a_point_is_run_again_for_a_file_that_it_read_and_not_for_the_firmware(copy, point, read):
    design, operation, curve = point
    text = SWEEP.format(design=design, operation=operation, curve=curve)
    (copy.parent / "sweep.toml").write_text(text)
    python(copy, MAIN, "sweep", "sweep.toml")
    for file in (
        "firmware/lib/protocols/bls.c",
        "firmware/baremetal/port.c",
        "host/sweep/ranking.py",
    ):
        comment(copy / file)
    assert "1 are cached" in python(copy, MAIN, "sweep", "sweep.toml", "--dry-run")
    comment(copy / read)
    assert "0 are cached" in python(copy, MAIN, "sweep", "sweep.toml", "--dry-run")


@pytest.mark.slow
def test_the_manuals_new_protocol_needs_no_other_edit(copy):
    save_files(copy, (DOCS / "new-protocol.md").read_text())
    lines = "keypair public b163 2", "ecmul b163 2", "bench keypair_public k163", "help"
    printed = python(copy, MAIN, "run", "--json", "--design", "binary163", *lines)
    key, point, bench, listed = (json.loads(x) for x in printed.splitlines() if x.startswith("{"))
    assert (key["key"], bench["runs"]) == ([point["x"], point["y"]], 1)
    assert any(line.startswith("keypair public CURVE D:") for line in listed["text"])

    text = SWEEP.format(design="binary163", operation="keypair_public", curve="b163")
    (copy.parent / "sweep.toml").write_text(text)
    python(copy, MAIN, "sweep", "sweep.toml", "--out", "out")
    (row,) = json.loads((copy.parent / "out/results.json").read_text())["rows"]
    assert (row["verified"], row["cycles"]) == (True, key["cycles"])
