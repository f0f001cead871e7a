"""The design `software`: an operation in plain C, on the same simulated CPU with no engine."""

import subprocess
from collections.abc import Sequence
from pathlib import Path

from litepair.boards import simulated
from litepair.gateware.soc import SocOptions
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

# Only cycles are reported, so any clock will do.
CLOCK_HZ = 100_000_000


def run_in_software(
    program: Program, entry: str, inputs: Sequence[int], *, outputs: int, folder: Path
) -> tuple[int, list[int]]:
    """Build in `folder` and run. Return the cycles and the outputs."""
    source = to_c(program, entry)
    assert isinstance(program.field, PrimeField)
    p, limbs = program.field.modulus, limb_count(program.field)
    operands = ", ".join(limbs_text(value, limbs) for value in inputs)
    soc = simulated.make_soc([], SocOptions(clock_hz=CLOCK_HZ))
    files = {
        **soc_files(soc),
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
    sources = [port / "start.S", *sorted(own.glob("*.c")), folder / "operation.c"]
    link(folder, compile_objects(folder, sources, [own, root / "lib"], STRICT), port / "link.ld")

    simulator = assemble_simulator(soc, (folder / "firmware.bin").read_bytes(), folder)
    run = subprocess.run([simulator], cwd=folder, stdin=subprocess.DEVNULL, capture_output=True)
    cycles, *words = [int(word, 16) for word in run.stdout.split()] or [0]
    if len(words) != outputs * limbs:
        raise BuildError("the software stopped before its result")
    numbers = (words[at : at + limbs] for at in range(0, len(words), limbs))
    return cycles, [sum(x << LIMB_BITS * i for i, x in enumerate(number)) for number in numbers]
