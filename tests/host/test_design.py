from dataclasses import dataclass

import pytest

from litepair.gateware.engine.unit import UNIT_KINDS, register_unit
from litepair.gateware.units import DigitSerialMultiplier
from litepair.host.design import load_design
from litepair.host.errors import InputError

PRIME = '[[engine]]\nfield = "prime"\n'
TERNARY = '[[engine]]\nfield = "ternary"\n'
SUMS = PRIME + 'multiplier = "sum_of_products"\n'
BINARY = '[[engine]]\nfield = "binary"\n'


def load(tmp_path, content):
    path = tmp_path / "mine.toml"
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return load_design(str(path))


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (
            PRIME + "adders = 0",
            "engine[1].adders = 0: must be from 1 to 4, unless multiplier = 'full'",
        ),
        (PRIME + 'adders = "two"', "engine[1].adders = 'two': must be a whole number from 0 to 4"),
        (PRIME + "adders = true", "engine[1].adders = True: must be a whole number from 0 to 4"),
        (PRIME + "degree = 4", "engine[1].degree = 4: unknown key; allowed: field, multiplier,"),
        (PRIME + 'adder = "montgomery"', "adder = 'montgomery': must be one of pipelined, holding"),
        (
            SUMS + 'reducers = ["bn254"]',
            "must be one of p256, p384, secp256k1, curve25519, edwards25519, or a",
        ),
        (SUMS + 'reducers = ["0x10000000000"]', "must be odd, and have at least 32 bits"),
        (SUMS + 'reducers = ["0x5555555555"]', "is a sum of 20 signed powers of two"),
        (
            PRIME.replace("prime", "binary") + 'multiplier = "ladder"\nmultipliers = 2',
            "only one multiplier 'ladder'",
        ),
        (SUMS + "digit = 16", "digit = 16: must be left out with sum_of_products"),
        (SUMS + "registers = 24", "registers = 24: must be at least 32 with sum_of_products"),
        (
            PRIME + 'units = ["sum_of_products", "montgomery", "pipelined"]',
            "montgomery cannot share an engine with sum_of_products",
        ),
        (SUMS.replace("prime", "modular"), "sum_of_products is only for field = 'prime'"),
        (PRIME + BINARY + "digit = 164", "engine[2].digit = 164: must be from 1 to 163"),
        (TERNARY + "degree = 100", "engine[1].degree = 100: must be one of 97, 163, 193"),
        (PRIME + "clock_mhz = 60", "It belongs at the top of the file, before any table"),
        ("bits = 256\n" + PRIME, "It belongs under [[engine]]"),
        ('[[points]]\ndesign = "hydra"', "is a sweep file, and not a design"),
        (TERNARY + "engines = 2", "engine[1].engines = 2: unknown key"),
        (BINARY + "engines = 8\n" + PRIME, "9 engines are over the limit of 8"),
        (BINARY + "degree = 100", "engine[1].degree = 100: must be one of 163"),
        (
            '[[engine]]\nfield = "real"',
            "engine[1].field = 'real': must be one of prime, binary, ternary, modular, block",
        ),
        ("[[engine]]\nbits = 256", "engine[1].field is missing: it must be one of prime, binary"),
        ("clock_mhz = 70e6\n" + PRIME, "clock_mhz = 70000000.0: must be from 10 to 400"),
        ("clock_mhz = nan\n" + PRIME, "clock_mhz = nan: must be"),
        ("clock = 70\n" + PRIME, "clock = 70: unknown key; allowed: name, description, clock_mhz"),
        ('[engine]\nfield = "prime"', "write [[engine]], with double brackets"),
        ("engine = [1]", "engine[1] = 1: must be a table"),
        ("clock_mhz = 50", "engine is missing"),
        ("name = ", "not valid TOML"),
        (PRIME.encode("utf-16"), "not UTF-8"),
    ],
)
def test_a_bad_file_gets_the_key_the_value_and_what_is_allowed(tmp_path, content, message):
    with pytest.raises(InputError) as caught:
        load(tmp_path, content)
    assert "mine.toml: " in str(caught.value)
    assert message in str(caught.value)


def test_a_file_as_windows_saves_it(tmp_path):
    text = "clock_mhz = 50\n" + BINARY + "digit = 8\n"
    design = load(tmp_path, text.replace("\n", "\r\n").encode("utf-8-sig"))
    assert design == load(tmp_path, text)
    assert (design.name, design.clock_hz, design.engine[0].digit) == ("mine", 50_000_000, 8)


def test_an_unknown_name_lists_the_built_in_ones():
    with pytest.raises(InputError, match=r"neither a file nor a built-in design \(.*hydra"):
        load_design("hidra")


@pytest.mark.parametrize(
    ("name", "ending"),
    [
        ("best", "; did you mean best.toml?"),
        ("found", "; did you mean found/best.toml?"),
        ("absent.toml", "; a file's path counts from {}"),
    ],
)
def test_a_missing_file_says_what_is_near(tmp_path, name, ending):
    (tmp_path / "found").mkdir()
    for folder in (tmp_path, tmp_path / "found"):
        (folder / "best.toml").write_text(PRIME)
    with pytest.raises(InputError) as caught:
        load_design(name, tmp_path)
    assert str(caught.value).endswith(ending.format(tmp_path))


def test_a_registered_unit_can_be_named(tmp_path):
    @register_unit
    @dataclass(frozen=True, kw_only=True)
    class Mine(DigitSerialMultiplier):
        kind = "mine"

    try:
        spec = load(tmp_path, BINARY + 'multiplier = "mine"\ndigit = 5').specs[0]
        assert spec.units[0] == Mine(datapath=spec.datapath, digit=5)
    finally:
        del UNIT_KINDS["mine"]


def test_a_reducer_is_the_same_however_its_prime_is_written(tmp_path):
    def spec(*reducers):
        return load(tmp_path, f"{SUMS}reducers = {list(reducers)}").specs[0]

    written_out = "0X7FFFFFFF" + " FFFF_FFFF" * 6 + " FFFFFFED"
    assert spec("Curve25519", "P-256") == spec("p256", written_out, "curve25519", "p384") != spec()
