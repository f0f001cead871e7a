"""The array's processor on the RTL, against the manual's account of its instructions."""

import operator
from random import Random

import pytest

from litepair.host.studies.array.graph import build_graph
from support.arrays import COPY, chain, simulated

INPUTS, OUTPUTS = ["in0", "in1"], ["out0", "out1", "out2", "out3"]
REGISTERS = [f"r{number}" for number in range(8)]
EDGES = [0, 1, 15, 16, 0x7FFF, 0x8000, 0xFFFF]


def signed(word):
    return (word ^ 0x8000) - 0x8000


ARITHMETIC = {
    "add": operator.add,
    "sub": operator.sub,
    "mul": operator.mul,
    "and": operator.and_,
    "or": operator.or_,
    "xor": operator.xor,
    "shl": lambda a, b: a << b % 16,
    "shr": lambda a, b: a >> b % 16,
    "sar": lambda a, b: signed(a) >> b % 16,
}
CONDITIONS = {"beq": operator.eq, "bne": operator.ne, "blt": lambda a, b: signed(a) < signed(b)}


class RandomProgram:
    """Writes a program line by line, and works out what it must do."""

    def __init__(self, seed):
        self._rng = Random(seed)
        self._stored = {f"[{at}]": self._word() for at in range(128)}
        self.lines = [f"data {word}" for word in self._stored.values()]
        self.streams = {port: [] for port in INPUTS + OUTPUTS}
        for register in REGISTERS:
            self._set(register)
        self._compute("add", "|".join(OUTPUTS), *INPUTS)
        for number in range(36):
            self._step(f"label{number}")
        for register in REGISTERS:
            self._compute("or", "out0", register, "0")
        self.lines += "set r0, 0", "repeat r1, 128", "mov out0, [r0]", "add r0, r0, 1", "end"
        self.lines.append("stop")
        self.streams["out0"] += (self._stored[f"[{at}]"] for at in range(128))

    def _step(self, label):
        rng = self._rng
        name = rng.choice([*ARITHMETIC, *CONDITIONS, "set"])
        ports = "|".join(rng.sample(OUTPUTS, rng.randint(1, 4)))
        destination = rng.choice([ports, ports, *self._places()])
        a, b = (rng.choice([*INPUTS, str(self._word() % 256), *self._places()]) for _ in "ab")
        if name == "set":
            self._set(destination)
        elif name in ARITHMETIC:
            self._compute(name, destination, a, b)
        else:
            self.lines.append(f"{name} {a}, {b}, {label}")
            if CONDITIONS[name](*self._read(a, b)):
                self.lines.append(f"add {destination}, in0, in1")
            else:
                self._compute("add", destination, *INPUTS)
            self.lines.append(f"{label}:")

    def _word(self):
        return self._rng.choice([self._rng.getrandbits(16), self._rng.choice(EDGES)])

    def _places(self):
        register = self._rng.choice(REGISTERS)
        return register, f"[{register}]", f"[{self._rng.randrange(128)}]"

    def _set(self, destination):
        self.lines.append(f"set {destination}, {(word := self._word())}")
        self._write(destination, word)

    def _compute(self, name, destination, a, b):
        self.lines.append(f"{name} {destination}, {a}, {b}")
        self._write(destination, ARITHMETIC[name](*self._read(a, b)) & 0xFFFF)

    def _direct(self, place):
        return f"[{self._stored[place[1:-1]] % 128}]" if place.startswith("[r") else place

    def _read(self, *sources):
        arrived = {port: self._word() for port in INPUTS if port in sources}
        for port, word in arrived.items():
            self.streams[port].append(word)
        known = self._stored | arrived
        return [int(x) if x.isdigit() else known[self._direct(x)] for x in sources]

    def _write(self, destination, word):
        if destination.startswith("out"):
            for port in destination.split("|"):
                self.streams[port].append(word)
        else:
            self._stored[self._direct(destination)] = word


@pytest.mark.parametrize("seed", range(40))
def test_random_programs(seed):
    program = RandomProgram(seed)
    links = [*(f"{x} -> core.{x}" for x in INPUTS), *(f"core.{x} -> {x}" for x in OUTPUTS)]
    graph = build_graph({"core": "\n".join(program.lines)}, links)
    result = simulated(graph, {port: program.streams[port] for port in INPUTS})
    assert result.outputs == {port: program.streams[port] for port in OUTPUTS}


def test_an_instruction_takes_a_cycle_and_a_taken_branch_two():
    text = "mul r0, in0, 3\nbeq 0, 1, last\nlast: mov out0, r0"
    result = simulated(chain(text), {"x": range(30)}, window=range(10, 20))
    assert result.window_cycles == 10 * (3 + 2)


def test_a_slow_reader_halts_the_writers_and_loses_no_word():
    slow = f"{COPY}\nrepeat r0, 10\nend"
    words = Random(0).sample(range(1 << 16), 300)
    result = simulated(chain("xor out0, in0, 1", "add out0, in0, 2", slow), {"x": words})
    assert result.outputs == {"y": [((word ^ 1) + 2) & 0xFFFF for word in words]}
    halted, _, active = result.states["c0"].values()
    assert active == 2 * len(words) < halted


def test_an_instruction_that_waits_for_one_input_keeps_the_other():
    cores = {"late": f"repeat r0, 50\nend\n{COPY}", "sum": "sub out0, in0, in1"}
    links = ["a -> sum.in0", "b -> late.in0", "late.out0 -> sum.in1", "sum.out0 -> y"]
    result = simulated(build_graph(cores, links), {"a": [10, 20, 30], "b": [1, 2, 3]})
    assert result.outputs == {"y": [9, 18, 27]}
