"""Makes an ECP5 bitstream that meets timing, with Yosys and nextpnr."""

import shutil

from litepair.host.errors import TimingError
from litepair.host.flow.soc.project import ROM_FILE, Project, soc_netlist
from litepair.host.flow.soc.rom_patch import noise_like, replace_rom
from litepair.host.flow.tools.external import ECPPACK, NEXTPNR, YOSYS
from litepair.host.flow.tools.nextpnr import CONFIGURATION, Routed, route


def build_bitstream(project: Project, *, seed: int) -> Routed:
    """Route with noise in the ROM and swap its contents in, so that they cannot affect timing."""
    for tool in (YOSYS, NEXTPNR, ECPPACK):
        tool.path()
    # The only loops are the entropy source's rings.
    netlist, options = soc_netlist(project, "ecp5"), ["--seed", str(seed), "--ignore-loops"]
    routed = route(netlist, project.part, options, constraints=project.constraints, label="the SoC")
    shutil.copy(routed.folder / f"{NEXTPNR.name}.log", project.folder)
    if missed := {needed: reached for needed, reached in routed.clocks if reached < needed}:
        raise TimingError(missed)

    configuration, rom = (routed.folder / CONFIGURATION).read_text(), project.files[ROM_FILE]
    patched = project.bitstream.with_suffix(".config")
    patched.write_text(replace_rom(configuration, noise_like(rom), rom))
    ECPPACK.run([patched.name, "--compress", "--bit", project.bitstream.name], cwd=project.folder)
    return routed
