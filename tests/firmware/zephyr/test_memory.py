"""Without DRAM, the RAM that a SoC is given holds Zephyr's console for designs that need more."""

import pytest

from litepair.host.algebra.curve import WeierstrassCurve
from litepair.host.algebra.curves import P256
from litepair.host.algebra.program import Entry
from litepair.host.algorithms import register_algorithm
from litepair.host.algorithms.registry import unregister_algorithm
from litepair.host.design import load_design
from litepair.host.flow.soc.firmware import ZEPHYR, Firmware
from support.costs import firmware_image
from support.firmwares import needs_zephyr

pytestmark = [needs_zephyr, pytest.mark.slow]


def links(name):
    return firmware_image(load_design(name), Firmware(ZEPHYR)).is_file()


def test_a_block_engine_alone(tmp_path):
    (path := tmp_path / "blocks.toml").write_text(
        '[[engine]]\nfield = "block"\naes = "iterative"\nsha512 = "iterative"\n'
    )
    assert links(str(path))


@pytest.mark.parametrize("count", [7, 28], ids=["within the spare bytes", "beyond them"])
def test_a_plug_ins_words_beside_the_fullest_firmware(count):
    def squares(words):
        return [(x * x).to_word() for x in (word.to_element() for word in words)]

    register_algorithm("many", WeierstrassCurve)(
        lambda curve: {"squares": Entry(squares, count)} if curve is P256 else {}
    )
    try:
        assert links("hydra")
    finally:
        unregister_algorithm("many", WeierstrassCurve)
