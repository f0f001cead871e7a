"""The generated C that depends on a design, and not on the SoC around it."""

from pathlib import Path
from pkgutil import iter_modules

import litepair.boards
from litepair.host.design import Design
from litepair.host.flow.cache import digest, files_digest, surviving_deletion
from litepair.host.flow.codegen.c_source import REGISTERS_HEADER, registers_header
from litepair.host.flow.codegen.command_tables import (
    COMMANDS_HEADER,
    COMMANDS_SOURCE,
    commands_header,
    commands_source,
)
from litepair.host.flow.codegen.contents import Contents
from litepair.host.flow.codegen.design_tables import DesignTables
from litepair.host.flow.codegen.second_core import helped
from litepair.host.flow.codegen.sha2_constants import SHA2_HEADER, sha2_header
from litepair.host.flow.derived import derived
from litepair.host.flow.sources import package_path, source_digest

_TABLES = "litepair_design.h", "litepair_design.c", COMMANDS_SOURCE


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
        with helped(design):
            contents = Contents(design)
            tables = DesignTables(design, contents, identity)
        texts = tables.header(), tables.source(), commands_source(contents)
        for name, text in zip(_TABLES, texts, strict=True):
            (folder / name).write_text(text)

    folder = derived("tables", identity, write)
    return {name: (folder / name).read_text() for name in _TABLES} | {
        REGISTERS_HEADER: registers_header(),
        SHA2_HEADER: sha2_header(),
        COMMANDS_HEADER: commands_header(),
    }
