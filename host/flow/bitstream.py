"""Builds a design for a board: firmware, Verilog and, if asked, a bitstream that meets timing."""

import shutil
from contextlib import chdir
from dataclasses import dataclass
from pathlib import Path

from litepair.boards import BOARDS
from litepair.gateware.soc import LitePairSoC
from litepair.host.design import Design
from litepair.host.errors import BuildError, InputError
from litepair.host.flow.cache import MANIFEST
from litepair.host.flow.firmware import build_firmware, rom_lines
from litepair.host.flow.nextpnr import CONFIGURATION, Routed, device_options, route
from litepair.host.flow.rom_patch import noise_like, replace_rom
from litepair.host.flow.soc_sources import TOP, verilog_sources
from litepair.host.flow.tools import ECPPACK, NEXTPNR, YOSYS
from litepair.host.flow.yosys import synthesise

ROM_FILE = f"{TOP}_rom.init"
# Block RAMs hold this many lines anyway.
ROM_STEP_LINES = 2048


@dataclass(frozen=True)
class Project:
    """The generated sources of a board's SoC, in `folder`."""

    folder: Path
    part: str
    files: dict[str, str]
    constraints: str

    @property
    def bitstream(self) -> Path:
        return self.folder / f"{TOP}.bit"


def generate(design: Design, board: str, output: Path) -> Project:
    """Write the firmware to output/software and the gateware's sources to output/gateware."""
    soc = BOARDS[board].make_soc(design.specs, design.clock_hz)
    try:
        soc.finalize()
    except ValueError:
        raise InputError(f"the PLL of {board} cannot make {design.clock_mhz:g} MHz") from None
    firmware = build_firmware(design, soc, simulated=False)
    shutil.copytree(
        firmware, output / "software", dirs_exist_ok=True, ignore=shutil.ignore_patterns(MANIFEST)
    )
    lines = rom_lines(firmware)
    soc.rom.load(lines + [0] * (-len(lines) % ROM_STEP_LINES), shrink=True)
    project = _write_gateware(soc, (output / "gateware").absolute())
    # One from an earlier build would pass for this one's.
    project.bitstream.unlink(missing_ok=True)
    return project


def _write_gateware(soc: LitePairSoC, folder: Path) -> Project:
    folder.mkdir(parents=True, exist_ok=True)
    for stale in folder.glob(f"{TOP}_*.init"):
        stale.unlink()
    with chdir(folder):
        soc.platform.build(soc, build_dir=".", build_name=TOP, run=False)
    files = verilog_sources(soc, (folder / f"{TOP}.v").read_text())
    files |= {path.name: path.read_text() for path in sorted(folder.glob(f"{TOP}_*.init"))}
    return Project(folder, soc.platform.device, files, (folder / f"{TOP}.lpf").read_text())


def build_bitstream(project: Project, *, seed: int) -> Routed:
    """Route with noise in the ROM and swap the firmware in, so that it cannot affect timing."""
    for tool in (YOSYS, NEXTPNR, ECPPACK):
        tool.path()
    noise = noise_like(project.files[ROM_FILE])
    files = project.files | {ROM_FILE: noise}
    netlist = synthesise(files, top=TOP, target="ecp5", label="the SoC")
    options = [*device_options(project.part), "--seed", str(seed)]
    routed = route(netlist, options, constraints=project.constraints, label="the SoC")
    shutil.copy(routed.folder / f"{NEXTPNR.name}.log", project.folder)
    require_timing(routed)

    configuration = (routed.folder / CONFIGURATION).read_text()
    patched = project.bitstream.with_suffix(".config")
    patched.write_text(replace_rom(configuration, noise, project.files[ROM_FILE]))
    ECPPACK.run([patched.name, "--compress", "--bit", project.bitstream.name], cwd=project.folder)
    return routed


def require_timing(routed: Routed) -> None:
    if routed.fmax_mhz < routed.required_mhz:
        raise BuildError(
            f"timing failed: the SoC routes at {routed.fmax_mhz:.1f} MHz and needs"
            f" {routed.required_mhz:.1f} MHz, so no bitstream was written. Try --sys-clk-freq"
            f" {int(routed.fmax_mhz) // 5 * 5}e6, or another --nextpnr-seed."
        )
