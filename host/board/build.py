"""Builds a design for a board: its firmware, its gateware's sources, and a bitstream."""

from dataclasses import dataclass
from pathlib import Path

from litepair.gateware.soc import LitePairSoC, SocOptions
from litepair.host.board import clock_advice
from litepair.host.board.choices import Hardware
from litepair.host.board.fit import require_fit
from litepair.host.design import Design
from litepair.host.errors import BuildError, InputError, TimingError
from litepair.host.flow.cache import MANIFEST, surviving_deletion
from litepair.host.flow.soc import vivado_bitstream
from litepair.host.flow.soc.bios import build_bios, flash_image
from litepair.host.flow.soc.bitstream import build_bitstream
from litepair.host.flow.soc.project import Project, write_project
from litepair.host.flow.user_folder import write_files
from litepair.host.netlist.unit_check import check_users_units

_ECP5_CELLS = {
    "TRELLIS_COMB": "LUT4",
    "TRELLIS_FF": "flip-flops",
    "MULT18X18D": "multipliers",
    "DP16KD": "block RAMs",
}


@dataclass(frozen=True, kw_only=True)
class Build:
    """A design's firmware and gateware sources for one board, as `generate` wrote them."""

    hardware: Hardware
    design: Design
    soc: LitePairSoC
    project: Project
    software: Path

    @property
    def firmware_image(self) -> Path:
        return self.software / "firmware.bin"

    @property
    def flash_image(self) -> Path:
        """The firmware as the BIOS reads it from the flash. Only a SoC with DRAM has one."""
        return self.software / "firmware_flash.bin"

    @property
    def needs_vivado(self) -> bool:
        """Whether the bitstream is made by Vivado, and not by nextpnr."""
        return self.hardware.chip.target == "artix7"


@surviving_deletion
def generate(hardware: Hardware, design: Design, options: SocOptions, output: Path) -> Build:
    """Write the firmware to output/software and the gateware's sources to output/gateware."""
    check_users_units(design)
    soc = hardware.board.make_soc(design.specs, options, hardware.chip_name)
    if not soc.crg.can_make(options):
        clocks = dict.fromkeys(f"{x / 1e6:g}" for x in (options.clock_hz, options.engine_hz))
        raise InputError(
            f"the PLL of {hardware.board.name} cannot make {' and '.join(clocks)} MHz."
            f" {clock_advice.nearest_possible(hardware, soc)}"
        )
    software, gateware = (output.absolute() / name for name in ("software", "gateware"))
    firmware = hardware.firmware.build(design, soc)
    built = (path for path in firmware.rglob("*") if path.is_file() and path.name != MANIFEST)
    write_files(software, {str(path.relative_to(firmware)): path.read_bytes() for path in built})
    image = (firmware / "firmware.bin").read_bytes()
    soc.rom.load(build_bios(soc) if options.dram else image, shrink=True)

    if hardware.chip.target == "artix7":
        project = vivado_bitstream.write_vivado_project(soc, gateware)
    else:
        project = write_project(soc, gateware, constraints_suffix=".lpf")
        project.bitstream.unlink(missing_ok=True)  # An earlier build's would pass for this one's.
    build = Build(hardware=hardware, design=design, soc=soc, project=project, software=software)
    build.flash_image.unlink(missing_ok=True)
    if options.dram:
        build.flash_image.write_bytes(flash_image(image))
    return build


@surviving_deletion
def make_bitstream(build: Build, *, seed: int = 1, check_fit: bool = True) -> str:
    """Place and route a build, and return a line that gives its clocks and resources.

    Gateware that was routed before is not routed again.
    """
    if check_fit and not (build.needs_vivado and vivado_bitstream.has_bitstream(build.project)):
        if build.needs_vivado:
            vivado_bitstream.warn_if_missing()
        require_fit(build.hardware, build.project)
    try:
        return _with_vivado(build.project) if build.needs_vivado else _with_nextpnr(build, seed)
    except TimingError as error:
        advice = clock_advice.after_missing(build.hardware, build.soc, error.missed)
        other_seed = "" if build.needs_vivado else ", or another --nextpnr-seed"
        raise BuildError(f"{error}. {advice}{other_seed}") from None


def _with_nextpnr(build: Build, seed: int) -> str:
    routed = build_bitstream(build.project, seed=seed)
    used = ", ".join(f"{routed.used[cell]:,} {name}" for cell, name in _ECP5_CELLS.items())
    return f"Routed: {_reached(routed.clocks)}; {used}"


def _with_vivado(project: Project) -> str:
    timing, used = vivado_bitstream.build_vivado_bitstream(project)
    clocks = [(x.required_mhz, x.fmax_mhz) for x in timing.clocks.values() if x.fmax_mhz]
    return (
        f"Routed by Vivado {used.version}: {_reached(clocks)}; {used.luts:,} LUTs,"
        f" {used.ffs:,} flip-flops, {used.dsps} DSPs, {used.brams:g} block RAMs"
    )


def _reached(clocks: list[tuple[float, float]]) -> str:
    return ", ".join(
        f"{reached:.1f} MHz for a {needed:.1f} MHz clock" for needed, reached in clocks
    )
