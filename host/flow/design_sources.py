"""The generated C that depends on a design, and not on the SoC around it."""

from pathlib import Path

from litepair.host.design import Design
from litepair.host.flow.c_source import REGISTERS_HEADER, registers_header
from litepair.host.flow.cache import cached, digest
from litepair.host.flow.firmware_tables import DesignTables
from litepair.host.flow.sha2_constants import SHA2_HEADER, sha2_header
from litepair.host.flow.sources import microcode_digest, package_digest


def build_id(design: Design) -> str:
    """Identify a design together with every source that its firmware and gateware come from."""
    sources = package_digest("gateware", "boards", "firmware", "host.flow", "host.protocols")
    return digest(design, microcode_digest(), sources)[:12]


def design_sources(design: Design) -> dict[str, str]:
    """Return text by file name."""
    identity = build_id(design)

    def write(folder: Path) -> None:
        tables = DesignTables(design, identity)
        (folder / "litepair_design.h").write_text(tables.header())
        (folder / "litepair_design.c").write_text(tables.source())

    tables = sorted(cached("tables", identity, write).glob("litepair_design.*"))
    own = {REGISTERS_HEADER: registers_header(), SHA2_HEADER: sha2_header()}
    return own | {path.name: path.read_text() for path in tables}
