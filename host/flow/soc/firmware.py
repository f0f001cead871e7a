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
_SPARE_BYTES = {BARE_METAL: 3 << 10, ZEPHYR: 768}  # For the words of a plug-in's call.


def _zephyr_bytes(design: Design) -> int:
    """It has little to spare, and its jobs' buffers grow with wide operands and with blocks."""
    has_blocks = any(engine.field == "block" for engine in design.engine)
    is_wide = any(spec.datapath.width > _NARROW_BITS for spec in design.specs)
    return ZEPHYR_SRAM_BYTES + (6 << 10 if has_blocks or is_wide else 0)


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
        own = _zephyr_bytes(design) if self.port == ZEPHYR else SRAM_BYTES
        own += extra_memory_bytes(design, _SPARE_BYTES[self.port])
        parts = _PARTS_BYTES if any(engine.engines > 1 for engine in design.engine) else 0
        is_wide = any(curve.field.bits > _WIDEST_BUILT_IN_BITS for curve in design.curves)
        return own + parts + (_WIDE_CURVE_BYTES if is_wide else 0)

    def require_tools(self) -> None:
        """Raise MissingToolError now, and not after the gateware has been made."""
        if self.port == ZEPHYR:
            zephyr_base()

    def build(self, design: Design, soc: LitePairSoC) -> Path:
        """Return a folder with firmware.bin and firmware.elf."""
        if self.port == ZEPHYR:
            return build_zephyr(design, soc, self.app)
        return build_firmware(design, soc_files(soc), self.app)
