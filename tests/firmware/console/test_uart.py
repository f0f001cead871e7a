"""The console through the boards' own UART, bit by bit at its baud rate."""

import subprocess
from random import Random

import pytest

from litepair.host.flow.soc.firmware import BARE_METAL, ZEPHYR
from support.boards import SLOW_DESIGN
from support.firmwares import reply_lines, simulator_of


@pytest.fixture
def pasted(firmware):
    def pasted(text, baud=115200):
        simulator = simulator_of(SLOW_DESIGN, firmware)
        command = [simulator, f"baud={baud}"]
        result = subprocess.run(
            command, cwd=simulator.parent, input=text, capture_output=True, text=True
        )
        return reply_lines(result.stdout)

    return pasted


@pytest.mark.slow
def test_a_pasted_line_of_4000_characters_loses_nothing(pasted):
    digits = Random(1).randbytes(1998).hex()
    assert pasted(f"ping {digits}\r") == [f"ok echo={digits}"]


# A higher rate takes fewer cycles, but the FIFO must last while the firmware boots and seeds.
@pytest.mark.parametrize("is_hurried", [True, pytest.param(False, marks=pytest.mark.slow)])
def test_a_line_over_the_limit_is_refused_whole(pasted, firmware, is_hurried):
    baud = 115200 * ({BARE_METAL: 3, ZEPHYR: 2}[firmware] if is_hurried else 1)
    refusal, following = pasted("ping 12".ljust(32769) + "\rping 34\r", baud)
    assert (refusal.split()[1], following) == ("line_too_long", "ok echo=34")


def test_a_line_that_lost_bytes_while_a_command_ran_is_refused(pasted):
    bench, damaged, following = pasted(f"bench ecmul b163 70\rping {'00' * 750}\rping 34\r")
    assert (bench.split()[1], damaged.split()[1]) == ("runs=70", "input_lost")
    assert following == "ok echo=34"
