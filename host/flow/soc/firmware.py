"""The choice between the firmware's two ports."""

from dataclasses import dataclass
from pathlib import Path

from litepair.gateware.soc import SRAM_BYTES, LitePairSoC
from litepair.host.design import Design
from litepair.host.errors import InputError
from litepair.host.flow.own_programs import extra_memory_bytes
from litepair.host.flow.soc.baremetal import build_firmware, soc_files
from litepair.host.flow.tools.zephyr import zephyr_base
from litepair.host.flow.zephyr import ZEPHYR_SRAM_BYTES, build_zephyr

ZEPHYR, BARE_METAL = PORTS = ("zephyr", "baremetal")
# The values of a split loop's parts wait in memory: at most seven of twelve 640-bit numbers.
_PARTS_BYTES = 8 << 10
# The driver's buffers, and the state of a line in pieces, grow with the widest curve.
_WIDEST_BUILT_IN_BITS, _WIDE_CURVE_BYTES = 384, 8 << 10
_NARROW_BITS = 320  # An engine for 256-bit curves is narrower, and one for 384 wider.


def port_of(app: Path) -> str:
    """Return the port that an application is written for. Zephyr's have a CMakeLists.txt."""
    return ZEPHYR if (app / "CMakeLists.txt").exists() else BARE_METAL


@dataclass(frozen=True)
class Firmware:
    """A port, with the console or a user's own application in its place."""

    port: str = BARE_METAL
    app: Path | None = None

    def __post_init__(self) -> None:
        if self.port not in PORTS:
            raise InputError(f"--firmware {self.port}: must be {' or '.join(PORTS)}")

    def sram_bytes(self, design: Design) -> int:
        """Return the RAM that it needs on a SoC without DRAM."""
        own = SRAM_BYTES
        if self.port == ZEPHYR:
            # It has little to spare, and its buffers and key slots grow with the field.
            is_roomy = any(spec.datapath.width > _NARROW_BITS for spec in design.specs)
            own = ZEPHYR_SRAM_BYTES + (2 << 10 if is_roomy else 0)
        parts = _PARTS_BYTES if any(engine.engines > 1 for engine in design.engine) else 0
        is_wide = any(curve.field.bits > _WIDEST_BUILT_IN_BITS for curve in design.curves)
        return own + parts + (_WIDE_CURVE_BYTES if is_wide else 0) + extra_memory_bytes(design)

    def require_tools(self) -> None:
        """Raise MissingToolError now, and not after the gateware has been made."""
        if self.port == ZEPHYR:
            zephyr_base()

    def build(self, design: Design, soc: LitePairSoC) -> Path:
        """Return a folder with firmware.bin and firmware.elf."""
        if self.port == ZEPHYR:
            return build_zephyr(design, soc, self.app)
        return build_firmware(design, soc_files(soc), self.app)
