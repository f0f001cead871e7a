from contextlib import ExitStack
from functools import cache

import pytest
from hypothesis import settings

from litepair.host.api import Device
from litepair.host.design import load_design
from litepair.host.link.console import simulated_console

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def soc_of():
    """Start the simulated SoC of a design, once."""
    with ExitStack() as stack:
        yield cache(lambda name: stack.enter_context(simulated_console(load_design(name))))


@pytest.fixture(scope="session")
def ask(soc_of):
    """Send a line to the default design, and return the reply's fields."""
    return lambda line: soc_of("default").ask(line).fields


@pytest.fixture(scope="session")
def device(soc_of):
    """The default design, through the Python API."""
    return Device(soc_of("default"))
