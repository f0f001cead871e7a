"""Builds a design's console for this machine, under the sanitizers."""

import os
import re
import subprocess
from functools import cache
from pathlib import Path

from litepair.boards.simulated import make_soc
from litepair.gateware.soc import SocOptions
from litepair.host.algebra.curves import CURVES
from litepair.host.algebra.finite_field import encoded_bytes
from litepair.host.algorithms import programs_for
from litepair.host.design import load_design
from litepair.host.flow.cache import cached, digest, files_digest
from litepair.host.flow.codegen.c_source import constant_array
from litepair.host.flow.codegen.design_sources import build_id, design_sources
from litepair.host.flow.soc.baremetal import soc_files
from litepair.host.flow.sources import package_path
from litepair.host.flow.tools.external import Tool
from litepair.host.operations.catalogue import find_protocol
from litepair.host.operations.guards import guard_sample, guarded_entry
from litepair.host.operations.recorder import Job, Recorder
from support.lines import transcripts

CLANG = Tool(name="clang", program="clang", purpose="builds the fuzzer", debian_package="clang")
LIBRARY = package_path("firmware") / "lib"
HARNESS = Path(__file__).parents[1] / "firmware/native"

_SOC = "litepair_soc.h"
_SANITIZERS = ["-fsanitize=address,undefined", "-fno-sanitize-recover=all"]
# Without the tracing of comparisons, it is faster, and a seed gives the same run every time.
_GUIDANCE = ["-fsanitize-coverage=inline-8bit-counters,pc-table"]
_PROFILE = ["-fprofile-instr-generate", "-fcoverage-mapping"]
_EXACT_STRINGS = "-Wl,--wrap=lp_parse_bytes,--wrap=lp_parse_invocation,--wrap=lp_decode_signature"
_CONSOLE = ["-O1", *_SANITIZERS, *_GUIDANCE, *_PROFILE]


def without_sha256_unit(soc_header):
    """Its driver is for the VexRiscv alone."""
    return re.sub(r"#define LP_SHA256_UNIT_.*", "", soc_header)


def _compile(folder, sources, options, headers):
    includes = [headers, HARNESS, LIBRARY, LIBRARY / "include", LIBRARY / "console"]
    common = ["-c", "-std=c11", "-gline-tables-only", "-funsigned-char"]  # As on RISC-V.
    CLANG.run([*common, *(f"-I{each}" for each in includes), *options, *sources], cwd=folder)


class _AllOnes:
    """The masks of stand_in_masks.c. An answer is found only if C and Python blind alike."""

    def getrandbits(self, count):
        return (1 << count) - 1


def _jobs_with_known_answers():
    for words, (curve, transcript) in transcripts().items():
        jobs, operation = transcript.jobs, find_protocol(words.split()[0], curve)
        if operation.takes_secret:
            recorder = Recorder(curve, 0)
            recorder.masks = _AllOnes()
            operation.sample(recorder)
            jobs = recorder.jobs
        yield from ((curve, job) for job in jobs)
    for curve in CURVES.values():
        for program in programs_for(curve):
            if entry := guarded_entry(curve, program):
                sample = guard_sample(curve, program, entry)
                yield curve, Job(program, entry, sample.inputs, sample.outputs)


def _recorded_jobs():
    """So that `bench`, `selftest` and the checks against faults get the right answers."""
    arrays, rows = ['#include "litepair/design.h"'], []
    for curve, job in _jobs_with_known_answers():
        names = [f"{side}_{len(rows)}" for side in ("inputs", "outputs")]
        for name, numbers in zip(names, (job.inputs, job.outputs), strict=True):
            data = b"".join(number.to_bytes(encoded_bytes(curve.field)) for number in numbers)
            arrays.append(constant_array("uint8_t", name, data))
        macros = f"LP_{curve.name}, LP_PROGRAM_{job.program}, LP_ENTRY_{job.entry}".upper()
        rows.append(f'{{"", {macros}, {", ".join(names)}}},')
    return "\n".join([*arrays, "const lp_known_answer recorded_jobs[] = {", *rows, "{0}};"])


def _write_objects(design, folder):
    soc = make_soc(design.specs, SocOptions(clock_hz=design.clock_hz))
    generated = soc_files(soc) | design_sources(design) | {"recorded_jobs.c": _recorded_jobs()}
    moved = re.sub(r"(LP_CSR_\w+) 0xf000(\w+)", r"\1 (STAND_IN_CSRS + 0x\2)", generated[_SOC])
    generated[_SOC] = without_sha256_unit(moved) + '#include "stand_in.h"\n'
    for name, text in generated.items():
        (folder / name).write_text(text)

    console = sorted(LIBRARY.glob("console/*.c"))
    # A hash's branches tell the fuzzer nothing, and counting them would take most of its time.
    unguided = [LIBRARY / "core/sha2.c", *folder.glob("*.c")]
    rest = sorted({*LIBRARY.rglob("*.c")} - {*console, *unguided})
    _compile(folder, console, _CONSOLE, folder)
    _compile(folder, rest, ["-O1", *_SANITIZERS, *_GUIDANCE], folder)
    _compile(folder, unguided, ["-O2", *_SANITIZERS], folder)
    # The sanitizer's header gives its macros only to code that it thinks is instrumented.
    harness = ["-O2", "-Wall", "-Werror", "-D__SANITIZE_ADDRESS__"]
    _compile(folder, sorted(HARNESS.glob("*.c")), harness, folder)


@cache
def _objects(design_name, profile):
    design = load_design(design_name, profile=profile)
    own = files_digest([Path(__file__), *HARNESS.glob("*.[ch]")])
    # The objects name their sources by path, for the coverage report.
    key = digest(build_id(design), own, str(LIBRARY), CLANG.version())
    return cached("native", key, lambda folder: _write_objects(design, folder))


def _link(folder, built, left_out, options=(), replacement=None):
    objects = {path.stem: path for path in built.glob("*.o") if not path.stem.startswith(left_out)}
    if replacement:
        _compile(folder, [replacement], _CONSOLE, built)
        objects[replacement.stem] = replacement.with_suffix(".o").name
    ordered = [objects[name] for name in sorted(objects)]
    options = [*_SANITIZERS, *_PROFILE, _EXACT_STRINGS, "-Wl,--wrap=lp_masks_next", *options]
    CLANG.run([*options, *ordered, "-o", "console"], cwd=folder)
    return folder / "console"


def build_fuzzer(folder, design="default", profile=None, *, replacement=None):
    """`replacement` is a C file that takes the place of the console's file of that name."""
    return _link(folder, _objects(design, profile), "typing_", ["-fsanitize=fuzzer"], replacement)


def build_typist(folder):
    """Return a function from what is typed to the lines that the console sends."""
    program = _link(folder, _objects("default", None), "fuzz_")

    def typed(text):
        result = subprocess.run(
            [program], cwd=folder, env=environment(), input=text.encode(), capture_output=True
        )
        assert result.returncode == 0, result.stderr.decode()
        return result.stdout.decode().splitlines()

    return typed


def environment():
    # The library allocates nothing, and the search for leaks fails in some containers.
    return os.environ | {"ASAN_OPTIONS": "detect_leaks=0"}
