"""A board's SoC as a folder of sources, complete for its toolchain."""

from collections.abc import Mapping
from contextlib import chdir
from dataclasses import dataclass
from fnmatch import fnmatch
from pathlib import Path
from tempfile import TemporaryDirectory

from litepair.gateware.soc import LitePairSoC
from litepair.host.flow.codegen.soc_sources import TOP, verilog_sources
from litepair.host.flow.soc.rom_patch import noise_like
from litepair.host.flow.tools.yosys import synthesise
from litepair.host.flow.user_folder import write_files

ROM_FILE = f"{TOP}_rom.init"
_MEMORY_FILES = f"{TOP}_*.init"


@dataclass(frozen=True)
class Project:
    """The sources of a SoC for one FPGA part, and the folder that they are built in."""

    folder: Path
    part: str
    files: dict[str, str]  # The Verilog, and the memories' contents.
    constraints: str

    @property
    def bitstream(self) -> Path:
        """Where the toolchain puts the bitstream, which need not exist yet."""
        return self.folder / f"{TOP}.bit"


def write_project(soc: LitePairSoC, folder: Path, *, constraints_suffix: str) -> Project:
    """Write a SoC's sources into a folder. Files that the user edited there are set aside first."""
    project, texts = generate_project(soc, folder, constraints_suffix=constraints_suffix)
    save_project(project, texts)
    return project


def generate_project(
    soc: LitePairSoC, folder: Path, *, constraints_suffix: str
) -> tuple[Project, dict[str, str]]:
    """Return a project, and the text of every file that its folder is to hold."""
    # LiteX would write over a user's edits, so it works elsewhere.
    with TemporaryDirectory() as scratch, chdir(scratch):
        soc.platform.build(soc, build_dir=".", build_name=TOP, run=False)
        here = Path.cwd()
        texts = {x.name: x.read_text().replace(str(here), str(folder)) for x in here.iterdir()}
    files = verilog_sources(soc, texts[f"{TOP}.v"])
    files |= {name: texts[name] for name in sorted(texts) if fnmatch(name, _MEMORY_FILES)}
    constraints = texts[TOP + constraints_suffix]
    return Project(folder, soc.platform.device, files, constraints), texts | files


def save_project(project: Project, texts: Mapping[str, str]) -> None:
    """Write what `generate_project` returned, in place of another SoC's files."""
    memories = [path.name for path in project.folder.glob(_MEMORY_FILES)]
    write_files(project.folder, texts, obsolete=memories)


def soc_netlist(project: Project, target: str) -> Path:
    """Synthesise the SoC with noise in its ROM, so that one netlist serves any firmware."""
    files = project.files | {ROM_FILE: noise_like(project.files[ROM_FILE])}
    return synthesise(files, top=TOP, target=target, label="the SoC", pins=True)
