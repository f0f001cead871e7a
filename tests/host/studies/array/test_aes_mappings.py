"""The sixteen mappings on the RTL."""

from itertools import product
from random import Random

import pytest

from litepair.host.studies.array.aes.cipher import encrypt_blocks, run_steadily
from litepair.host.studies.array.aes.mappings import AesMapping
from litepair.host.studies.array.aes.published import PUBLISHED
from litepair.host.studies.array.placement.mapper import map_graph
from support.arrays import TABLE_2, aes

ALL = list(product(TABLE_2, ("online", "offline")))
QUICK_COPIES = [("small", "online", 4), ("parallel-mixcolumns", "offline", 2)]


def check_ciphertext(mapping, count, rng):
    key = rng.randbytes(16)
    blocks = [rng.randbytes(16) for _ in range(count)]
    keys = [rng.randbytes(16) if mapping.online else key for _ in blocks]
    placement = map_graph(mapping.graph(key))
    assert encrypt_blocks(placement, blocks, keys)[0] == list(map(aes, keys, blocks))


@pytest.mark.parametrize(("name", "expansion"), ALL)
def test_the_ciphertext_is_cryptographys(name, expansion):
    check_ciphertext(AesMapping(name, expansion), 12, Random(name + expansion))


@pytest.mark.slow
@pytest.mark.parametrize(("name", "expansion"), ALL)
def test_many_keys_and_blocks(name, expansion):
    rng = Random(1)
    for count in (1, 2, 3, 200):
        check_ciphertext(AesMapping(name, expansion), count, rng)


@pytest.mark.parametrize(("name", "expansion"), ALL)
def test_no_more_cores_or_cycles_than_the_papers(name, expansion):
    cycles_per_byte, cores = TABLE_2[name]
    run = run_steadily(AesMapping(name, expansion), 0)
    assert run.verified
    assert len(run.placement.places) <= cores[expansion]
    assert 1 <= run.cycles_per_block / 16 <= cycles_per_byte
    assert PUBLISHED[name, expansion][:2] == (cores[expansion], cycles_per_byte)


@pytest.mark.parametrize(
    ("name", "expansion", "copies"),
    [
        pytest.param(*case, marks=() if case in QUICK_COPIES else pytest.mark.slow)
        for case in ((*each, copies) for each in ALL for copies in (2, 4))
    ],
)
def test_copies_multiply_the_rate(name, expansion, copies):
    many = AesMapping(name, expansion, copies)
    check_ciphertext(many, 2 * copies + 1, Random(copies))
    one, run = run_steadily(AesMapping(name, expansion), 0), run_steadily(many, 0)
    merge_cores = 2 if copies == 4 else 0
    assert len(run.placement.places) == copies * len(one.placement.places) + merge_cores
    assert run.verified
    # A loop's links vary in length with the placement, and a merging core passes a byte a cycle.
    merging = (2 * 16 + 2) / 4 if merge_cores else 0
    expected = max(one.cycles_per_block / copies, merging)
    assert run.cycles_per_block == pytest.approx(expected, rel=0.07)


def test_the_time_depends_on_neither_key_nor_block():
    mapping = AesMapping("one-task-one-processor", "online")
    first, second = (run_steadily(mapping, seed).simulation for seed in (1, 2))
    assert first.outputs != second.outputs
    assert (first.cycles, first.states) == (second.cycles, second.states)
