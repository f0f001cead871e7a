"""The instruction-level simulator: exact in values and cycles, and strict about hazards."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from litepair.gateware.engine.isa import TEST_WAIT, Control, Instruction, InstructionTable
from litepair.gateware.engine.operations import SHIFT_BITS, Operands, UnitState
from litepair.gateware.engine.spec import CALL_DEPTH, EngineSpec
from litepair.host.compiler.image import Image

_JUMPS = (Control.CALL, Control.CALL_IF, Control.RETURN)


class HazardError(Exception):
    """The microcode breaks a rule that the hardware relies on and does not check."""


@dataclass(frozen=True)
class Outcome:
    """An entry's output words, and the cycles in which its microcode ran."""

    outputs: list[int]
    cycles: int


class Write(NamedTuple):
    """A result as it reaches the register file."""

    cycle: int
    register: int
    value: int


class Executed(NamedTuple):
    """An instruction as it ran."""

    cycle: int  # Of its issue.
    address: int
    operands: dict[int, int]  # By register.
    write: Write | None


Watcher = Callable[[Executed], None]


class Simulator:
    """An engine whose registers and units keep their state from one `run` to the next."""

    def __init__(
        self, spec: EngineSpec, code: Sequence[int], watcher: Watcher | None = None
    ) -> None:
        self._watcher = watcher
        self._operands: dict[int, int] = {}
        self._table = InstructionTable(spec)
        self._code = [self._table.decode(word) for word in code]
        self._least_wait: dict[int, int] = dict.fromkeys(_JUMPS, self._table.jump_wait)
        self._least_wait[Control.TEST] = TEST_WAIT
        self._width = spec.datapath.width
        self._units = [UnitState.after_reset(spec.datapath) for _ in spec.units]
        self._claims: set[tuple[int, int, int]] = set()
        self._writes: dict[int, tuple[int, int]] = {}
        self._cycle = 0
        self.registers = [0] * spec.registers

    def load(self, first: int, values: Sequence[int]) -> None:
        """Set the registers from `first` on."""
        self.registers[first : first + len(values)] = [x % (1 << self._width) for x in values]

    def run(self, address: int) -> int:
        """Run the routine at `address`, and return the cycles that it took."""
        start = self._cycle
        for at in self._walk(address, depth=0):
            instruction, cycle = self._code[at], self._cycle
            write = self._issue(instruction) if instruction.code in self._table.opcodes else None
            if self._watcher:
                self._watcher(Executed(cycle, at, self._operands, write))
            self._operands = {}
            self._advance(cycle + 1 + instruction.wait - self._cycle)
        if self._writes:
            raise HazardError("the program ends with results in flight")
        return self._cycle - start

    def _walk(self, address: int, depth: int) -> Iterator[int]:
        if depth > CALL_DEPTH:
            raise HazardError(f"calls nest deeper than {CALL_DEPTH}")
        taken: bool | None = None
        while True:
            instruction = self._code[address]
            code = instruction.code
            if not (min(Control) <= code <= max(Control) or code in self._table.opcodes):
                raise HazardError(f"word {address} has the illegal opcode {code}")
            if instruction.wait < self._least_wait.get(code, 0):
                raise HazardError(f"the jump at word {address} leaves no time to fetch")
            if code == Control.CALL_IF and taken is None:
                raise HazardError(f"the call at word {address} does not follow a test")
            calls, taken = code == Control.CALL or (code == Control.CALL_IF and taken), None
            if code == Control.TEST:
                taken = bool(self._read(instruction, "c", "c") >> self._width - 1)
            yield address
            if code == Control.RETURN:
                return
            if calls:
                for _ in range(1 + instruction.repeats):
                    yield from self._walk(instruction.target, depth + 1)
            address += 1

    def _advance(self, cycles: int) -> None:
        self._cycle += cycles
        for due in sorted(cycle for cycle in self._writes if cycle < self._cycle):
            register, value = self._writes.pop(due)
            self.registers[register] = value

    def _read(self, instruction: Instruction, field: str, reads: str) -> int:
        if field not in reads:
            return 0
        register: int = getattr(instruction, field)
        if self._cycle in self._writes and self._writes[self._cycle][0] == register:
            raise HazardError(f"register {register} is read while written, in cycle {self._cycle}")
        self._operands[register] = self.registers[register]
        return self.registers[register]

    def _issue(self, instruction: Instruction) -> Write | None:
        opcode = self._table.opcodes[instruction.code]
        operation, state = opcode.operation, self._units[opcode.unit]
        timing = self._table.timing(opcode, state.digits, state.modulus)

        claims = {
            (opcode.unit, resource, self._cycle + offset)
            for resource, offsets in enumerate((timing.claims, timing.stage_claims))
            for offset in offsets
        }
        if claims & self._claims:
            raise HazardError(f"unit {opcode.unit} is still busy in cycle {self._cycle}")
        self._claims |= claims

        if 1 + instruction.wait < self._table.issue_cycles:
            raise HazardError(f"the read port is still busy in cycle {self._cycle + 1}")
        due = self._cycle + timing.latency - 1
        b = self._read(instruction, "b", operation.reads)
        self._advance(self._table.issue_cycles - 1)
        a, c = (self._read(instruction, field, operation.reads) for field in "ac")
        mode, shift = divmod(instruction.c if "s" in operation.reads else 0, 1 << SHIFT_BITS)
        condition = bool(c >> self._width - 1)
        result = operation.evaluate(state, Operands(a, b, condition, shift, c, mode))
        if not operation.writes:
            return None
        if due in self._writes:
            raise HazardError(f"two results need the write port in cycle {due}")
        self._writes[due] = (instruction.d, result % (1 << self._width))
        return Write(due, *self._writes[due])


def simulate(
    image: Image, entry: str, inputs: Sequence[int], watcher: Watcher | None = None
) -> Outcome:
    """Run an entry on a fresh engine. `watcher` is given each instruction as it issues."""
    simulator, point = Simulator(image.spec, image.code, watcher), image.entries[entry]
    simulator.load(image.first_constant, image.constants)
    simulator.load(0, inputs)
    cycles = 0 if point.pages else simulator.run(point.address)
    for page in point.pages:
        simulator.load(page.first_constant, page.constants)
        cycles += simulator.run(page.address)
    return Outcome(simulator.registers[: point.outputs], cycles)
