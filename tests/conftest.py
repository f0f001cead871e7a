from contextlib import ExitStack
from functools import cache, partial

import pytest
from hypothesis import settings

from litepair.host.api import Device
from litepair.host.design import load_design
from litepair.host.flow.soc.firmware import BARE_METAL
from litepair.host.flow.soc.sensor_model import SensorModel
from litepair.host.link.console import simulator_console
from support.firmwares import simulator_of

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption(
        "--design",
        default="default",
        help="Talk to this design in the place of `default`, and skip what it does not support.",
    )


def skipping_the_unsupported(console):
    def ask(*arguments, **options):
        reply = plain(*arguments, **options)
        if reply.fields.get("code") == "unsupported":
            pytest.skip(reply.fields["message"])
        return reply

    plain, console.ask = console.ask, ask


@pytest.fixture(scope="session")
def started_soc(pytestconfig):
    """Start the simulated SoC of a firmware and a design, once."""

    def start(firmware, name):
        chosen = pytestconfig.getoption("design") if name == "default" else name
        simulator = simulator_of(load_design(chosen), firmware)
        console = stack.enter_context(simulator_console(simulator, SensorModel().arguments))
        if chosen != name:
            skipping_the_unsupported(console)
        return console

    with ExitStack() as stack:
        yield cache(start)


@pytest.fixture(scope="session")
def soc_of(started_soc):
    """The console of a design, on bare metal."""
    return partial(started_soc, BARE_METAL)


@pytest.fixture(scope="session")
def ask(soc_of):
    """Send a line to the default design, and return the reply's fields."""
    return lambda line: soc_of("default").ask(line).fields


@pytest.fixture(scope="session")
def device(soc_of):
    """The default design, through the Python API."""
    return Device(soc_of("default"))
