"""Settles what is to be built for a board, from what the user gave and the board's defaults."""

import os
from dataclasses import dataclass
from pathlib import Path

from litepair.boards import known_boards
from litepair.boards.board import CHIPS, Board, Chip
from litepair.gateware.soc import BUSES, SocOptions
from litepair.host.design import Design, load_design
from litepair.host.errors import InputError, MissingToolError
from litepair.host.flow.progress import note
from litepair.host.flow.soc.firmware import BARE_METAL, ZEPHYR, Firmware, port_of

LOWEST_HZ, HIGHEST_HZ = 10e6, 400e6
HIGHEST_WITH_DRAM_HZ = 133e6  # Where LiteDRAM's table of SDRAM latencies ends.


@dataclass(frozen=True, kw_only=True)
class Hardware:
    """A board as the user has it, and how every design is to be put on it."""

    board: Board
    chip_name: str
    firmware: Firmware
    bus: str
    dram: bool

    @property
    def chip(self) -> Chip:
        return CHIPS[self.chip_name]

    @property
    def default_design(self) -> str:
        """The name of the design that is built for this board and chip if the user names none."""
        return self.board.designs[self.chip_name]

    def on_board(self, name: str | None, profile: str | None) -> Design:
        """Load a design. The board's default one gets the board's own profile and clock."""
        if name not in (None, self.default_design):
            return load_design(str(name), profile=profile)
        profile = profile or self.board.profiles.get(self.firmware.port)
        design = load_design(self.default_design, profile=profile)
        # Without its DRAM, a board's CPU would have to keep up with the engines.
        if self.board.dram_clock_hz and not self.dram:
            return design
        hertz = self.board.engine_clocks_hz.get(self.chip_name, design.clock_hz)
        return design.model_copy(update={"clock_mhz": hertz / 1e6})

    @property
    def lowest_clock_hz(self) -> int:
        """The slowest system clock that the DRAM allows, or 0 if it sets no limit or is unused."""
        return self.board.lowest_dram_clock_hz if self.dram else 0

    def options(
        self, design: Design, *, system_hz: float | None = None, engine_hz: float | None = None
    ) -> SocOptions:
        """Return the SoC's options for a design, with any clocks that the user asked for.

        The system clock is also the engines', unless the DRAM needs one of its own.
        """
        for flag, hertz in (("--sys-clk-freq", system_hz), ("--engine-clk-freq", engine_hz)):
            if hertz is not None and not LOWEST_HZ <= hertz <= HIGHEST_HZ:
                raise InputError(f"{flag} {hertz:g}: must be from 10e6 to 400e6, in Hz")
        if (
            system_hz
            and self.dram
            and not self.lowest_clock_hz <= system_hz <= HIGHEST_WITH_DRAM_HZ
        ):
            lowest_hz = max(self.lowest_clock_hz, LOWEST_HZ)
            raise InputError(
                f"--sys-clk-freq {system_hz / 1e6:g}e6: the DRAM of {self.board.name} needs"
                f" {lowest_hz / 1e6:g}e6 to {HIGHEST_WITH_DRAM_HZ / 1e6:g}e6;"
                " --engine-clk-freq sets the engines' clock alone"
            )
        if system_hz and not engine_hz:
            engine_hz = min(system_hz, design.clock_hz) if self.lowest_clock_hz else system_hz
        engine_hz = engine_hz or design.clock_hz
        system_hz = system_hz or (self.dram and self.board.dram_clock_hz) or engine_hz
        return SocOptions(
            clock_hz=round(system_hz),
            engine_clock_hz=round(engine_hz),
            dram=self.dram,
            sram_bytes=self.firmware.sram_bytes(design),
            bus=self.bus,
        )


def choose_hardware(
    board: str, *, device: str | None, firmware: Firmware, bus: str | None = None, dram: bool = True
) -> Hardware:
    """Check the user's names for a board, its chip and a bus, and fill in the defaults.

    Without `device`, the board's first chip is taken. `dram` counts only if the board has one.
    """
    boards = known_boards()
    if (chosen := boards.get(board.lower().replace("-", "_"))) is None:
        raise InputError(f"--board {board}: must be one of {', '.join(boards)}")
    # "85F" will do for "LFE5U-85F".
    chips = [name for name in chosen.designs if name.endswith((device or "").upper())]
    if not chips or (device and len(chips) > 1):
        raise InputError(f"--device {device}: {chosen.name} has {' or '.join(chosen.designs)}")
    return Hardware(
        board=chosen,
        chip_name=chips[0],
        firmware=firmware,
        bus=choose_bus(bus),
        dram=dram and chosen.dram_clock_hz is not None,
    )


def choose_bus(bus: str | None) -> str:
    """Return the bus's name in lower case, Wishbone by default. Refuse an unknown one."""
    bus = bus or BUSES[0]
    if bus.lower() not in BUSES:
        raise InputError(f"--bus {bus}: must be {' or '.join(BUSES)}")
    return bus.lower()


def board_firmware(port: str | None, app: Path | None) -> Firmware:
    """Choose a board's firmware: by default Zephyr, or bare metal on a machine without Zephyr."""
    firmware = Firmware((port or (port_of(app) if app else ZEPHYR)).lower(), app)
    try:
        firmware.require_tools()
    except MissingToolError:
        if port or app or "ZEPHYR_BASE" in os.environ:
            raise
        note("Zephyr was not found, so the firmware is bare metal.")
        return Firmware(BARE_METAL)
    return firmware
