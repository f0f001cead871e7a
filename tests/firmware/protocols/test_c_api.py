"""A program of one's own over the C API, with the manual's example, on the simulated SoC."""

import hashlib
import shutil
from pathlib import Path
from random import Random

import pytest

from litepair.host.link.groth16 import groth16_line
from support import arkworks
from support.firmwares import printed_by
from support.manual import save_files
from support.proofs import make_proof

PROGRAM = Path(__file__).with_name("c_api.c")
TEXT = Random(1).randbytes(sum(range(0, 140, 7)))


@pytest.fixture(scope="module")
def printed(tmp_path_factory):
    folder = tmp_path_factory.mktemp("c_api")
    shutil.copy(save_files(tmp_path_factory.mktemp("manual")) / "verify_stream.c", folder)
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
    (folder / "operands.h").write_text("".join(arrays))
    shutil.copy(PROGRAM, folder)
    output = printed_by(folder, "default")
    return [tuple(word.split("=")) for word in output.splitlines()[0].split()]


@pytest.mark.parametrize("name", ["sha256", "sha384", "sha512"])
def test_a_message_in_pieces_has_the_digest_of_the_whole(printed, name):
    assert dict(printed)[name] == hashlib.new(name, TEXT).hexdigest()


def test_each_call_returns_the_status_that_the_program_expects(printed):
    verdicts = [value for name, value in printed if name.isupper()]
    assert verdicts == ["01"] * PROGRAM.read_text().count("    EXPECT("), printed


def test_an_error_leaves_the_output_alone(printed):
    assert dict(printed)["untouched"] == "00" * 48
