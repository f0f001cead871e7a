"""The C of the design `software`, compiled for this machine, against the integer model."""

import subprocess

import pytest

from litepair.host.algebra.curves import P256
from litepair.host.algorithms.registry import program_of
from litepair.host.compiler.c_backend import limb_count, limbs_text, to_c
from litepair.host.flow.samples import transcript_of
from litepair.host.flow.sources import package_path

MAIN = """
int main(void) {
    operation(io);
    fwrite(io, sizeof *io, %d, stdout);
}
"""


def natively(folder, program, job):
    p, limbs = program.field.modulus, limb_count(program.field)
    constants = {
        "LIMBS": limbs,
        "MODULUS": limbs_text(p, limbs),
        "INVERSE": f"{pow(-p, -1, 2**32)}u",
    }
    lines = [f"#define FP_{name} {value}" for name, value in constants.items()]
    (folder / "field_parameters.h").write_text("\n".join([*lines, "#define OPERATION_INPUTS 1\n"]))
    inputs = ", ".join(limbs_text(each, limbs) for each in job.inputs)
    source = f'#include <stdio.h>\n#include "field.c"\nfp io[64] = {{{inputs}}};\n'
    (folder / "main.c").write_text(source + to_c(program, job.entry) + MAIN % len(job.outputs))
    includes = f"-I{package_path('firmware') / 'software'}"
    subprocess.run(["cc", "-I.", includes, "main.c", "-o", "main"], cwd=folder, check=True)
    sent, size = subprocess.check_output([folder / "main"]), 4 * limbs
    return [int.from_bytes(sent[at : at + size], "little") for at in range(0, len(sent), size)]


@pytest.mark.parametrize("operation", ["ecdsa_sign", "ecdsa_verify"])
def test_each_job_of_a_protocol_gives_the_models_words(tmp_path, operation):
    for job in transcript_of(operation, P256).jobs:
        assert natively(tmp_path, program_of(P256, job.program), job) == job.outputs
