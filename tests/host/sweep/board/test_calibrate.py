"""`litepair calibrate`, on made-up rows whose true coefficients are known."""

import re
from random import Random

import pytest

from litepair.host.power.energy import built_in, load_coefficients
from support.commands import litepair
from support.rows import measured, row, saved

TRUTH = {
    "lut_pj_per_toggle": 0.55,
    "net_pj_per_toggle": 0.09,
    "ff_pj_per_toggle": 0.12,
    "bram_pj_per_cycle": 11,
    "dsp_pj_per_cycle": 21,
    "clock_pj_per_ff_cycle": 0.07,
}


def bench_of(engines, *, noise=0.01, nets_follow_luts=False, **changes):
    """Return estimated rows, and measured ones with this relative noise."""
    rng, estimates, measurements = Random(1), [], []
    for index in range(engines):
        luts = rng.uniform(100, 3000)
        per_cycle = {
            "cycles": 1,
            "lut_toggles": luts,
            "net_toggles": 2 * luts if nets_follow_luts else rng.uniform(100, 9000),
            "ff_toggles": luts if nets_follow_luts else rng.uniform(100, 6000),
            "bram_cycles": rng.uniform(0, 40),
            "dsp_cycles": rng.uniform(0, 40),
            "ff_cycles": rng.uniform(1000, 30000),
        }
        activity = {name: 8000 * count for name, count in per_cycle.items()}
        estimate = row(f"e{index}", parameters={"digit": index}, activity=activity)
        pj = {x: TRUTH[x] * activity[built_in("artix7").TERMS[x].counted] for x in TRUTH}
        clock_mw = pj.pop("clock_pj_per_ff_cycle") / estimate.time_us / 1e3
        figures = {
            "idle_mw": (90 + clock_mw) * rng.gauss(1, noise),
            "active_uj": sum(pj.values()) / 1e6 * rng.gauss(1, noise),
        }
        estimates.append(estimate)
        measurements.append(measured(estimate, **figures | changes))
    return estimates, measurements


def calibrated(folder, estimates, measurements):
    folders = saved(folder / "estimated", estimates), saved(folder / "measured", measurements)
    return litepair("calibrate", *folders, "--out", folder / "out")


def left_out_errors(output):
    found = re.search(r"above idle on engines left out: median ([\d.]+)%, worst ([\d.]+)%", output)
    return float(found[1]), float(found[2])


def test_known_coefficients_are_recovered_from_noisy_rows(tmp_path):
    result = calibrated(tmp_path, *bench_of(40))
    fitted, start = load_coefficients(tmp_path / "out" / "artix7.toml"), built_in("artix7")
    assert {name: getattr(fitted, name) for name in TRUTH} == pytest.approx(TRUTH, rel=0.1)
    assert (fitted.static_mw, fitted.capacity) == (start.static_mw, start.capacity)
    median, worst = left_out_errors(result.stdout)
    assert 0.3 < median < 1.5 < worst < 5


def test_the_error_is_that_of_rows_left_out(tmp_path):
    estimates, measurements = bench_of(6, noise=0)
    doubled = 2 * measurements[0].measurement.active_uj
    measurements[0] = measured(estimates[0], active_uj=doubled)
    assert left_out_errors(calibrated(tmp_path, estimates, measurements).stdout)[1] > 80


def test_repeats_of_a_row_add_no_confidence(tmp_path):
    estimates, measurements = bench_of(4, noise=0.2)
    outputs = []
    for copies in (1, 10):
        (tmp_path / str(copies)).mkdir()
        outputs.append(calibrated(tmp_path / str(copies), estimates, measurements * copies).stdout)
    assert outputs[0].splitlines()[1:] == outputs[1].splitlines()[1:] != []


def test_a_coefficient_that_no_row_has_moves_with_the_others(tmp_path):
    estimates, _ = bench_of(8)
    for each in estimates:
        each.activity["dsp_cycles"] = 0
    start = built_in("artix7")
    switching = (start.picojoules(each.activity) for each in estimates)
    energies = [sum(pj for x, pj in each.items() if "clock" not in x) / 1e6 for each in switching]
    rows = [measured(each, active_uj=3 * uj) for each, uj in zip(estimates, energies, strict=True)]
    assert re.search(
        "dsp_pj_per_cycle .* not determined", calibrated(tmp_path, estimates, rows).stdout
    )
    fitted = load_coefficients(tmp_path / "out" / "artix7.toml")
    assert fitted.dsp_pj_per_cycle == pytest.approx(3 * start.dsp_pj_per_cycle, rel=0.02)


def test_one_engine_with_three_formulas_is_one_engine(tmp_path):
    estimates = [row("e", parameters={"digit": 1, "method": method}) for method in "abc"]
    result = calibrated(tmp_path, estimates, list(map(measured, estimates)))
    assert "and has 1" in result.stderr


def test_terms_that_always_move_together_are_called_undetermined(tmp_path):
    result = calibrated(tmp_path, *bench_of(20, nets_follow_luts=True))
    undetermined = re.findall(r"(\w+) .*not determined", result.stdout)
    assert "ff_pj_per_toggle" in undetermined
    assert "dsp_pj_per_cycle" not in undetermined
    assert left_out_errors(result.stdout)[1] < 5


@pytest.mark.parametrize(
    ("engines", "changes", "message"),
    [
        (2, {}, "3 different engines or more, and has 2"),
        (5, {"power_source": "simulated"}, "5 rows that are from a sensor's model"),
        (5, {"noise_mw": 1e4}, "5 rows that are within the noise"),
        (5, {"verified": False}, "5 rows that were not checked"),
        (5, {"curve": "k163"}, "5 rows that have no estimate"),
    ],
)
def test_rows_that_cannot_calibrate_are_refused(tmp_path, engines, changes, message):
    result = calibrated(tmp_path, *bench_of(engines, **changes))
    assert (result.returncode, message in result.stderr) == (2, True)
    assert not (tmp_path / "out").exists()
