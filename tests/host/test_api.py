"""The Python API. The protocols' own tests also go through it."""

import pytest

from litepair.host.algebra.curves import B163, BN254
from litepair.host.api import Device, connect
from litepair.host.design import load_design
from litepair.host.errors import InputError, RefusalError
from litepair.host.flow.soc.sensor_model import SensorModel
from litepair.host.flow.soc.simulator import build_simulator
from support import oracles
from support.boards import on_pseudo_terminal, with_sensor


def test_every_console_command_has_a_method(device):
    for line in device.help():
        command, operation, *_ = f"{line.partition(':')[0]} -".split()
        is_implied = command in ("begin", "piece", "end")  # Each method sends those as it needs.
        assert (
            is_implied or hasattr(device, command) or hasattr(device, f"{command}_{operation}")
        ), line


def test_points_are_integers_and_infinity_is_none(device):
    assert device.ecmul("B-163", 6) == device.ecmul("b163", 3, device.ecmul("b163", 2))
    assert device.ecmul("b163", B163.order) is None
    x0, x1, y0, y1 = oracles.twist_multiple(BN254, 3)
    assert device.g2mul("bn254", 3) == (q := ((x0, x1), (y0, y1)))
    assert list(device.pair("bn254", (1, 2), q)) == oracles.bn254_pairing(1, 3)


def test_the_cost_is_that_of_the_last_command(device):
    device.ecmul("b163", 1)
    cost = device.cost
    assert 2 * device.bench("ecmul", "b163", 2).cycles < cost.cycles < cost.total_cycles
    assert (device.ping(b""), device.ping(bytearray(b"\0a")), device.cost) == (b"", b"\0a", None)


@pytest.mark.parametrize(
    ("method", "arguments", "error"),
    [
        ("sha256", ["cafe"], TypeError),
        ("sha256", [12], TypeError),
        ("ecmul", ["b163", "10"], TypeError),
        ("ecmul", ["b163", 1.0], TypeError),
        ("ecmul", [None, 1], TypeError),
        ("ecmul", ["b163", -1], InputError),
        ("ecmul", ["b163", 1, None], InputError),
        ("pair", ["etat2_1223", None, None], InputError),
        ("ecmul", ["b163 1", 1], InputError),
        ("ecmul", ["b163\nreboot", 1], InputError),
        ("ecmul", ["b164", 1], RefusalError),
        ("bls_aggregate", [bytes(96)], TypeError),
        ("bls_aggregate_verify", [[bytes(48)], [], bytes(96)], InputError),
    ],
)
def test_an_argument_is_never_taken_for_something_else(device, method, arguments, error):
    with pytest.raises(error):
        getattr(device, method)(*arguments)


def test_the_sensor_takes_numbers():
    with with_sensor("ina219 address=4a shunt_mohm=2.5") as console:
        device = Device(console)
        assert device.sensor("ina219", address=0x4A, shunt_mohm=2.5)["shunt_mohm"] == 2.5
        assert device.power(1, "ecmul b163 1")["idle_mw"] == pytest.approx(500, rel=0.02)


def test_a_board_is_used_in_the_same_way():
    simulator = build_simulator(load_design("binary163"))
    with on_pseudo_terminal(simulator, *SensorModel().arguments) as port:
        device = connect(port=port)
        assert device.ecmul("b163", 1) == B163.generator
        device.close()
        with connect(port=port) as again:
            assert again.info()["design"] == "binary163"
        with pytest.raises(InputError, match="not both"):
            connect("hydra", port=port)
