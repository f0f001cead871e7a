"""Firmware profiles, and what a firmware says of the things that it lacks."""

import pytest

from litepair.host.api import Device, connect
from litepair.host.design import load_design
from litepair.host.errors import InputError, RefusalError
from litepair.host.flow.codegen.contents import Contents
from litepair.host.inputs import preset_names
from litepair.host.operations.catalogue import COMMANDS
from litepair.host.sweep.board.work import headline_lines
from support import arkworks
from support.manual import save_files

ON_CURVES = [name for name in COMMANDS if name not in ("aes", "sha512", "modexp")]


def absence(device, line):
    with pytest.raises(RefusalError) as caught:
        device.run(line)
    assert caught.value.code == "unsupported"
    return caught.value.message


def test_the_default_design_has_every_command_but_the_yardsticks(device):
    assert (device.info()["profile"], device.info()["commands"]) == ("full", ON_CURVES)


def test_what_the_engines_cannot_run_names_a_design_that_can(soc_of):
    small = Device(soc_of("binary163"))
    assert small.info()["commands"] == ["ecmul", "ecdh", "sha256", "expand_xmd"]
    for line in ("bls pubkey 1", "ecdh p256 1 2 3", "pair bn254", "bench bls_verify bls12_381"):
        assert absence(small, line).endswith("design default has it")
    assert "no engine for any curve of ecdsa" in absence(small, "ecdsa sign b163 1 00")
    assert absence(small, "ecmul k233 1").endswith("design binary233 has it")
    assert "binary233" not in absence(small, "bench bls_verify k233")


@pytest.mark.slow
def test_a_profile_keeps_what_it_lists_and_says_where_the_rest_is():
    with connect(profile="bls") as device:
        info = device.info()
        assert (info["profile"], info["curves"]) == ("bls", ["bn254", "bls12_381"])
        assert info["commands"] == ["bls", "drand", "sha256", "expand_xmd"]
        assert not [line for line in device.help() if line.startswith(("eth", "ecmul"))]
        assert device.bls_pubkey(5) == arkworks.compressed(1, 5)
        for line in ("groth16", "ecmul bls12_381 1", "bench ecmul p256", "bench ecdh p256"):
            assert absence(device, line).endswith("design default has it with profile full")
        assert headline_lines(info) == ["bench bls_verify bls12_381"]


@pytest.mark.parametrize(
    ("commands", "lines"),
    [
        (["pair", "ecmul", "ecdh"], ["bench pair bn254", "bench ecmul p256"]),
        (["x25519", "sha256"], ["bench x25519 curve25519"]),
        (["groth16"], ["bench groth16 bn254"]),
        (["sha256"], []),
    ],
)
def test_measure_chooses_lines_that_the_firmware_has(commands, lines):
    info = {"commands": commands, "curves": ["p256", "curve25519", "bn254"], "pairings": ["bn254"]}
    assert headline_lines(info) == lines


@pytest.mark.parametrize("name", preset_names("profile"))
def test_each_command_of_a_built_in_profile_works(name):
    design = load_design("default", profile=name)
    lacking = {"lean": {"ed25519"}, "common": {"ed25519"}, "basic": {"ed25519", "schnorr"}}
    expected = set(design.profile.commands or ON_CURVES) - lacking.get(name, set())
    assert set(Contents(design).working_commands()) == expected


@pytest.mark.slow
@pytest.mark.parametrize("name", preset_names("profile"))
@pytest.mark.parametrize("design", ["default", "hydra"])
def test_each_built_in_profile_passes_its_selftest(design, name):
    with connect(design, profile=name) as device:
        if device.info()["curves"]:
            assert device.selftest() >= len(device.info()["curves"])
        else:
            assert "nothing to test" in absence(device, "selftest")


def test_a_design_file_names_a_profile_beside_it(tmp_path):
    (tmp_path / "mine.toml").write_text('commands = ["ECDH"]\ncurves = ["B-163"]')
    (tmp_path / "d.toml").write_text('profile = "mine.toml"\n[[engine]]\nfield = "binary"')
    profile = load_design(str(tmp_path / "d.toml")).profile
    assert (profile.name, profile.commands, profile.curves) == ("mine", ["ecdh"], ["b163"])
    assert load_design(str(tmp_path / "d.toml"), profile="bare").profile.name == "bare"


def test_the_manuals_profile(tmp_path):
    design = load_design("default", profile=str(save_files(tmp_path) / "small.toml"))
    assert set(Contents(design).working_commands()) == set(design.profile.commands)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('commands = ["rsa"]', r"commands\[1\] = 'rsa': must be one of ecmul"),
        ('curves = ["p255"]', r"curves\[1\] = 'p255': must be one of p256"),
        ('command = ["bls"]', "unknown key; allowed: name, description, commands, curves"),
    ],
)
def test_a_bad_profile_gets_its_cause(tmp_path, text, message):
    (tmp_path / "bad.toml").write_text(text)
    with pytest.raises(InputError, match=message):
        load_design("default", profile=str(tmp_path / "bad.toml"))
