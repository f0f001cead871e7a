"""Reading provers' files."""

import pytest

from litepair.host.algebra.curves import BLS12_381, BN254
from litepair.host.errors import InputError
from litepair.host.link.groth16 import groth16_line, max_inputs
from litepair.host.link.lines import MAX_CHARACTERS
from support.proofs import as_gnark, as_zokrates, make_proof

KEY, PUBLIC, PROOF = make_proof("bn128", [33])
X, Y, _ = map(int, PROOF["pi_a"])


def test_other_spellings_give_the_same_line():
    line = groth16_line(KEY, PUBLIC, PROOF)
    bare = {name: value for name, value in PROOF.items() if name.startswith("pi_")}
    for public in (["0x21"], [33], ["033"]):
        key = KEY | {"curve": "BN254", "vk_alphabeta_12": []}
        assert groth16_line(key, public, bare | {"pi_a": [hex(X), Y, 1]}) == line


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ((KEY, [str(BN254.order)], PROOF), "input 1 is not below the order"),
        ((KEY, [str(33 + 2**256)], PROOF), "input 1 is not below the order"),
        ((KEY, ["-33"], PROOF), "no sign"),
        ((KEY, [33.0], PROOF), "whole number"),
        ((KEY, [True], PROOF), "whole number"),
        ((KEY, ["1_0"], PROOF), "whole number"),
        ((KEY, ["9" * 5000], PROOF), "at most 200 digits"),
        ((KEY, [], PROOF), "has 0 inputs, and the key is for 1"),
        ((KEY | {"nPublic": 2}, PUBLIC, PROOF), "nPublic = 2, but IC has 2 points"),
        ((KEY | {"curve": "goldilocks"}, PUBLIC, PROOF), "must be bn128, bls12381"),
        ((KEY | {"vk_alpha_1": [1, 2, 3]}, PUBLIC, PROOF), "vk_alpha_1 is not an affine point"),
        ((KEY, PUBLIC, PROOF | {"curve": "bls12381"}), "and the key on bn254"),
        ((KEY, PUBLIC, PROOF | {"protocol": "plonk"}), "its protocol is 'plonk'"),
        (({"protocol": "fflonk"}, PUBLIC, {}), "key: its protocol is 'fflonk'"),
        ((KEY, None, {"scheme": "gm17", "proof": {}}), "its scheme is 'gm17'"),
        (({"Kzg": {}, "Qk": {}}, PUBLIC, PROOF), "gnark's PLONK"),
        ((KEY, PUBLIC, {"Ar": {}, "Commitments": [{}]}), "gnark's commitments"),
        (({"G1": {}, "PublicAndCommitmentCommitted": [[]]}, PUBLIC, PROOF), "gnark's commitments"),
        (({"alpha_g1": []}, PUBLIC, PROOF), "reads the JSON of snarkjs, gnark and ZoKrates"),
        ((KEY, None, PROOF | {"inputs": [33]}), "has 0 inputs, and the key is for 1"),
        ((KEY, None, as_zokrates(KEY, PUBLIC, PROOF)[1]), "has 0 inputs"),
        ((KEY, {"X": -(10**6)}, PROOF), "no sign"),
        ((KEY, PUBLIC, PROOF | {"pi_a": [1]}), "pi_a"),
        ((KEY, PROOF, PUBLIC), "the order is verification_key.json, public.json, proof.json"),
        ((PROOF, PUBLIC, KEY), "is not the verification key"),
    ],
)
def test_a_bad_file_gets_its_cause(files, message):
    with pytest.raises(InputError, match=message) as caught:
        groth16_line(*files)
    assert len(str(caught.value)) < 400


@pytest.mark.parametrize("a", [[X + BN254.field.modulus, Y, 1], [X, Y, 0], [X, Y, 2], [0, 0, 1]])
def test_a_proofs_point_has_only_one_spelling(a):
    proof = groth16_line(KEY, PUBLIC, PROOF | {"pi_a": a}).split()[3]
    assert int(proof[:64], 16) >= BN254.field.modulus


@pytest.mark.parametrize(("name", "curve"), [("bn128", BN254), ("bls12381", BLS12_381)])
def test_the_limit_on_inputs_is_what_a_line_holds(name, curve):
    key, _, proof = make_proof(name, [])

    def line(count):
        longer = key | {"nPublic": count, "IC": key["IC"] * (count + 1)}
        return groth16_line(longer, [1] * count, proof, insecure_key=True)

    most = max_inputs(curve)
    assert 0 <= MAX_CHARACTERS - len(line(most)) < len(line(2)) - len(line(1))
    with pytest.raises(InputError, match=f"over the limit of {most}"):
        line(most + 1)


@pytest.mark.parametrize(("name", "curve"), [("bn128", BN254), ("bls12381", BLS12_381)])
def test_every_provers_files_give_the_same_line(name, curve):
    key, public, proof = make_proof(name, [3, curve.order - 1, 5], a=0)
    line = groth16_line(key, public, proof)
    gnark_key, gnark_proof = as_gnark(key, proof)
    assert (
        groth16_line(gnark_key, {"Z": 3, "Secret": [None], "Inner": {"Y": [-1, "5"]}}, gnark_proof)
        == line
    )
    assert groth16_line(gnark_key, [3, -1, 5], gnark_proof) == line
    zokrates_key, zokrates_proof = as_zokrates(key, public, proof)
    assert groth16_line(zokrates_key, None, zokrates_proof) == line
    assert groth16_line(zokrates_key, public, zokrates_proof | {"inputs": ["0x1"]}) == line


def test_null_is_no_inputs():
    key, public, proof = make_proof("bn128", [])
    assert groth16_line(key, None, proof) == groth16_line(key, public, proof)
