"""Loads and flashes boards with openFPGALoader."""

import re
from collections.abc import Sequence
from hashlib import sha256
from pathlib import Path

from litepair.boards.board import CHIPS
from litepair.host.errors import BuildError, LinkError
from litepair.host.flow.progress import step
from litepair.host.flow.tools.external import OPENFPGALOADER

_WITHOUT_VERSION = 0x0FFF_FFFF
_NO_BOARD = (
    "Check that the board is on, that its cable carries data, that no terminal holds a ULX3S's"
    " port, and that openFPGALoader's udev rules are installed"
)
_PROTECTED = (
    "the flash's block protection is set. That usually guards a bootloader, such as a ULX3S's, and"
    " a write with openFPGALoader's --unprotect-flash would erase the bootloader. Use --load, which"
    " leaves the flash alone"
)


class Programmer:
    """Writes to one board. Creating it checks that a board with this very chip is plugged in."""

    def __init__(self, board: str, chip: str, logs: Path) -> None:
        self._board, self._log = board, logs / f"{OPENFPGALOADER.name}.log"
        try:
            output = self._run(["--detect"])
        except BuildError as error:
            raise LinkError(f"no {board} answers. {_NO_BOARD}.\n{error}") from None
        found = [int(code, 16) for code in re.findall(r"idcode\s+0x([0-9a-f]+)", output, re.I)]
        if not found:
            raise LinkError(f"no FPGA answers on the {board}'s JTAG cable. {_NO_BOARD}")
        if len(found) != 1 or not _is_chip(found[0], chip):
            names = [" or ".join(x for x in CHIPS if _is_chip(code, x)) for code in found]
            seen = ", ".join(
                name or f"{code:#010x}" for name, code in zip(names, found, strict=True)
            )
            raise LinkError(
                f"the board has {seen}, and this build is for {chip}, so nothing was written;"
                " see --board and --device"
            )

    def load(self, bitstream: Path) -> None:
        """Configure the FPGA until its power goes off, and leave the flash alone."""
        with step("Loading the bitstream"):
            self._write([bitstream.absolute()])

    def save_flash(self, size: int, folder: Path) -> Path:
        """Copy the start of the flash to a file that is named by its contents."""
        draft = (folder / "flash.part").absolute()
        draft.unlink(missing_ok=True)
        with step("Saving the start of the flash"):
            self._write(["--dump-flash", "--file-size", size, draft])
        if not draft.is_file() or draft.stat().st_size != size:
            raise BuildError(f"the flash was not saved, nor written; the log is {self._log}")
        return draft.replace(folder / f"flash-{sha256(draft.read_bytes()).hexdigest()[:8]}.bin")

    def flash(self, file: Path, offset: int = 0) -> None:
        """Write a file to the flash at a byte offset, and verify it."""
        with step(f"Writing {file.name} to the flash"):
            try:
                output = self._write(
                    ["--write-flash", "--verify", "--offset", offset, file.absolute()]
                )
            except BuildError as error:
                # Its own words are not quoted, since they advise that option with no warning.
                if re.search("block protection is set|--unprotect-flash", self._output()):
                    raise BuildError(f"{file.name} was not written: {_PROTECTED}") from None
                if not re.search(r"Refresh: *FAIL", self._output()):
                    raise
                raise BuildError(
                    "the FPGA did not start from its flash; check that the board's configuration"
                    f" switches select master SPI.\n{error}"
                ) from None
        if "Verifying write" not in output:
            raise BuildError(f"openFPGALoader did not verify the flash; its log is {self._log}")

    def _write(self, arguments: Sequence[object]) -> str:
        # Some versions end with status 0 after a failed write or verification.
        output = self._run(arguments)
        complaint = r"^\s*(?:Error:|Verification failed|Failed to).*|.*\b(?:FAIL|Fail)\s*$"
        if found := re.search(complaint, output, re.MULTILINE):
            raise BuildError(f"openFPGALoader failed: {found[0].strip()}; its log is {self._log}")
        return output

    def _run(self, arguments: Sequence[object]) -> str:
        OPENFPGALOADER.run(["--board", self._board, *arguments], cwd=self._log.parent)
        return self._output()

    def _output(self) -> str:
        return re.sub(r"\x1b\[[\d;]*m", "", self._log.read_text(errors="replace"))


def _is_chip(idcode: int, name: str) -> bool:
    """The top digit is an Artix-7's revision but an ECP5's variant, and may be left out."""
    chip = CHIPS[name]
    if chip.target == "artix7":
        idcode &= _WITHOUT_VERSION
    return idcode in (chip.idcode, chip.idcode & _WITHOUT_VERSION)
