"""The generated C that depends on a design, and not on the SoC around it."""

from pathlib import Path
from pkgutil import iter_modules

import litepair.boards
from litepair.host.design import Design
from litepair.host.flow.cache import digest, files_digest, surviving_deletion
from litepair.host.flow.codegen.c_source import REGISTERS_HEADER, registers_header
from litepair.host.flow.codegen.design_tables import DesignTables
from litepair.host.flow.codegen.sha2_constants import SHA2_HEADER, sha2_header
from litepair.host.flow.derived import derived
from litepair.host.flow.sources import package_path, source_digest


def build_id(design: Design) -> str:
    """Identify a design together with every source that its firmware and gateware come from."""
    # The SoC's builders import this module, and boards are found by name.
    boards = (x.name for x in iter_modules(litepair.boards.__path__, "litepair.boards."))
    code = source_digest("litepair.host.flow.soc.simulator", *boards)
    files = (path for path in package_path("firmware").rglob("*") if path.is_file())
    return digest(design, code, files_digest(x for x in files if x.suffix != ".pyc"))[:12]


@surviving_deletion
def design_sources(design: Design) -> dict[str, str]:
    """Return text by file name."""
    identity = build_id(design)

    def write(folder: Path) -> None:
        tables = DesignTables(design, identity)
        (folder / "litepair_design.h").write_text(tables.header())
        (folder / "litepair_design.c").write_text(tables.source())

    folder = derived("tables", identity, write)
    tables = folder / "litepair_design.c", folder / "litepair_design.h"
    own = {REGISTERS_HEADER: registers_header(), SHA2_HEADER: sha2_header()}
    return own | {path.name: path.read_text() for path in tables}
