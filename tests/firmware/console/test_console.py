"""The console's lines, errors and housekeeping commands, on the simulated SoC."""

import subprocess

import pytest

from litepair.gateware.soc import SocOptions
from litepair.host.algebra.curves import B163
from litepair.host.algorithms.workloads import WORKLOADS
from litepair.host.design import load_design
from litepair.host.flow.soc.sensor_model import SensorModel
from litepair.host.link.console import simulator_console
from support.commands import point_of
from support.damaged_rom import simulator_with_a_flip
from support.firmwares import reply_lines, simulator_of

LIMIT = 32768


def typed(data, simulator):
    """Send raw bytes to the firmware, with no host-side tidying."""
    result = subprocess.run([simulator], cwd=simulator.parent, input=data, capture_output=True)
    return reply_lines(result.stdout.decode())


@pytest.fixture(
    scope="module", params=["wishbone", pytest.param("axi-lite", marks=pytest.mark.slow)]
)
def ask(request, firmware):
    design = load_design("default")
    options = SocOptions(clock_hz=design.clock_hz, bus=request.param)
    simulator = simulator_of(design, firmware, options)
    with simulator_console(simulator, SensorModel().arguments) as soc:
        yield lambda line: soc.ask(line).fields


@pytest.mark.parametrize(
    ("line", "code", "cause"),
    [
        ("frobnicate", "unknown_command", "help"),
        ("ecmul p255 1", "unknown_curve", "p256"),
        ("ecmul p25 1", "unknown_curve", "p256"),
        ("ecmul - 1", "unknown_curve", "p256"),
        ("ecmul p256 12g4", "bad_hex", "K"),
        ("ecmul p256 0x", "bad_hex", "K"),
        ("ecmul p256 -1", "bad_hex", "K"),
        ("ecmul p256 1 2 é", "bad_hex", "Y"),
        ("ecmul p256 1\aff", "bad_hex", "K"),
        ("ecmul p256", "usage", "missing argument: ecmul CURVE K [X Y]"),
        ("ecmul p256 1 2", "usage", "missing argument"),
        ("ecmul p256 1 2 3 4", "usage", "too many arguments"),
        ("info" + " x" * 50, "usage", "too many arguments"),
        ("ecmul p256 1 2 3", "not_on_curve", "not on the curve"),
        ("ecmul curve25519 1", "unsupported", "curve25519 has no ecmul"),
        ("ecmul p256 1 2,3 4,5", "unsupported", "p256 has no g2mul"),
        ("g2mul bn254 1 2 3", "usage", "X is in Fp2"),
        ("x25519 01 09", "bad_length", "K must be 32 bytes"),
        ("pair p256", "unsupported", "p256 has no pairing"),
        ("pair bn254 1 2 3 4", "usage", "QX is in Fp2"),
        ("pair bn254 1 2 3,4 5,6,7", "bad_hex", "QY"),
        ("eth bn254_div 00", "unknown_operation", "bn254_add"),
        ("eth bn254_add 123", "bad_hex", "odd number"),
        ("eth bn254_add 12z", "bad_hex", "not a hex string"),
        ("bench sign p256", "unknown_operation", "ecmul"),
        ("bench pair b163", "unsupported", "b163 has no pairing"),
        ("bench ecmul b163 0", "bad_count", "from 1 to 1000"),
        ("bench ecmul b163 0x2", "bad_count", "decimal"),
        ("bench ecmul b163 18446744073709551617", "bad_count", "from 1 to 1000"),
    ],
)
def test_an_error_names_its_cause_and_the_next_line_works(ask, line, code, cause):
    reply = ask(line)
    assert (reply["ok"], reply["code"]) == (False, code)
    assert cause in reply["message"]
    assert point_of(ask("ecmul b163 1")) == list(B163.generator)


@pytest.mark.slow
def test_a_line_is_refused_whole_only_past_the_limit(soc_of):
    def ask(line):
        return soc_of("default").ask(line).fields

    for length in (LIMIT + 1, 30 * LIMIT):
        assert ask("ecmul b163 1".ljust(length))["code"] == "line_too_long"
    assert point_of(ask("ecmul b163 1".rjust(LIMIT))) == list(B163.generator)


def test_lines_as_people_type_them(firmware):
    spellings = [
        b"ecmul b163 ab\n",
        b"\n\r\n  \t\nECMUL  B-163\t0XAB \r\n",
        b"ecmul sect163r2 0x00Ab\r",
        b"\x7fecmux\bl b_163 ac\x7fb\n",
    ]
    simulator = simulator_of(load_design("default"), firmware)
    replies = [line.partition(" cycles")[0] for line in typed(b"".join(spellings), simulator)]
    assert replies[0].startswith("ok x=")
    assert replies == replies[:1] * len(spellings)


def test_help_for_one_command(ask):
    for name, count in (("ecmul", 1), ("ECDSA", 2)):
        lines = [line for line in ask("help")["text"] if line.startswith(f"{name.lower()} ")]
        assert len(lines) == count
        assert ask(f"help {name}")["text"] == lines
    assert ask("help frobnicate")["code"] == "unknown_command"
    assert ask("help aes")["message"].endswith("design classic has it")


def test_help_and_info(ask):
    commands = [line.split()[0].rstrip(":") for line in ask("help")["text"]]
    assert {"help", "info", "selftest", "ecmul", "pair", "eth", "bench"} <= set(commands)
    info = ask("info")
    assert (info["design"], info["protocol"], info["simulated"]) == ("default", 1, 1)
    assert info["clock_hz"] == load_design("default").clock_hz
    assert {"p256", "bn254", "b163"} <= set(info["curves"])


@pytest.mark.slow
def test_a_design_without_an_engine_says_so(soc_of):
    reply = soc_of("hydra").ask("ecmul b163 1").fields
    assert (reply["code"], "no engine" in reply["message"]) == ("unsupported", True)


def test_selftest_covers_every_curve_and_every_program(device):
    info, tests = device.info(), device.selftest()
    with_g2 = set(info["pairings"]) - {"cp256_k4"}
    bare = len(info["curves"]) + len(info["pairings"]) + len(with_g2)
    sums_and_hashes = ["g1bls", "g2bls", "g1sum", "g2sum", "g1sum on bn254"]
    signatures = ["p256", "p384", "secp256k1"]
    shortcuts = ["bls", "groth16", "groth16 on bn254", *(f"comb on {x}" for x in info["pairings"])]
    # On each curve with signatures, one sample tests the comb and another the verification.
    others = ["svdw", "ed25519 sign", "ed25519 verify", "schnorr sign", "schnorr verify"]
    roots = set(info["curves"]) - {"curve25519", "edwards25519"}
    ladders = len(info["curves"]) + len(with_g2)
    assert tests == bare + ladders + sum(
        map(len, (2 * signatures, sums_and_hashes, shortcuts, others, roots))
    )


def test_bench_counts_the_bare_operation(ask):
    once, thrice = ask("bench ecmul b163"), ask("bench ecmul b163 3")
    checked = ask("ecmul b163 5 {:x} {:x}".format(*B163.generator))
    assert once["cycles"] == thrice["cycles"]
    confirmed = ask("ecmul b163 5")
    # It multiplies twice, and each blinded ladder takes 2.4 times as long as a bare one.
    assert 4.5 * once["cycles"] < confirmed["cycles"] < 4.9 * once["cycles"]
    assert confirmed["cycles"] < checked["cycles"]
    assert thrice["runs"] == 3
    assert once["total_cycles"] > once["cycles"]


@pytest.mark.slow
def test_bench_and_selftest_notice_a_wrong_answer(tmp_path, firmware):
    answer = WORKLOADS["ecmul"].sample(B163).outputs[1].to_bytes(21)
    simulator = simulator_with_a_flip("binary163", answer, tmp_path, firmware)
    replies = typed(b"bench ecmul b163\nselftest\n", simulator)
    assert [reply.split()[1] for reply in replies] == ["wrong_answer"] * 2


def test_call_reaches_nothing_in_a_design_without_plug_ins(ask):
    assert ask("info")["calls"] == []
    for line in ("call ecmul.multiply p256 1 2 3", "bench pairing.finish bn254"):
        assert ask(line)["message"].endswith("this design has none")
