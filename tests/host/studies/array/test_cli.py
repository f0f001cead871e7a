"""`litepair array`."""

import json
import shlex
from random import Random

import pytest

from support.arrays import aes
from support.commands import litepair
from support.manual import DOCS, save_files

KEY, BLOCKS = Random(0).randbytes(16), Random(1).randbytes(48)
STUCK = """
links = ["a.out0 -> b.in0", "b.out0 -> a.in0"]
cores = { a = "mov out0, in0", b = "mov out0, in0" }
"""


@pytest.fixture
def array(tmp_path):
    save_files(tmp_path).joinpath("stuck.toml").write_text(STUCK)
    return lambda line: litepair("array", *shlex.split(line), cwd=tmp_path)


@pytest.mark.slow
def test_blocks_keep_their_order_across_copies(array):
    options = f"--key-expansion online --copies 4 --key 0x{KEY.hex().upper()} --json"
    reply = json.loads(array(f"run Small {options} --blocks {BLOCKS.hex()}").stdout)
    assert reply["out"] == aes(KEY, BLOCKS).hex()


@pytest.mark.slow
def test_a_mappings_source_runs_as_a_graph_of_ones_own(array, tmp_path):
    (tmp_path / "own.toml").write_text(array(f"source small --key {KEY.hex()}").stdout)
    reply = array(f"run own.toml --json --input plaintext={','.join(map(str, BLOCKS))}")
    assert bytes(json.loads(reply.stdout)["outputs"]["ciphertext"]) == aes(KEY, BLOCKS)


def test_the_manuals_graph(array):
    command = "run smooth.toml --input samples=4,8,8,-4"
    reply = array(command).stdout
    assert reply.endswith("means=2,6,8,2\n")
    assert f"$ litepair array {command}\n{reply}" in (DOCS / "array.md").read_text()


@pytest.mark.slow
@pytest.mark.parametrize(
    ("option", "folder"), [("", "results"), ("--out new", "new"), ("--out .", ".")]
)
def test_a_drawing_is_saved(array, tmp_path, option, folder):
    assert array(f"draw smooth.toml {option}").returncode == 0
    assert "samples" in (tmp_path / folder / "array-smooth.svg").read_text()


@pytest.mark.slow
def test_a_deadlock_is_a_failure(array):
    result = array("run stuck.toml")
    assert (result.returncode, result.stdout) == (1, "")
    assert "error: deadlock: these cores wait for each other" in result.stderr


@pytest.mark.slow
@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("run full-parallelism --mesh 4x4", "cores do not fit a 4x4 mesh of 16 tiles"),
        (f"run small --key {'00' * 32} --blocks {'00' * 16}", "the mappings are AES-128"),
        ("run tiny", "'tiny' is neither a file nor a mapping (small, "),
        ("run small --copies 3", "--copies 3: must be one of 1, 2, 4"),
        ("run small --key-expansion lazy", "must be one of online, offline"),
        (f"run small --key {KEY.hex()}", "give --key and --blocks together"),
        (f"run small --key {KEY.hex()} --blocks 00", "give whole blocks of 16"),
        (f"run small --key {KEY.hex()} --blocks xyz", "--blocks must be hex"),
        ("run small --input x=1", "are for a file's graph"),
        ("run smooth.toml", "input stream samples was given no words"),
        ("run smooth.toml --input sample=1", "no input stream 'sample'; the graph has: samples"),
        ("run smooth.toml --input samples=65536", "from -32768 to 65535"),
        ("run smooth.toml --input 1,2", "must read like samples=1,-2,0x30"),
        ("draw smooth.toml --copies 2", "are for an AES mapping, not a file"),
        (f"source small --key-expansion online --key {KEY.hex()}", "keys come in a stream"),
        ("export small --out rtl", "offline key expansion needs --key"),
    ],
    ids=lambda text: text[:30],
)
def test_refusals(array, line, message):
    result = array(line)
    assert (result.returncode, result.stdout) == (2, "")
    assert message in result.stderr
