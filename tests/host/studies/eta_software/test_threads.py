"""The split of the Miller loop."""

import ctypes
from itertools import pairwise

import pytest

from litepair.host.flow.tools.external import CXX
from litepair.host.studies.eta_software.build import MAX_THREADS, SOURCES
from litepair.host.studies.eta_software.points import CURVE, timed_points
from litepair.host.studies.eta_software.program import PATHS
from litepair.host.studies.eta_software.reference import model_pairing
from litepair.host.studies.eta_software.threads import default_threads, parse_threads
from support.eta_software import built, program_with

WORDS = timed_points()


@pytest.fixture(autouse=True)
def _no_limit_from_outside(monkeypatch):
    monkeypatch.delenv("OMP_THREAD_LIMIT", raising=False)
    monkeypatch.delenv("OMP_DYNAMIC", raising=False)


@pytest.fixture(scope="module")
def partition(tmp_path_factory):
    """The C function alone, so that it can be given costs that no clock disturbs."""
    folder = tmp_path_factory.mktemp("partition")
    CXX.run(["-x", "c", "-shared", "-fPIC", SOURCES / "partition.c", "-o", "it.so"], cwd=folder)
    library = ctypes.CDLL(str(folder / "it.so"))

    def call(threads, *costs):
        bounds = (ctypes.c_int * (threads + 1))()
        library.partition(bounds, threads, (ctypes.c_double * 3)(*costs))
        return list(bounds)

    return call


@pytest.mark.parametrize("threads", [2, 3, 4, 7, 8, MAX_THREADS])
@pytest.mark.parametrize("path", PATHS)
def test_the_result_does_not_depend_on_the_threads(path, threads):
    (sample,) = program_with(path).pair(path, threads, [WORDS])
    assert sample.values == model_pairing(WORDS)
    assert len(sample.bounds) == threads + 1


@pytest.mark.parametrize(
    ("variable", "value", "granted"),
    [
        ("OMP_THREAD_LIMIT", "1", [1]),
        ("OMP_THREAD_LIMIT", "3", [3]),
        ("OMP_DYNAMIC", "true", range(1, MAX_THREADS + 1)),
    ],
)
def test_fewer_threads_than_asked_share_the_whole_loop(monkeypatch, variable, value, granted):
    monkeypatch.setenv(variable, value)
    (sample,) = built().pair("portable", MAX_THREADS, [WORDS])
    assert sample.values == model_pairing(WORDS)
    assert len(sample.bounds) - 1 in granted


def test_the_measured_cost_of_skipping_gives_later_threads_fewer_rounds():
    (sample,) = built().pair("portable", 8, [WORDS])
    shares = [stop - start for start, stop in pairwise(sample.bounds)]
    assert shares[1] > shares[-1] + 1


@pytest.mark.parametrize("threads", [2, 3, 8, 16])
@pytest.mark.parametrize("costs", [(95, 2, 100), (90, 10, 100), (1000, 5, 100)])
def test_the_threads_finish_within_a_round_of_the_same_time(partition, threads, costs):
    first_step, skip, round_ = costs
    shares = pairwise(partition(threads, *costs))
    times = [start * skip + (stop - start) * round_ for start, stop in shares]
    times[0] += first_step
    mean = sum(times) / threads
    assert all(abs(time - mean) <= round_ for time in times)


@pytest.mark.parametrize("threads", [1, 2, MAX_THREADS])
@pytest.mark.parametrize("costs", [(1, 1, 1), (1, 1e9, 1), (1e9, 1, 2), (1, 1, 1e9)])
def test_absurd_costs_still_cover_each_round_once(partition, threads, costs):
    bounds = partition(threads, *costs)
    assert bounds == sorted(bounds)
    assert (bounds[0], bounds[-1]) == (0, CURVE.rounds)


def test_the_default_is_powers_of_two_up_to_the_cores_and_the_limit():
    assert [default_threads(n) for n in (1, 2, 7, 8)] == [[1], [1, 2], [1, 2, 4], [1, 2, 4, 8]]
    assert default_threads(1000)[-1] == MAX_THREADS


def test_a_list_of_threads_may_have_spaces_and_repeats():
    assert parse_threads("4, 1,04,64") == [1, 4, 64]
