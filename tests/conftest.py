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


@pytest.fixture(scope="session")
def started_soc():
    """Start the simulated SoC of a firmware and a design, once."""

    def start(firmware, name):
        simulator = simulator_of(load_design(name), firmware)
        return stack.enter_context(simulator_console(simulator, SensorModel().arguments))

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
