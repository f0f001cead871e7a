"""Every test here that talks to a SoC runs once on bare metal, and once under Zephyr."""

from functools import partial

import pytest

from litepair.host.api import Device
from support.firmwares import FIRMWARES


@pytest.fixture(scope="session", params=FIRMWARES)
def firmware(request):
    return request.param


@pytest.fixture(scope="session")
def soc_of(started_soc, firmware):
    return partial(started_soc, firmware)


@pytest.fixture(scope="session")
def ask(soc_of):
    return lambda line: soc_of("default").ask(line).fields


@pytest.fixture(scope="session")
def device(soc_of):
    return Device(soc_of("default"))
