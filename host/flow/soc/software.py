"""The design `software`: a job in plain C, on the same simulated CPU with no engine."""

import struct
import subprocess
from collections.abc import Sequence
from enum import IntEnum
from itertools import pairwise
from pathlib import Path

from litepair.boards import metered
from litepair.gateware.soc import SRAM_BYTES
from litepair.host.algebra.finite_field import PrimeField
from litepair.host.algebra.program import Program
from litepair.host.compiler.c_backend import LIMB_BITS, limb_count, limbs_text, to_c
from litepair.host.errors import BuildError
from litepair.host.flow.codegen.c_source import NOTICE, header
from litepair.host.flow.soc.baremetal import soc_files
from litepair.host.flow.soc.simulator import assemble_simulator
from litepair.host.flow.sources import package_path
from litepair.host.flow.tools.riscv_gcc import STRICT, compile_objects, link
from litepair.host.reads import note_reads

_WORD_BYTES, _CYCLES_BYTES = 4, 8
# The timer's interrupt must not come before it has been set up.
_LEAST_GAP_CYCLES = 100


class _Request(IntEnum):
    """As firmware/software/main.c numbers them. With none, an image runs its job."""

    SLEEP = 1
    SAVE = 2
    RESUME = 3


class SoftwareJob:
    """An entry on given inputs, which is built in `folder` as the object is made."""

    def __init__(
        self, program: Program, entry: str, inputs: Sequence[int], *, outputs: int, folder: Path
    ) -> None:
        source = to_c(program, entry)
        assert isinstance(program.field, PrimeField)
        p, limbs = program.field.modulus, limb_count(program.field)
        self._folder, self._outputs, self._output_bytes = folder, outputs, _WORD_BYTES * limbs
        operands = ", ".join(limbs_text(value, limbs) for value in inputs)
        files = {
            **soc_files(metered.make_soc([], SRAM_BYTES)),
            "field_parameters.h": header(
                {
                    "FP_LIMBS": limbs,
                    "FP_MODULUS": limbs_text(p, limbs),
                    "FP_INVERSE": f"{pow(-p, -1, 1 << LIMB_BITS):#x}u",
                    "OPERATION_INPUTS": len(inputs),
                    "OPERATION_OUTPUTS": outputs,
                }
            ),
            "operation.c": "\n".join(
                [NOTICE, '#include "field.h"', f"const fp inputs[] = {{{operands}}};", source]
            ),
        }
        for name, text in files.items():
            (folder / name).write_text(text)
        root = package_path("firmware")
        own, port = root / "software", root / "baremetal"
        note_reads(
            *own.iterdir(),
            *(port / x for x in ("start.S", "link.ld", "peripherals.h")),
            root / "lib/core/soc.h",
        )
        sources = [port / "start.S", *sorted(own.glob("*.[cS]")), folder / "operation.c"]
        objects = compile_objects(folder, sources, [own, root / "lib"], STRICT)
        link(folder, objects, port / "link.ld")
        self.image = (folder / "firmware.bin").read_bytes()

    def run(self) -> tuple[int, list[int]]:
        """Return the cycles and the outputs, from Verilator."""
        sent, size = self._simulated(self.image), self._output_bytes
        if len(sent) != _CYCLES_BYTES + self._outputs * size:
            raise BuildError("the software stopped before its result")
        outputs = (sent[at : at + size] for at in range(_CYCLES_BYTES, len(sent), size))
        cycles, *numbers = (int.from_bytes(x, "little") for x in (sent[:_CYCLES_BYTES], *outputs))
        return cycles, numbers

    def images_from(self, cycles: Sequence[int]) -> list[bytes]:
        """Return images that take up the job from about these cycles, which are in order.

        Each first reads the clock. One that would begin after the job's end is left out.
        """
        gaps = (max(_LEAST_GAP_CYCLES, later - at) for at, later in pairwise([0, *cycles]))
        sent, images = self._simulated(self._asking(_Request.SAVE, *gaps, 0)), []
        while sent:
            end = _WORD_BYTES * (1 + int.from_bytes(sent[:_WORD_BYTES], "little"))
            images.append(self._asking(_Request.RESUME) + sent[:end])
            sent = sent[end:]
        return images

    @property
    def sleeping_image(self) -> bytes:
        """An image that reads the clock, and then sleeps."""
        return self._asking(_Request.SLEEP)

    def _asking(self, *words: int) -> bytes:
        return self.image + struct.pack(f"<{len(words)}I", *words)

    def _simulated(self, image: bytes) -> bytes:
        simulator = assemble_simulator(metered.make_soc([], SRAM_BYTES), image, self._folder)
        run = subprocess.run(
            [simulator], cwd=self._folder, stdin=subprocess.DEVNULL, capture_output=True
        )
        return run.stdout
