"""The choice of paths, and the program under the sanitizers."""

import re
from pathlib import Path

import pytest

from litepair.host.errors import BuildError
from litepair.host.studies.eta_software.build import MAX_THREADS, is_x86
from litepair.host.studies.eta_software.points import timed_points
from litepair.host.studies.eta_software.program import PATHS
from litepair.host.studies.eta_software.reference import model_pairing
from support.eta_software import OPERATIONS, built, check_against_pari, program_with

CPU_INFO = Path("/proc/cpuinfo")
# Unoptimised, it builds in a fraction of the time, and no access escapes the checks.
SANITIZED = ("-O0", "-Werror", "-fsanitize=address,undefined", "-fno-sanitize-recover=all")


@pytest.mark.skipif(not (is_x86() and CPU_INFO.exists()), reason="needs Linux on x86-64")
def test_every_path_that_the_processor_has_is_offered():
    flags = set(re.search(r"^flags\s*:(.*)", CPU_INFO.read_text(), re.MULTILINE)[1].split())
    needs = {"ssse3": {"ssse3"}, "clmul": {"ssse3", "pclmulqdq"}, "portable": set()}
    assert built().paths == [path for path in needs if needs[path] <= flags]


@pytest.mark.parametrize("path", PATHS)
def test_the_sanitizers_find_nothing(path):
    program, words = program_with(path, *SANITIZED), timed_points()
    for operation in set(OPERATIONS) - {"inverse"}:  # Each pairing has an inverse.
        check_against_pari(program, path, operation)
    (sample,) = program.pair(path, 3, [words])
    assert sample.values == model_pairing(words)


@pytest.mark.slow
@pytest.mark.parametrize("path", PATHS)
def test_the_sanitizers_find_nothing_when_optimised_and_at_the_most_threads(path):
    program, words = program_with(path, *SANITIZED[1:]), timed_points()
    for operation in OPERATIONS:
        check_against_pari(program, path, operation)
    (sample,) = program.pair(path, MAX_THREADS, [words])
    assert sample.values == model_pairing(words)


def test_the_program_itself_refuses_too_many_threads():
    with pytest.raises(BuildError, match=f"bad number of threads: {MAX_THREADS + 1}"):
        built().pair("portable", MAX_THREADS + 1, [timed_points()])
