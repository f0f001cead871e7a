import pytest

from litepair.host.errors import LitePairError
from litepair.host.studies.array.deadlock import DeadlockError
from litepair.host.studies.array.graph import build_graph
from support.arrays import COPY, chain, simulated


def report_of(graph, inputs):
    with pytest.raises(DeadlockError) as caught:
        simulated(graph, inputs)
    summary, *cores = map(str.strip, str(caught.value).splitlines())
    return summary, cores


def test_two_cores_that_each_read_first():
    graph = build_graph(
        {"a": f"mov r0, 1\n{COPY}", "b": COPY}, ["a.out0 -> b.in0", "b.out0 -> a.in0"]
    )
    summary, cores = report_of(graph, {})
    assert summary == "deadlock: these cores wait for each other"
    assert sorted(cores) == [
        "a, at line 2, waits for a word from b.out0",
        "b, at line 1, waits for a word from a.out0",
    ]


def burst(words):
    """The reader first wants the word that the writer sends last."""
    writer = f"repeat r0, {words}\nmov out0, r0\nend\nmov out1, 99\nstop"
    reader = f"mov out0, in1\nagain: {COPY}\njump again"
    links = ["a.out0 -> b.in0", "a.out1 -> b.in1", "b.out0 -> y"]
    return build_graph({"a": writer, "b": reader}, links)


def test_a_fifo_holds_32_words_and_no_more():
    assert simulated(burst(32), {}).outputs == {"y": [99, *range(32, 0, -1)]}
    assert sorted(report_of(burst(33), {})[1]) == [
        "a, at line 2, waits for room in b.in0",
        "b, at line 1, waits for a word from a.out1",
    ]


def test_input_that_backs_up_behind_a_stopped_core():
    summary, cores = report_of(chain(COPY, f"{COPY}\nstop"), {"x": range(100)})
    assert summary == "deadlock: stream x has 67 of its words unread"
    assert cores == ["c0, at line 1, waits for room in c1.in0", "c1, at line 2, has stopped"]


def test_a_core_that_makes_more_words_than_are_ever_read():
    cores = {"a": "repeat r0, 100\nmov out0, r0\nend\nstop", "b": f"{COPY}\nstop"}
    summary, cores = report_of(build_graph(cores, ["a.out0 -> b.in0", "b.out0 -> y"]), {})
    assert summary == "deadlock: core a has a word that it can never send"
    assert cores == ["a, at line 2, waits for room in b.in0", "b, at line 2, has stopped"]


def test_a_graph_that_never_ends_is_cut_off():
    with pytest.raises(LitePairError, match="still running at the limit of 500 cycles"):
        simulated(chain(f"{COPY}\nspin: jump spin"), {"x": [1]}, max_cycles=500)
