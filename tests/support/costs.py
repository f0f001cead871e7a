"""The protocols' targets, for the tests and the benchmark."""

from dataclasses import replace

from litepair.boards.simulated import make_soc
from litepair.gateware.soc import SocOptions
from litepair.host.board.choices import choose_hardware
from litepair.host.design import load_design
from litepair.host.firmware_profile import Profile
from litepair.host.flow.samples import transcript_of
from litepair.host.flow.soc.firmware import Firmware
from litepair.host.flow.soc.simulator import build_simulator
from litepair.host.link.console import simulator_console

MAX_CPU_SHARE = 0.25
MAX_RATIO = 2.5


def cpu_share(cost):
    return 1 - cost.cycles / cost.total_cycles


def with_defences(name, defences):
    """Return a design with these defences on every engine. None stands for all of them."""
    design = load_design(name)
    engines = [each.model_copy(update={"defences": defences}) for each in design.engine]
    return design.model_copy(update={"engine": engines})


def total_cycles(name, operation, defences):
    with simulator_console(build_simulator(with_defences(name, defences)), []) as soc:
        return soc.ask(f"bench {operation}").fields["total_cycles"]


def firmware_image(design, firmware):
    """Build it for the simulated SoC without DRAM, and return the image's path."""
    options = SocOptions(clock_hz=design.clock_hz, sram_bytes=firmware.sram_bytes(design))
    return firmware.build(design, make_soc(design.specs, options)) / "firmware.bin"


def four_pairs_and_one(device, curve):
    """Return the costs of two pairing checks. Each starts with another program in the engine."""
    _, precompile, digits = transcript_of("eth_pairing", curve).line.split()
    data, costs = bytes.fromhex(digits), []
    for length in (len(data), len(data) // 4):
        device.ecmul("secp256k1", 1)
        device.eth(precompile, data[:length])
        costs.append(device.cost)
    return costs


def pairing_on_ulx3s_ms():
    """Simulate the default build's clocks and SDRAM. Return a first pairing's time, and a later's.

    The firmware holds only that pairing, since the BIOS must copy it from the flash.
    """
    hardware = choose_hardware("ulx3s", device=None, firmware=Firmware())
    design = hardware.on_board(None, None)
    options = replace(hardware.options(design), is_single_rate=True)
    profile = Profile(name="pair", commands=["pair"], curves=["bn254"])
    simulator = build_simulator(design.model_copy(update={"profile": profile}), options)
    with simulator_console(simulator, []) as soc:
        replies = [soc.ask("pair bn254").fields for _ in range(2)]
    return [1e3 * each["total_cycles"] / options.engine_hz for each in replies]
