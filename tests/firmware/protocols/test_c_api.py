"""A program of one's own over the C API, with the manual's example, on the simulated SoC."""

import hashlib
import subprocess
from pathlib import Path
from random import Random

import pytest

from litepair.boards.simulated import make_soc
from litepair.gateware.soc import SocOptions
from litepair.host.design import load_design
from litepair.host.flow.codegen.soc_sources import memory_regions
from litepair.host.flow.soc.baremetal import compile_firmware, generated_sources
from litepair.host.flow.soc.simulator import assemble_simulator
from litepair.host.flow.sources import package_path
from litepair.host.link.snarkjs import groth16_line
from support import arkworks
from support.manual import save_files
from support.proofs import make_proof

PROGRAM = Path(__file__).with_name("c_api.c")
TEXT = Random(1).randbytes(sum(range(0, 140, 7)))


@pytest.fixture(scope="module")
def printed(tmp_path_factory):
    folder, library = save_files(tmp_path_factory.mktemp("c_api")), package_path("firmware") / "lib"
    design = load_design("default")
    soc = make_soc(design.specs, SocOptions(clock_hz=design.clock_hz))
    *_, weak_key, proof, _ = groth16_line(*make_proof("bn128", [], gamma=5, delta=5)).split()
    operands = {
        "weak_key": bytes.fromhex(weak_key),
        "proof": bytes.fromhex(proof),
        "opposite_key": arkworks.compressed(1, -5),
        "text": TEXT,
        "key": arkworks.compressed(1, 5),
        "signature": arkworks.signature(5, TEXT),
        "infinity": arkworks.compressed(2, 0),
    }
    arrays = (
        f"static const uint8_t {k}[] = {{{str(list(x))[1:-1]}}};\n" for k, x in operands.items()
    )
    own = {"regions.ld": memory_regions(soc), "operands.h": "".join(arrays)}
    sources = [*library.rglob("*.c"), PROGRAM, folder / "verify_stream.c"]
    generated = generated_sources(design, soc) | own
    compile_firmware(folder, generated, sources=sources, include=library / "include")
    simulator = assemble_simulator(soc, (folder / "firmware.bin").read_bytes(), folder)
    run = subprocess.run([simulator], cwd=folder, input="", capture_output=True, text=True)
    return [tuple(word.split("=")) for word in run.stdout.splitlines()[0].split()]


@pytest.mark.parametrize("name", ["sha256", "sha384", "sha512"])
def test_a_message_in_pieces_has_the_digest_of_the_whole(printed, name):
    assert dict(printed)[name] == hashlib.new(name, TEXT).hexdigest()


def test_each_call_returns_the_status_that_the_program_expects(printed):
    verdicts = [value for name, value in printed if name.isupper()]
    assert verdicts == ["01"] * PROGRAM.read_text().count("    EXPECT("), printed


def test_an_error_leaves_the_output_alone(printed):
    assert dict(printed)["untouched"] == "00" * 48
