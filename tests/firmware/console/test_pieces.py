"""Long arguments in pieces, on the simulated SoC. Most tests cut short lines finely."""

from hashlib import sha256
from types import SimpleNamespace

import pytest
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

from litepair.host.flow.soc.firmware import ZEPHYR
from litepair.host.link.console import Console
from litepair.host.link.groth16 import groth16_line
from litepair.host.link.pieces import MAX_LINE_BYTES, in_pieces
from support.arkworks import compressed, multiple, padded, signature, signed
from support.lines import transcripts
from support.proofs import make_proof

MESSAGE = bytes(range(250)) * 2
BASIC = b"BLS_SIG_BLS12381G2_XMD:SHA-256_SSWU_RO_NUL_"
SIGNER = Ed25519PrivateKey.from_private_bytes(bytes(32))
ED25519_KEY = SIGNER.public_key().public_bytes_raw().hex()
slow = pytest.mark.slow


def run(ask, lines):
    *earlier, last = map(ask, lines)
    assert earlier == [{"ok": True}] * len(earlier)
    return last


def cut(ask, line):
    lines = in_pieces(line, 320)
    assert len(lines) > 3
    return run(ask, lines)


def without_cost(reply):
    return {key: value for key, value in reply.items() if not key.endswith("cycles")}


@slow
def test_a_line_over_the_limit_goes_in_pieces_by_itself(device):
    message = bytes(range(251)) * 66
    assert 2 * len(message) > MAX_LINE_BYTES
    assert device.sha256(message) == sha256(message).digest()


@slow
def test_messages(ask):
    text = MESSAGE.hex()
    assert cut(ask, f"expand_xmd {text} 01 40") == ask(f"expand_xmd {text} 01 40")
    reply = cut(ask, f"ed25519 sign {'00' * 32} {MESSAGE.hex(':')}")
    assert reply["signature"] == SIGNER.sign(MESSAGE).hex()
    assert cut(ask, f"ed25519 verify {ED25519_KEY} 0x{text} {reply['signature']}")["valid"] == 1
    reply = cut(ask, line := f"schnorr sign 3 {text} {'00' * 32}")
    assert without_cost(reply) == without_cost(ask(line))
    key = ask("schnorr pubkey 3")["pubkey"]
    assert cut(ask, f"schnorr verify {key} {text} {reply['signature']}")["valid"] == 1
    words = compressed(1, 5).hex(), text, signature(5, MESSAGE, BASIC).hex(), f"dst={BASIC.hex()}"
    assert cut(ask, f"bls verify {' '.join(words)}")["valid"] == 1


@pytest.mark.parametrize(
    "name",
    [
        "eth_g1_msm bls12_381",
        pytest.param("eth_pairing bn254", marks=slow),
        pytest.param("eth_g2_msm bls12_381", marks=slow),
        pytest.param("eth_pairing bls12_381", marks=slow),
        "bls_fast_aggregate_verify bls12_381",
        pytest.param("bls_aggregate_verify bls12_381", marks=slow),
        pytest.param("bls_sign bls12_381", marks=slow),
        pytest.param("hash_to_g1 bls12_381", marks=slow),
    ],
)
def test_the_samples_give_the_same_reply_in_the_same_cycles(ask, name):
    line = transcripts()[name][1].line
    whole, pieced = ask(line), run(ask, in_pieces(line, 202))
    assert whole["ok"]
    assert pieced | {"total_cycles": 0} == whole | {"total_cycles": 0}
    assert whole["cycles"] < pieced["total_cycles"] < 1.2 * whole["total_cycles"]


def test_signatures_add_up(ask):
    line = "bls aggregate " + " ".join(compressed(2, k).hex() for k in (2, 3))
    assert run(ask, in_pieces(line, 200))["signature"] == compressed(2, 5).hex()


@slow
def test_a_proofs_inputs(ask):
    key, public, proof = make_proof("bn128", [3, 4, 5, 6, 7])
    assert cut(ask, groth16_line(key, public, proof))["valid"] == 1
    *start, inputs = groth16_line(key, public, proof).split()
    assert cut(ask, " ".join([*start, inputs[:-1] + "8"]))["valid"] == 0
    for wrong, code in [(inputs[64:], "bad_length"), ("f" * 64 + inputs[64:], "out_of_range")]:
        assert first_error(ask, in_pieces(" ".join([*start, wrong]), 320)) == code
    first = in_pieces(groth16_line(key, public, proof))[0]
    assert first_error(ask, [first, f"piece 1 IC={'00' * 64}", "end 1"]) == "bad_length"
    assert first_error(ask, [first, f"piece 1 INPUT={'00' * 32}"]) == "bad_piece"


def signers_line(messages):
    total = sum((signed(k, x, BASIC) for k, x in enumerate(messages, start=2)), multiple(2, 0))
    words = (f"{compressed(1, k).hex()} {x.hex()}" for k, x in enumerate(messages, start=2))
    ending = f"{total.to_compressed_bytes().hex()} dst={BASIC.hex()}"
    return f"bls aggregate_verify {' '.join(words)} {ending}"


@pytest.mark.slow
def test_a_repeated_message_is_found_though_only_the_last_is_remembered(ask):
    assert run(ask, lines := in_pieces(signers_line([MESSAGE, b"b"]), 320))["valid"] == 1
    assert run(ask, in_pieces(signers_line([b"a", b"b", b"a"]), 320))["valid"] == 0
    falling = sorted([b"a", b"b"], key=lambda x: sha256(bytes(64) + x).digest(), reverse=True)
    words = " ".join(f"PK={compressed(1, 2).hex()} MSG={x.hex()}" for x in falling)
    assert first_error(ask, [lines[0], f"piece 1 {words}", "end 1"]) == "bad_piece"
    assert first_error(ask, [lines[0], "piece 1 MSG=00"]) == "bad_piece"


def first_error(ask, lines):
    return next(reply["code"] for reply in map(ask, lines) if not reply["ok"])


@pytest.mark.parametrize(
    "between",
    [
        ["piece 3 MSG=00"],
        ["piece 1 MSG=00"],
        ["end 2"],
        ["end"],
        ["ping 00"],
        ["no_such_command"],
        ["piece 2 MSG=0g"],
        ["piece 2 PK=00"],
        ["piece 2 00"],
        ["begin ping"],
        ["reboot"],
    ],
    ids=" ".join,
)
def test_whatever_comes_between_there_is_no_answer(ask, between):
    replies = list(map(ask, ["begin sha256", "piece 1 MSG=00", *between]))
    assert not any("out" in reply for reply in replies)
    assert [ask(line)["code"] for line in ("end 1", "piece 2 MSG=00", "end 2")] == ["bad_piece"] * 3


def test_a_line_ends_only_once(ask):
    assert run(ask, ["begin sha256", "end 0"])["out"] == sha256().hexdigest()
    assert ask("end 0")["code"] == "bad_piece"


@pytest.mark.parametrize(
    "words", ["MSG=01 AGAIN=02", "MSG=01", "AGAIN=01 MSG=01", "MSG=01 AGAIN=0100"]
)
def test_one_nonce_never_signs_two_messages(ask, words):
    assert (
        run(ask, [f"begin ed25519 sign {'00' * 32}", f"piece 1 {words}", "end 1"])["code"]
        == "bad_piece"
    )


def test_a_long_lines_faults_get_their_own_names(ask):
    digits = "00" * MAX_LINE_BYTES
    assert ask(f"sha256 {digits} 00")["message"] == "too many arguments: sha256 MSG"
    assert ask(f"bls verify {digits}")["message"].startswith("missing argument: bls verify")
    assert ask(f"ed25519 verify 00 {digits} 00")["message"] == "PK must be 32 bytes"
    assert first_error(ask, in_pieces(f"bls aggregate {'00' * 192}", 320)) == "bad_length"
    assert first_error(ask, in_pieces(f"sha256 {'0' * 320}0x00", 320)) == "bad_hex"
    assert (
        first_error(ask, in_pieces(f"eth eip2537_g1_msm {padded(0, 0).hex()}", 320)) == "bad_length"
    )


@slow
def test_ten_times_the_keys_cost_ten_times_as_much_in_the_same_memory(device, firmware):
    costs, stacks = {}, set()
    for count in (1, 51, 512):
        keys = [compressed(1, k) for k in range(1, count + 1)]
        line = " ".join(x.hex() for x in (*keys, b"m", signature(count * (count + 1) // 2, b"m")))
        device.reboot()
        *_, reply = map(device.run, in_pieces(f"bls fast_aggregate_verify {line}"))
        assert reply["valid"] == 1
        costs[count] = reply["total_cycles"]
        stacks.add(device.stack()["used"])
    print(costs, stacks)
    assert costs[512] < 10 * costs[51]
    few, many = ((costs[count] - costs[1]) / (count - 1) for count in (51, 512))
    assert many == pytest.approx(few, rel=0.05)  # The cost of each further key.
    # Zephyr's tick saves the registers on the stack, at whatever depth it finds.
    assert max(stacks) - min(stacks) <= (128 if firmware == ZEPHYR else 0)


def test_an_interrupted_line_is_dropped_at_once():
    sent = []

    def exchange(line):
        raise KeyboardInterrupt

    console = Console(SimpleNamespace(name="port"))
    console._in_step, console._exchange = True, exchange
    console._text.send_line = sent.append
    with pytest.raises(KeyboardInterrupt):
        console.ask(f"bls sign 1 {'00' * MAX_LINE_BYTES}")
    assert sent[-1].startswith("ping ")
