"""The choice between the firmware's two ports."""

from dataclasses import dataclass
from pathlib import Path

from litepair.gateware.soc import SRAM_BYTES, LitePairSoC
from litepair.host.design import Design
from litepair.host.errors import InputError
from litepair.host.flow.soc.baremetal import build_firmware
from litepair.host.flow.tools.zephyr import zephyr_base
from litepair.host.flow.zephyr import ZEPHYR_SRAM_BYTES, build_zephyr

ZEPHYR, BARE_METAL = PORTS = ("zephyr", "baremetal")
# The values of a split loop's parts wait in memory: at most seven of twelve 640-bit numbers.
_PARTS_BYTES = 8 << 10


@dataclass(frozen=True)
class Firmware:
    port: str = BARE_METAL
    app: Path | None = None  # A user's own Zephyr application, in place of the console.

    def __post_init__(self) -> None:
        if self.port not in PORTS:
            raise InputError(f"--firmware {self.port}: must be {' or '.join(PORTS)}")
        if self.app and self.port != ZEPHYR:
            raise InputError("--app builds a Zephyr application, so it needs --firmware zephyr")

    def sram_bytes(self, design: Design) -> int:
        own = ZEPHYR_SRAM_BYTES if self.port == ZEPHYR else SRAM_BYTES
        return own + _PARTS_BYTES * any(engine.engines > 1 for engine in design.engine)

    def require_tools(self) -> None:
        if self.port == ZEPHYR:
            zephyr_base()

    def build(self, design: Design, soc: LitePairSoC) -> Path:
        """Return a folder with firmware.bin and firmware.elf."""
        if self.port == ZEPHYR:
            return build_zephyr(design, soc, self.app)
        return build_firmware(design, soc)
