"""Sweeps of AES, SHA-512 and RSA, and throughputs side by side."""

import csv

import pytest

from litepair.host.errors import InputError
from litepair.host.sweep.plan import load_plan
from support.commands import litepair, swept

POINTS = '[[points]]\ndesign = "{}"\noperation = "{}"\ncurve = "{}"\n'
SHA512 = POINTS.format("classic", "sha512", "SHA512") + 'vary.aes = "none"\n'
POINT_MULTIPLE = POINTS.format("binary163", "ecmul", "b163") + "vary.digit = 8\n"


@pytest.fixture(scope="module")
def sweep(tmp_path_factory):
    text = f"repeats = 0\nthroughput = true\nclock_mhz = 40\n{SHA512}{POINT_MULTIPLE}"
    return swept(tmp_path_factory.mktemp("throughput"), text)


@pytest.mark.slow
def test_each_row_is_priced_by_the_bit(sweep):
    assert sweep.status == 0
    for row, bits in zip(sweep.rows, (16 * 1024, 163), strict=True):
        mbps = bits * 40 / row["cycles"]
        assert (row["verified"], row["payload_bits"]) == (True, bits)
        assert row["throughput_mbps"] == pytest.approx(mbps)
        assert row["throughput_per_area"] == pytest.approx(mbps * 1e6 / row["luts"])
        assert row["energy_nj_per_bit"] == pytest.approx(row["power_mw"] / mbps)


@pytest.mark.slow
def test_the_spreadsheet_and_a_later_comparison_have_the_throughputs(sweep, tmp_path):
    with (sweep.out / "results.csv").open(encoding="utf-8-sig", newline="") as file:
        saved = [float(row["throughput_mbps"]) for row in csv.DictReader(file)]
    assert saved == pytest.approx([row["throughput_mbps"] for row in sweep.rows])
    compared = litepair("compare", sweep.out, "--out", tmp_path)
    assert compared.returncode == 0
    for text in (sweep.stdout, compared.stdout, (tmp_path / "report.html").read_text()):
        assert "all rows on artix7" in text
        assert "nJ/bit" in text


def plan_of(folder, text):
    (folder / "sweep.toml").write_text(text)
    return load_plan(str(folder / "sweep.toml"))


def test_an_unknown_size_gets_the_choices(tmp_path):
    with pytest.raises(InputError, match=r"must be one of rsa512, rsa1024, rsa1536, rsa2048$"):
        plan_of(tmp_path, POINTS.format("classic", "modexp", "rsa4096"))


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (POINTS.format("hydra", "aes", "aes128"), "design hydra has no engine for aes128"),
        (POINTS.format("software", "sha512", "sha512"), "software has no operation sha512"),
        (POINTS.format("classic", "modexp", "rsa2048") + "vary.bits = 1024", "no engine"),
        (POINTS.format("classic", "sha512", "sha512") + 'vary.sha512 = "none"', "no engine"),
    ],
)
def test_a_point_without_its_unit_is_refused(tmp_path, text, reason):
    with pytest.raises(InputError, match=reason):
        plan_of(tmp_path, text)


def test_the_built_in_sweep_has_each_row_of_the_study():
    plan = load_plan("algorithms")
    subjects = [point.subject for point in plan.points]
    assert not plan.skipped
    assert {(x.operation, x.curve_name, x.parameters.get("coordinates")) for x in subjects} >= {
        ("aes", "aes128", None),
        ("sha512", "sha512", None),
        ("modexp", "rsa1024", None),
        ("ecmul", "p256", "affine"),
        ("ecmul", "p256", "jacobian"),
    }
    assert ("pair", "cp256_k4") in {(x.operation, x.curve_name) for x in subjects}


@pytest.mark.slow
def test_a_second_multiplier_takes_rsa_from_right_to_left(tmp_path):
    points = POINTS.format("classic", "modexp", "rsa512")
    text = f"repeats = 0\n{points}vary = {{ bits = 512, digit = 4, multipliers = [1, 2] }}"
    one, two = swept(tmp_path, text).rows
    assert (one["verified"], two["verified"]) == (True, True)
    assert [row["parameters"]["right_to_left"] for row in (one, two)] == [0, 1]
    assert two["cycles"] < 0.75 * one["cycles"]
