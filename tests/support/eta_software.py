"""The software eta_T pairing's program, and field operands with PARI/GP's answers."""

import random
from functools import cache

import pytest

from litepair.host.studies.eta_software.program import Program
from support.oracles import gp

DEGREE = 1223
_GP_OPERATIONS = {
    "multiply": "a * b",
    "square": "a^2",
    "inverse": "if(a, 1 / a, a)",
}
OPERATIONS = ["multiply", "square", "root", "inverse"]


@cache
def built(*options):
    return Program(options)


def program_with(path, *options):
    program = built(*options)
    if path not in program.paths:
        pytest.skip(f"this processor cannot run the {path} path")
    return program


@cache
def operands():
    """Bits on each side of where a word, a vector, a half or a fold ends; then random values."""
    ends = (64, 128, 255, 484, 612, 616, 640, 968, 1096, 1216)
    ones, draw = 2**DEGREE - 1, random.Random(1223).getrandbits
    edges = [0, 1, 2, ones, ones // 3, ones // 3 * 2 & ones, 2 ** (DEGREE - 1)]
    edges += [value for end in ends for value in (2 ** (end - 1), 2**end, 2**end - 1)]
    pairs = [(a, b) for a in edges for b in (a, ones)] + [(draw(DEGREE), b) for b in edges]
    return (*pairs, *((draw(DEGREE), draw(DEGREE)) for _ in range(40)))


@cache
def _pari(operation, pairs):
    return gp(f"""
        z = ffgen(Mod(1, 2) * (x^{DEGREE} + x^255 + 1));
        from(n) = subst(Pol(binary(n)), x, z) + 0 * z;
        f(a, b) = {_GP_OPERATIONS[operation]};
        foreach({[list(pair) for pair in pairs]}, pair, \
            print(subst(f(from(pair[1]), from(pair[2])).pol, x, 2)))
    """)


def check_against_pari(program, path, operation):
    results = [sample.values[0] for sample in program.apply(path, operation, operands())]
    if operation == "root":  # PARI's own roots take seconds, and a square has only one.
        assert max(results) < 2**DEGREE
        assert _pari("square", tuple((x, 0) for x in results)) == [a for a, _ in operands()]
    else:
        assert results == _pari(operation, operands())
