"""`litepair measure` and `sweep --board`, with the simulated SoC in the board's place."""

import json
import subprocess
import sys
from contextlib import ExitStack

import pytest

from litepair.host.cli.main import main
from litepair.host.errors import BuildError, LinkError
from litepair.host.flow.soc.sensor_model import SensorModel
from litepair.host.flow.soc.simulator import build_simulator
from litepair.host.sweep.board import sweep as board_sweep
from litepair.host.sweep.board.work import work_of
from support.boards import SLOW_DESIGN_FILE, fake_loader, on_pseudo_terminal
from support.commands import LITEPAIR, litepair

SWEEP = """
clock_mhz = 10
repeats = 0
scalars = 2
[[points]]
design = "binary163"
operation = "ecmul"
curve = ["b163", "k163"]
vary = { registers = 32 }
[[points]]
name = "other"
design = "binary163"
operation = "ecmul"
curve = "b163"
vary = { method = "naf", coordinates = "lopez_dahab", registers = 32 }
[[points]]
design = "binary163"
operation = "fieldmul"
curve = "b163"
"""


def saved(folder):
    return json.loads((folder / "results.json").read_text())


@pytest.fixture(scope="module")
def port(tmp_path_factory):
    design = tmp_path_factory.mktemp("design") / "slow.toml"
    design.write_text(SLOW_DESIGN_FILE)
    command = [LITEPAIR, "console", "--pty", "--design", design, "--sensor-model", "ina226"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        yield server.stdout.readline().strip()
        server.terminate()


def test_rows_from_a_sensor_model_are_simulated_and_never_measured(port, tmp_path):
    result = litepair("measure", "--port", port, "--out", tmp_path)
    (row,) = saved(tmp_path)["rows"]
    assert (result.returncode, row["power_source"], row["scope"]) == (0, "simulated", "board")
    assert (row["operation"], row["curve"], row["verified"]) == ("ecmul", "b163", True)
    assert (row["parameters"]["digit"], row["idle_mw"]) == (33, pytest.approx(500, rel=0.02))
    assert row["energy_uj"] == pytest.approx(row["power_mw"] * row["time_us"] / 1e3, rel=0.01)
    assert row["ep_product"] == pytest.approx(row["energy_uj"] * row["power_mw"] / 1e3)
    assert "Nothing is measured" in " ".join(result.stdout.split())
    assert {"results.csv", "report.html"} < {path.name for path in tmp_path.iterdir()}


def test_lines_of_each_kind_and_one_that_fails(port, tmp_path):
    point = json.loads(litepair("run", "--json", "--port", port, "ecmul k163 2").stdout)
    lines = ["ECMUL K-163", f"power 20 ecmul k163 5ec2e7 {point['x']} {point['y']}", "pair bn254"]
    lines += ["ecmul 5ec2e7", "x22519 5ec2e7 9", "power x25519 5ec2e7 9"]
    sensor = ["--sensor", "ina226 shunt_mohm=200 rail=core"]
    result = litepair("measure", "--port", port, "--out", tmp_path, *sensor, *lines)
    assert litepair("run", "--port", port, "sensor auto").returncode == 0

    bare, checked = saved(tmp_path)["rows"]
    assert (bare["curve"], bare["scope"], bare["verified"]) == ("k163", "rail", True)
    assert bare["idle_mw"] == pytest.approx(250, rel=0.02)
    assert (checked["design"], checked["verified"]) == ("binary163 with checks", False)
    assert checked["cycles"] == bare["cycles"] < checked["measurement"]["engine_cycles"]
    assert (result.returncode, "unchecked" in result.stdout) == (1, True)
    assert "unsupported" in saved(tmp_path)["skipped"][0]["reason"]
    everything = "".join(path.read_text() for path in tmp_path.iterdir())
    assert "5ec2e7" not in everything + result.stdout + result.stderr


@pytest.mark.parametrize(
    ("options", "status", "message"),
    [
        (["--sensor", "ina219"], 1, "no_sensor"),
        (["--design", "hydra"], 2, "engines are different"),
        ([" "], 2, "nothing to measure"),
    ],
)
def test_what_cannot_be_measured_writes_nothing(port, tmp_path, options, status, message):
    result = litepair("measure", "--port", port, "--out", tmp_path, *options)
    assert (result.returncode, message in result.stderr) == (status, True)
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("line", "operation", "curve"),
    [
        ("ecmul bn254 5 1,2 3,4", "g2mul", "bn254"),
        ("ECDSA Sign P-256 5 00", "ecdsa_sign", "p256"),
        ("bls verify 00 00 00", "bls_verify", "bls12_381"),
        ("eth bn254_pairing -", "eth_pairing", "bn254"),
        ("eth eip2537_g2_msm 00", "eth_g2_msm", "bls12_381"),
        ("AES CBC_encrypt 00 00 00", "aes_cbc", "-"),
        ("bench groth16 alt_bn128", "groth16", "bn254"),
    ],
)
def test_a_line_is_named_as_a_sweep_names_it(line, operation, curve):
    assert (work_of(line).operation, work_of(line).curve) == (operation, curve)


def test_a_protocol_is_measured_on_its_sample(port, tmp_path):
    result = litepair("measure", "--port", port, "--out", tmp_path, "bench ecdh k163")
    (row,) = saved(tmp_path)["rows"]
    assert (result.returncode, row["operation"], row["verified"]) == (0, "ecdh", True)
    assert row["parameters"]["digit"] == 33


class Bench:
    """Takes the place of routing and loading: the simulated SoC of the design comes up instead."""

    def __init__(self, folder, monkeypatch, stack):
        self.folder, self.monkeypatch, self.stack = folder, monkeypatch, stack
        self.port, self.loaded = folder / "port", []
        (folder / "sweep.toml").write_text(SWEEP)
        fake_loader(folder, monkeypatch)
        monkeypatch.setattr(board_sweep, "generate", lambda _, design, *__: design)
        monkeypatch.setattr(board_sweep, "make_bitstream", lambda _: "routed")
        monkeypatch.setattr(board_sweep, "load", self.load)
        monkeypatch.setattr("signal.signal", lambda *_: None)

    def load(self, design, port):
        self.loaded.append(design.name)
        served = on_pseudo_terminal(build_simulator(design), *SensorModel().arguments)
        self.port.unlink(missing_ok=True)
        self.port.symlink_to(self.stack.enter_context(served))

    def sweep(self):
        board = ["--board", "arty_a7_35t", "--firmware", "baremetal", "--port", self.port]
        arguments = ["litepair", "sweep", self.folder / "sweep.toml", "--out", self.folder, *board]
        self.monkeypatch.setattr(sys, "argv", list(map(str, arguments)))
        with pytest.raises(SystemExit) as ending:
            main()
        rows = saved(self.folder)["rows"]
        return ending.value.code, [row for row in rows if row["measurement"]]


@pytest.fixture
def bench(tmp_path, monkeypatch):
    with ExitStack() as stack:
        yield Bench(tmp_path, monkeypatch, stack)


@pytest.mark.slow
def test_a_board_sweep_measures_each_point_once_and_resumes(bench, monkeypatch, capsys):
    real = board_sweep.measure_row

    def unplugged_at_the_second(board, work, **options):
        if work.curve == "k163":
            raise LinkError("lost the port")
        return real(board, work, **options)

    with monkeypatch.context() as patch:
        patch.setattr(board_sweep, "measure_row", unplugged_at_the_second)
        status, (first,) = bench.sweep()
    assert status == 2

    status, rows = bench.sweep()
    assert (status, rows[0], rows[1]["curve"]) == (0, first, "k163")
    assert bench.sweep() == (0, rows)
    assert len(bench.loaded) == 2

    estimate = saved(bench.folder)["rows"][0]
    assert (first["luts"], first["cycles"]) == (estimate["luts"], estimate["cycles"])
    naf = saved(bench.folder)["rows"][2]
    assert (rows[2]["parameters"]["method"], rows[2]["verified"]) == ("naf", True)
    assert naf["spread"]["cycles_min"] < rows[2]["cycles"] < naf["spread"]["cycles_max"]
    assert "a bare multiplier has no firmware" in saved(bench.folder)["skipped"][0]["reason"]
    capsys.readouterr()
    compared = litepair("compare", bench.folder, "--out", bench.folder / "compared").stdout
    titles = [line for line in compared.splitlines() if line.startswith("ecmul")]
    assert [(title.split()[1], "rail power, simulated" in title) for title in titles] == [
        (curve, from_board) for curve in ("b163", "k163") for from_board in (False, True)
    ]
    assert "estimated" in compared.partition("rail power, simulated")[2].partition("ecmul k163")[0]


@pytest.mark.slow
def test_a_design_that_cannot_be_built_is_skipped_and_never_loaded(bench, monkeypatch):
    def too_slow(_):
        raise BuildError("timing failed")

    monkeypatch.setattr(board_sweep, "make_bitstream", too_slow)
    assert (bench.sweep(), bench.loaded) == ((1, []), [])
    assert "timing failed" in saved(bench.folder)["skipped"][-1]["reason"]
