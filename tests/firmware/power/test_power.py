"""`sensor` and `power`, against register-level models of the sensors with a known current."""

import pytest

from litepair.host.algebra.curves import B163
from litepair.host.flow.soc.firmware import ZEPHYR
from support.boards import SLOW_DESIGN, with_sensor

BENCH = "bench ecmul b163"


@pytest.fixture(scope="module")
def ask(firmware):
    with with_sensor("xadc", firmware=firmware) as soc:
        yield lambda line: soc.ask(line).fields


@pytest.fixture
def power(firmware):
    def power(model, line=f"power 40 {BENCH}", sensor=None):
        with with_sensor(model, firmware=firmware) as soc:
            if sensor:
                assert soc.ask(f"sensor {sensor}").succeeded
            return soc.ask(line).fields

    return power


@pytest.mark.slow
@pytest.mark.parametrize(
    ("model", "sensor", "volts", "rail"),
    [
        ("xadc", None, 0.95, "core"),
        pytest.param(
            "xadc volts=1 shunt_mohm=20", "xadc shunt_mohm=20", 1, "core", marks=pytest.mark.slow
        ),
        pytest.param("xadc shunt_mohm=20", "XADC gain=100", 0.95, "core", marks=pytest.mark.slow),
        ("xadc rail=board", "xadc rail=board", 5, "board"),
        ("ina219", None, 5, "board"),
        ("ina226", None, 5, "board"),
        pytest.param(
            "ina219 volts=12 address=4a", "ina219 address=0x4A", 12, "board", marks=pytest.mark.slow
        ),
        ("ina226 volts=1.1 shunt_mohm=2.5", "ina226 shunt_mohm=2.5 rail=core", 1.1, "core"),
    ],
)
def test_a_known_current_is_reported_within_two_percent(
    power, firmware, model, sensor, volts, rail
):
    if firmware == ZEPHYR and model.startswith("ina226"):
        pytest.skip("an operation lasts about one conversion, which the next test covers")
    # Under Zephyr the engine works for half the time, so the samples scatter more.
    ms = 400 if firmware == ZEPHYR else 200
    reply = power(f"{model} idle_ma=150 busy_ma=420 noise_ma=2", f"power {ms} {BENCH}", sensor)
    assert (reply["sensor"], reply["rail"]) == (model.split()[0], rail)
    assert (reply["source"], reply["within_noise"]) == ("simulated", 0)

    # The model draws more in exactly the cycles that the engine counts.
    active_uj = volts * 0.270 * reply["cycles"] / SLOW_DESIGN.clock_mhz
    energy_uj = active_uj + volts * 0.150 * reply["time_us"]
    assert reply["idle_mw"] == pytest.approx(volts * 150, rel=0.02)
    assert reply["busy_mw"] == pytest.approx(1e3 * energy_uj / reply["time_us"], rel=0.02)
    assert reply["active_uj"] == pytest.approx(active_uj, rel=0.02)
    assert reply["energy_uj"] == pytest.approx(energy_uj, rel=0.02)
    assert 0 < reply["spread_uj"] < 0.05 * energy_uj


@pytest.mark.slow
@pytest.mark.parametrize("ms", [380, 400, 420, 800])
def test_the_interval_holds_the_true_rise_when_the_work_keeps_step_with_the_sensor(power, ms):
    """An INA226 converts every 1.24 ms, and under Zephyr an operation takes about as long."""
    reply = power("ina226 idle_ma=150 busy_ma=420 noise_ma=2", f"power {ms} {BENCH}")
    rise_mw = 5 * 270 * reply["cycles"] / SLOW_DESIGN.clock_mhz / reply["time_us"]
    assert reply["busy_mw"] - reply["idle_mw"] == pytest.approx(rise_mw, abs=reply["noise_mw"])
    assert reply["within_noise"] == 0


def test_time_and_cycles_are_those_of_one_operation(ask):
    plain, measured = ask(f"{BENCH} 20"), ask(f"power 40 {BENCH} 20")
    assert measured["cycles"] == plain["cycles"]
    assert measured["total_cycles"] == pytest.approx(plain["total_cycles"], rel=0.1)
    assert measured["time_us"] == pytest.approx(measured["total_cycles"] / 10, abs=0.1)
    assert measured["operations"] * measured["time_us"] == pytest.approx(20_000, rel=0.2)


@pytest.mark.slow
def test_a_longer_run_has_more_rounds(ask):
    assert [ask(f"power {ms} {BENCH}")["rounds"] for ms in (1, 500)] == [4, 5]


def test_any_line_that_works_can_be_measured(ask):
    line = "ecmul b163 5 {:x} {:x}".format(*B163.generator)
    assert ask(f"power 1 {line}")["cycles"] == ask(line)["cycles"] > ask(BENCH)["cycles"]
    assert ask("power 1 selftest")["cycles"] == ask("selftest")["cycles"]


@pytest.mark.parametrize("model", ["xadc busy_ma=100.2", "ina226 busy_ma=101 noise_ma=30"])
def test_a_rise_within_the_noise_is_said_to_be(power, model):
    reply = power(model)
    assert reply["within_noise"] == 1
    assert reply["busy_mw"] - reply["idle_mw"] <= reply["noise_mw"]


@pytest.mark.parametrize(
    ("model", "code"),
    [
        ("none", "no_sensor"),
        ("ina219 address=41", "no_sensor"),
        ("xadc busy_ma=2100", "sensor_saturated"),
        ("ina219 idle_ma=3000 busy_ma=4000", "sensor_saturated"),
        ("ina226 idle_ma=800 busy_ma=1000", "sensor_saturated"),
        ("ina219 idle_ma=-100 busy_ma=-200", "sensor_miswired"),
        ("ina226 volts=0", "sensor_miswired"),
    ],
)
def test_a_sensor_that_cannot_be_believed_gives_no_figures(power, model, code):
    assert power(model)["code"] == code


def test_one_chip_is_not_taken_for_the_other(power):
    assert power("ina226", "sensor ina219")["code"] == "no_sensor"


@pytest.mark.parametrize(
    ("line", "code", "cause"),
    [
        ("power 10", "usage", "missing argument: power MS LINE"),
        (f"power 0 {BENCH}", "bad_count", "from 1 to 600000"),
        (f"power 600001 {BENCH}", "bad_count", "from 1 to 600000"),
        ("power 10 frobnicate", "unknown_command", "help"),
        ("power 10 info", "usage", "nothing to measure"),
        (f"power 10 power 10 {BENCH}", "usage", "nothing to measure"),
        ("power 10 ecmul b163", "usage", "missing argument: ecmul"),
        ("power 10 ecmul b163 1 2 3", "not_on_curve", "curve"),
        ("power 10 pair bn254", "unsupported", "no engine"),
        ("sensor ina260", "usage", "auto xadc ina219 ina226"),
        ("sensor ina226 shunt_mohm=1", "no_sensor", "SDA"),
        ("sensor xadc shunt=1", "usage", "shunt_mohm"),
        ("sensor xadc gain = 1", "usage", "without spaces"),
        ("sensor xadc gain=0", "bad_quantity", "gain"),
        ("sensor xadc gain=", "bad_quantity", "gain"),
        ("sensor xadc shunt_mohm=2,5", "bad_quantity", "such as 2.5"),
        ("sensor xadc rail=io", "usage", "core board"),
        ("sensor ina219 address=64", "out_of_range", "hex, from 40 to 4f"),
    ],
)
def test_a_refused_line_names_its_cause_and_changes_nothing(ask, line, code, cause):
    reply = ask(line)
    assert (reply["code"], cause in reply["message"]) == (code, True)
    sensor = ask("sensor")
    assert (sensor["sensor"], sensor["shunt_mohm"], sensor["gain"]) == ("xadc", 10, 50)
    assert sensor["current_ma"] == pytest.approx(100, rel=0.01)
