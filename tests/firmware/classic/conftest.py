import pytest

from litepair.host.api import Device

# Every choice that design `classic` does not make.
OTHER_CHOICES = """
[[engine]]
field = "block"
aes = "pipelined"
sha512 = "unrolled"

[[engine]]
field = "modular"
bits = 1024
multiplier = "montgomery"
multipliers = 2
"""


@pytest.fixture(scope="session")
def classic(soc_of):
    return Device(soc_of("classic"))


@pytest.fixture(scope="session")
def unrolled(tmp_path_factory, soc_of):
    path = tmp_path_factory.mktemp("classic") / "unrolled.toml"
    path.write_text(OTHER_CHOICES)
    return Device(soc_of(str(path)))


@pytest.fixture(params=["classic", pytest.param("unrolled", marks=pytest.mark.slow)])
def either(request, firmware):
    return request.getfixturevalue(request.param)
