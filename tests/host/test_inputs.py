"""Every kind of input file, as editors save it and as people paste it."""

import json
import re
import subprocess

import pytest

from litepair.host.algebra.curves import CURVES
from litepair.host.curve_file import load_curve
from litepair.host.design import load_design
from litepair.host.errors import InputError
from litepair.host.firmware_profile import load_profile
from litepair.host.inputs import PRESETS, read_json
from litepair.host.power.energy import load_coefficients
from litepair.host.report.files import load_results
from litepair.host.sweep.plan import load_plan
from support.commands import LITEPAIR, litepair
from support.manual import examples
from support.proofs import make_proof
from support.rows import row, saved

COMMENT = "# Zoë's, at 25 °C\n"
SNARKJS = dict(zip(("key", "public", "proof"), make_proof("bn128", [33, 5]), strict=True))


def preset(name):
    return COMMENT + (PRESETS / name).read_text(encoding="utf-8")


def sweep_of(path):
    plan = load_plan(str(path))
    return plan.file.model_dump(exclude={"points"}), plan.points, plan.skipped


TOML_FILES = {
    "design": (preset("designs/default.toml"), lambda path: load_design(str(path))),
    "curve": (COMMENT + next(x for x in examples("toml") if "family" in x), load_curve),
    "profile": (preset("profiles/bls.toml"), lambda x: load_profile(str(x), [*CURVES.values()])),
    "sweep": (preset("sweeps/quick.toml"), sweep_of),
    "coefficients": (preset("coefficients/ecp5.toml"), load_coefficients),
}
FILES = TOML_FILES | {x: (json.dumps(SNARKJS[x], indent=1) + "\n", read_json) for x in SNARKJS}
SAVINGS = {
    "notepad": lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
    "no_last_line_end": lambda text: text.rstrip().replace("\n", "\r\n").encode(),
    "mixed_line_ends": lambda text: text.replace("\n", "\r\n", 2).encode(),
    "cr_alone": lambda text: text.replace("\n", "\r").encode(),
    "stray_blanks": lambda text: text.replace("\n", " \t\r\n\r\n\t").encode(),
}


@pytest.fixture
def load(tmp_path):
    path = tmp_path / "Zoë's files (2)" / "mine.TXT"
    path.parent.mkdir()

    def load(kind, content):
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return FILES[kind][1](path)

    return load


@pytest.fixture
def complaint(load):
    def complaint(kind, content):
        with pytest.raises(InputError, match=r"mine\.TXT: ") as caught:
            load(kind, content)
        return str(caught.value)

    return complaint


@pytest.mark.parametrize("kind", FILES)
def test_how_a_file_was_saved_does_not_matter(load, kind):
    text = FILES[kind][0]
    clean = load(kind, text)
    assert [name for name, save in SAVINGS.items() if load(kind, save(text)) != clean] == []


@pytest.mark.parametrize("kind", SNARKJS)
def test_json_as_powershell_redirects_it(load, kind):
    assert load(kind, FILES[kind][0].replace("\n", "\r\n").encode("utf-16")) == SNARKJS[kind]


@pytest.mark.parametrize("encoding", ["utf-16", "cp1252"])
@pytest.mark.parametrize("kind", TOML_FILES)
def test_toml_is_utf8_by_its_standard(complaint, kind, encoding):
    assert "save it as UTF-8" in complaint(kind, FILES[kind][0].encode(encoding))


@pytest.mark.parametrize("content", ["", "\ufeff\r\n"])
@pytest.mark.parametrize("kind", FILES)
def test_an_empty_file_stands_for_nothing(complaint, kind, content):
    assert "the file is empty" in complaint(kind, content)


@pytest.mark.parametrize(
    ("kind", "old", "new", "message"),
    [
        ("design", "bits = ", "bits =\N{NO-BREAK SPACE}", "; retype its no-break space"),
        ("design", '"prime"', "“prime”", "at 'field = “prime”'; retype its left double quotation"),
        ("curve", "a = -3", "a = \N{MINUS SIGN}3", "; retype its minus sign"),
        ("profile", COMMENT, "```toml\n", "(at line 1, column 1), at '```toml'"),
        ("design", "[[", 'curves = ["my\\p192.toml"]\n[[', "at 'curves = [\"my\\\\p192.toml\"]'"),
        ("coefficients", "= 0.23", "= 0,23", "at 'lut_pj_per_toggle = 0,23'"),
        ("key", "{", "// From Zoë\n{", "at '// From Zoë'"),
        ("public", '"5"', "“5”", "; retype its left double quotation mark"),
        ("proof", '"pi_c"', '"pi_a"', "the key 'pi_a' is there 2 times"),
        ("design", "digit = 16", 'digit = "16"', "must be a valid integer, without quotes"),
        ("design", "digit = 16", 'divider = "true"', "must be true or false, without quotes"),
        ("sweep", "= 80", '= "80"', "must be a number from 10 to 400, without quotes"),
        ("coefficients", "= 233", '= "233"', "must be a valid number, without quotes"),
        ("design", '"prime"', '"PRIM"', "field = 'PRIM': must be one of prime, binary, ternary"),
    ],
)
def test_a_slip_gets_its_cause(complaint, kind, old, new, message):
    text = FILES[kind][0]
    assert old in text
    assert message in complaint(kind, SAVINGS["notepad"](text.replace(old, new, 1)))


NAMES = {
    "design": 'engine = [{field = "<binary>", multiplier = "<digit_serial>",'
    ' adder = "<binary_alu>"}, {field = "<block>", aes = "<pipelined>"}]\nprofile = "<ecc>"',
    "curve": FILES["curve"][0].replace('"weierstrass"', '"<weierstrass>"'),
    "profile": 'commands = ["<ecmul>", "<expand_xmd>"]\ncurves = ["<bls12_381>"]',
    "coefficients": re.sub(r'"(ecp5|estimated|borrowed)"', r'"<\1>"', FILES["coefficients"][0]),
    "sweep": """
        target = ["<ecp5>", "<asic>"]
        against = "<digit>"
        arrays = [{mapping = "<small>", key_expansion = "<online>", target = "<asic>"}]
        [[points]]
        design = "<binary163>"
        operation = ["<ecmul>", "<fieldmul>"]
        curve = "<b163>"
        vary = {method = "<naf>", coordinates = "<lopez_dahab>", multiplier = "<digit_serial>"}
        [[points]]
        design = ["<software>", "<classic>"]
        operation = ["<ecmul>", "<sha512>"]
        curve = ["<p256>", "<sha512>"]
        [[claims]]
        work = "x"
        operation = "<ecmul>"
        curve = "<secp256r1>"
        metric = "<ep>"
        figure = "1"
        parameters.coordinates = "<lopez_dahab>"
    """,
}


@pytest.mark.parametrize("kind", NAMES)
def test_every_name_may_have_capitals_and_hyphens(load, kind):
    plain = re.sub(r'"<(\w+)>"', r'"\1"', NAMES[kind])
    typed = re.sub(r'"<(\w+)>"', lambda x: f'"{x[1].upper().replace("_", "-")}"', NAMES[kind])
    assert plain != typed
    assert load(kind, typed) == load(kind, plain)


def test_a_message_quotes_only_a_little_of_a_long_line(complaint):
    message = complaint("key", json.dumps(SNARKJS["key"]).replace('"IC":', '"IC"'))
    assert '"IC" [[' in message
    assert len(message.partition("mine.TXT")[2]) < 200


def test_a_name_whose_letters_the_locale_lacks(tmp_path):
    (tmp_path / "d.toml").write_bytes('name = "Zoë"\n[[engine]]\nfield = "binary"\n'.encode())
    locale = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    result = litepair("compile", "ecmul", "b163", "--design", "d.toml", cwd=tmp_path, **locale)
    assert (result.returncode, "on Zo\\xeb: " in result.stdout) == (0, True)


HUGE_TOML = {
    "nested more deeply": [
        "a = " + "[" * 5000 + "]" * 5000,
        "a." * 100_000 + "a = 1",
        "[a" + ".a" * 40 + "]",
    ],
    "over 4096 bits": ["clock_mhz = " + "9" * 5000, "clock_mhz = [0x" + "f" * 5000 + "]"],
    "more than 50,000 items": ["a = [" + "1," * 50_001 + "]"],
    "larger than the limit": ["#" * (1 << 20) + "\n"],
}
HUGE_JSON = {
    "nested more deeply": ["[" * 5000 + "]" * 5000, "[" * 40 + "]" * 40],
    "over 4096 bits": ["9" * 5000, "[" + "9" * 2000 + "]"],
}


@pytest.mark.parametrize("kind", FILES)
def test_what_is_past_a_limit_is_refused(complaint, kind):
    for message, texts in (HUGE_TOML if kind in TOML_FILES else HUGE_JSON).items():
        assert all(message in complaint(kind, text) for text in texts), message


def test_a_coefficient_cannot_overflow_the_figures(complaint):
    text = FILES["coefficients"][0].replace("= 233", "= 1e308")
    assert "static_mw = 1e+308: must be less than" in complaint("coefficients", text)


def test_results_are_refused_before_they_fill_the_memory(tmp_path):
    (tmp_path / "results.json").write_text("[" + "[]," * 3_000_000 + "[]]")
    with pytest.raises(InputError, match="more than 6,000,000 values"):
        load_results(tmp_path)


@pytest.mark.parametrize(
    ("key", "value"), [("static_mw", 1e308), ("luts", 10**300)], ids=["float", "integer"]
)
def test_a_saved_figure_has_a_limit(tmp_path, key, value):
    folder = saved(tmp_path / "a", [row("a").model_copy(update={key: value})])
    with pytest.raises(InputError, match=rf"rows\[1\].{key} = .*must be less than"):
        load_results(folder)


def test_a_saved_parameter_may_be_as_wide_as_a_field(tmp_path):
    parameters = {"options": {"polynomial": 1 << 163 | 0xC9}}
    (one,) = load_results(saved(tmp_path / "a", [row("a", parameters=parameters)])).rows
    assert one.parameters == parameters


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("compare /dev/zero", "larger than the limit of 128 MiB"),
        ("groth16 /dev/zero /dev/zero /dev/zero", "larger than the limit of 8 MiB"),
        ("sweep quick --coefficients /dev/zero", "larger than the limit of 1 MiB"),
        ("compare <(yes [ | head -n 500000)", "nested more deeply"),
        ("run < /dev/zero", "zero bytes"),
        ("run < <(tr '\\0' a < /dev/zero)", "over the limit of 2,000,000 characters"),
    ],
)
def test_endless_input_is_refused_under_a_cap_on_memory(device, command, message):
    # `device` has built the simulator, which takes more memory than this.
    script = f'ulimit -d 1000000; "$0" {command}'
    result = subprocess.run(["bash", "-c", script, LITEPAIR], capture_output=True, text=True)
    assert (result.returncode, message in result.stderr) == (2, True), result.stderr
