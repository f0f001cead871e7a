"""Builds the applications with a real Zephyr, and runs them on the simulated SoC."""

import json
import os
import re
import select
import shutil
import signal
import subprocess
from contextlib import contextmanager

import pytest

from litepair.boards.simulated import make_soc
from litepair.gateware.soc import SocOptions
from litepair.host.design import load_design
from litepair.host.flow.sources import package_path
from litepair.host.flow.zephyr import build_zephyr
from support.boards import SLOW_DESIGN_FILE
from support.commands import LITEPAIR, litepair
from support.firmwares import needs_zephyr

pytestmark = needs_zephyr

MODULE = package_path("firmware") / "zephyr"
APPS = MODULE / "apps"
SILENCE_LIMIT_S = 300
ENTRY_POINT = slice(24, 28)  # In the header of a 32-bit ELF file.


def replies(firmware, *lines, design="binary163", options=()):
    options = ["--firmware", firmware, "--timeout", SILENCE_LIMIT_S, *options]
    run = litepair("run", "--design", design, *options, *lines)
    assert run.returncode in (0, 1), run.stderr
    assert run.stdout, run.stderr
    return re.sub(rf" total_cycles=\d+| firmware={firmware}\b", "", run.stdout).splitlines()


def test_replies_are_those_of_bare_metal():
    lines = [
        *("help", "info", "selftest", "ecmul b163 2", "ecmul b163 2 1 1", "bench ecmul b163 2"),
        *("ping", "ping -h", "ping *", 'ping "00"', "ping 1é2", "ping 1\a2", "  ping   00  "),
        *("nonsense a b", "'ping 00", '"ping" 00', "kernel version", "help me", "help ecdsa"),
        # Either side of where the shell's editor is full.
        *("ping".ljust(length - 4) + "12ab" for length in (510, 511, 512, 513)),
        "ping " + "5a" * 2000,
    ]
    assert replies("zephyr", *lines) == replies("baremetal", *lines)


def test_the_default_design_pairs_as_on_bare_metal():
    (ours,), theirs = (replies(x, "pair bn254", design="default") for x in ("zephyr", "baremetal"))
    assert ours.startswith("ok gt=")
    assert [ours] == theirs


def test_zephyrs_own_sensor_command_works_beside_ours():
    lines = "sensor get power_monitor", "sensor", "sensor get", "sensor get absent"
    model = ["--sensor-model", "ina226 volts=3.3 idle_ma=200"]
    *channels, end, ours, missing, _, unknown = replies("zephyr", *lines, options=model)
    values = re.findall(
        r"channel .*?\b(voltage|current|power)\b.* \(?(\d+\.\d+)", "\n".join(channels)
    )
    expected = {"voltage": 3.3, "current": 0.2, "power": 0.66}
    assert {name: float(value) for name, value in values} == pytest.approx(expected, rel=0.02)
    assert (end, ours.split()[1]) == ("ok", "sensor=ina226")
    assert missing.startswith("err usage")
    assert unknown.startswith("err usage")


@pytest.mark.slow
def test_an_edit_to_the_application_is_built(tmp_path):
    app = shutil.copytree(APPS / "console", tmp_path / "app")
    original = (app / "main.c").read_text()
    for answer in ("1", "2"):
        command = f"""
            #include <zephyr/shell/shell.h>
            static int mine(const struct shell *sh, size_t argc, char **argv) {{
                shell_print(sh, "ok answer={answer}");
                return 0;
            }}
            SHELL_CMD_REGISTER(mine, NULL, NULL, mine);
        """
        (app / "main.c").write_text(original + command)
        os.utime(app / "main.c", (0, 0))
        assert replies("zephyr", "mine", options=["--app", app]) == [f"ok answer={answer}"]


def test_the_dram_image_begins_where_the_bios_jumps():
    design = load_design("binary163")
    soc = make_soc(design.specs, SocOptions(clock_hz=50_000_000, dram=True))
    header = (build_zephyr(design, soc) / "firmware.elf").read_bytes()
    assert int.from_bytes(header[ENTRY_POINT], "little") == soc.bus.regions["main_ram"].origin


def test_the_artys_image_is_built_with_its_project(tmp_path):
    options = ["--design", "binary163", "--firmware", "zephyr", "--output-dir", tmp_path]
    run = litepair("build", "--board", "arty_a7_35t", *options)
    assert run.returncode == 0, run.stderr
    assert b"Booting Zephyr" in (tmp_path / "software/firmware_flash.bin").read_bytes()


@contextmanager
def served(*options):
    """Give the pseudo-terminal of a simulated SoC."""
    command = [LITEPAIR, "console", "--firmware", "zephyr", "--pty", *options]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, process_group=0) as server:
        try:
            device = server.stdout.readline().strip()
            assert device, "the build failed"
            yield device
        finally:
            os.killpg(server.pid, signal.SIGTERM)


def output_until(device, ending):
    # Opened plainly, since a serial library would discard what has been printed already.
    port, text = os.open(device, os.O_RDONLY | os.O_NOCTTY), ""
    try:
        while not re.search(ending, text):
            assert select.select([port], [], [], SILENCE_LIMIT_S)[0], text
            more = os.read(port, 4096)
            assert more, text
            text += more.decode()
    finally:
        os.close(port)
    return text


@pytest.mark.slow
def test_the_sample_pairs_and_measures():
    with served("--design", "hydra", "--app", APPS / "sample") as device:
        text = output_until(device, r"(done|stopped: .*)\r\n")

    curve, coefficient = re.search(r"pairing on (\w+) begins (\w+)", text).groups()
    (reply,) = replies("baremetal", f"pair {curve}", design="hydra")
    assert reply.startswith(f"ok gt={coefficient},")
    idle, busy = map(int, re.search(r"idle (\d+) mW, busy (\d+) mW", text).groups())
    assert 0 < idle < busy
    assert re.search(r"supply [1-9]\d* mV\r\ndone", text)


def test_measure_writes_its_results(tmp_path):
    (design := tmp_path / "slow.toml").write_text(SLOW_DESIGN_FILE)
    with served("--design", design, "--sensor-model", "xadc idle_ma=150 busy_ma=420") as device:
        options = ["--port", device, "--design", design, "--ms", 100, "--out", tmp_path]
        run = litepair("measure", *options, "bench ecmul b163")
    assert run.returncode == 0, run.stderr
    (row,) = json.loads((tmp_path / "results.json").read_text())["rows"]
    assert row["measurement"]["firmware"] == "zephyr"
    assert row["idle_mw"] == pytest.approx(150 * 0.95, rel=0.02)
    assert all((tmp_path / name).is_file() for name in ("results.csv", "report.html"))


def test_the_drivers_pass_their_ztest_suite():
    with served("--design", "binary163", "--app", MODULE / "tests/drivers") as device:
        text = output_until(device, r"PROJECT EXECUTION \w+\r\n")
    assert "PROJECT EXECUTION SUCCESSFUL" in text, text
    written = sum(x.read_text().count("ZTEST(") for x in (MODULE / "tests/drivers").glob("*.c"))
    assert len(re.findall(r"^ PASS - test_", text, re.M)) == written
