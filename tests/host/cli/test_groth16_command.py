"""`litepair groth16`."""

import json

import pytest

from litepair.host.algebra.curves import BN254
from support.commands import litepair
from support.proofs import make_proof

KEY, PUBLIC, PROOF = make_proof("bn128", [33])
NAMES = "verification_key.json", "public.json", "proof.json"


def verify(folder, *files, options=(), encoding="utf-8"):
    for name, data in zip(NAMES, files, strict=True):
        (folder / name).write_text(json.dumps(data, indent=1), encoding=encoding, newline="\r\n")
    return litepair("groth16", *NAMES, *options, cwd=folder)


def test_a_valid_proof_as_windows_saves_it(tmp_path):
    result = verify(tmp_path, KEY, PUBLIC, PROOF, options=["--json"], encoding="utf-8-sig")
    assert (result.returncode, json.loads(result.stdout)["valid"]) == (0, 1)


@pytest.mark.parametrize("files", [(["34"], PROOF), (PUBLIC, PROOF | {"pi_a": [1, 2, 3]})])
def test_an_invalid_proof(tmp_path, files):
    result = verify(tmp_path, KEY, *files)
    assert (result.returncode, result.stdout.split()[:2]) == (1, ["ok", "valid=0"])


@pytest.mark.parametrize(
    ("key", "public", "options", "message"),
    [
        (KEY, [str(33 + BN254.order)], [], "public.json: input 1 is not below the order"),
        (KEY | {"IC": [[1, 3, 1]] * 2}, PUBLIC, [], "verification_key.json: a point is not on"),
        (KEY, PUBLIC, ["--design", "binary163"], "design default has it"),
    ],
)
def test_a_proof_that_was_not_checked_is_not_called_invalid(
    tmp_path, key, public, options, message
):
    result = verify(tmp_path, key, public, PROOF, options=options)
    assert (result.returncode, result.stdout) == (2, "")
    assert message in result.stderr


def test_a_key_with_no_contribution_is_refused_however_it_is_spelt(tmp_path):
    key, public, proof = make_proof("bn128", [33], gamma=1, delta=1)
    key["vk_delta_2"] = [[hex(int(part)) for part in pair] for pair in key["vk_delta_2"]]
    result = verify(tmp_path, key, public, proof)
    assert (result.returncode, result.stdout) == (2, "")
    assert "verification_key.json: anyone can forge" in result.stderr
    assert " --insecure-key" in result.stderr
    assert verify(tmp_path, key, public, proof, options=["--insecure-key"]).returncode == 0


def test_a_file_that_is_not_json(tmp_path):
    (tmp_path / "key.json").write_text("{")
    result = litepair("groth16", "key.json", "a", "b", cwd=tmp_path)
    assert (result.returncode, "key.json: not valid JSON" in result.stderr) == (2, True)
