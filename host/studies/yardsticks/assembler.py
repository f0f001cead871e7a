"""Assembles programs whose registers and order are given, and finds only their waits.

It is for units that keep state, and for work that is no field's arithmetic. It has no branch, so
an entry's time cannot depend on its operands.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace

from litepair.gateware.engine.isa import (
    REPEAT_BITS,
    Control,
    Instruction,
    InstructionTable,
)
from litepair.gateware.engine.operations import Operation
from litepair.gateware.engine.spec import EngineSpec
from litepair.host.compiler.assembler import cycles_from, lasting
from litepair.host.compiler.image import EntryPoint, Image
from litepair.host.compiler.scheduling.timetable import Machine, Timetable
from litepair.host.errors import CompileError


class InOrderAssembler:
    """Builds microcode in the order given, with each operation in the first cycle that is safe.

    `digits` is the count that the units' timings depend on: the modulus's digits, or AES's rounds.
    """

    def __init__(self, name: str, spec: EngineSpec, digits: int) -> None:
        self._name, self._spec = name, spec
        self.machine = Machine(InstructionTable(spec), digits)
        self._code: list[Instruction] = []
        self._entries: dict[str, EntryPoint] = {}
        self._begin_block()

    def _begin_block(self) -> None:
        self._timetable = Timetable(self.machine)
        self._issued: list[tuple[int, Instruction]] = []
        self._ready: dict[int, int] = {}  # The first cycle in which each register can be read.
        self._next_issue = self._all_done = 0

    @contextmanager
    def routine(self) -> Iterator[int]:
        """Make what the `with` block issues a routine, and yield its address for `call`."""
        yield len(self._code)
        self._jump(Instruction(Control.RETURN))

    @contextmanager
    def entry(self, name: str, *, inputs: int, outputs: int) -> Iterator[None]:
        """Make the `with` block a routine that a job can run, with so many registers in and out."""
        with self.routine() as address:
            yield
        self._entries[name] = EntryPoint(
            address=address,
            code_end=len(self._code),
            inputs=inputs,
            outputs=outputs,
            cycles=cycles_from(self._code, address, {}),
        )

    def issue(self, operation: Operation, d: int = 0, *operands: int) -> None:
        """Add an operation that writes register `d`. `operands` follow `operation.reads`."""
        fields = dict(zip(operation.reads, operands, strict=True))
        shift = fields.pop("s", 0)
        used = list(fields.values())
        if operation.writes:
            used.append(d)
        earliest = max([self._next_issue, *(self._ready.get(each, 0) for each in used)])
        slot = self._timetable.book_earliest(operation, earliest)
        instruction = Instruction(slot.route.opcode.code, d=d, **({"c": shift} | fields))
        self._issued.append((slot.cycle, instruction))
        self._next_issue = slot.last_read + 1
        self._all_done = max(self._all_done, slot.ready)
        if operation.writes:
            self._ready[d] = slot.ready

    def tell(self, operation: Operation, *operands: int) -> None:
        """Issue an operation that has no result."""
        self.issue(operation, 0, *operands)

    def tell_all(self, operation: Operation, a: int, b: int) -> None:
        """Begin a routine with a setting that takes no time, for every unit that needs it."""
        for route in self.machine.routes(operation):
            wait = self.machine.table.issue_cycles - 1
            self._code.append(Instruction(route.opcode.code, wait, a=a, b=b))

    def call(self, address: int, times: int = 1) -> None:
        """Run the routine at `address` so many times, once all earlier results are written."""
        for done in range(0, times, 1 << REPEAT_BITS):
            repeats = min(times - done, 1 << REPEAT_BITS) - 1
            self._jump(Instruction(Control.CALL, target=address, repeats=repeats))

    def _jump(self, jump: Instruction) -> None:
        table, cycles = self.machine.table, [cycle for cycle, _ in self._issued]
        cycles.append(max(self._next_issue, self._all_done - table.jump_cycles))
        self._code += lasting(Instruction(Control.NOP), cycles[0])
        for (cycle, instruction), following in zip(self._issued, cycles[1:], strict=True):
            self._code += lasting(instruction, following - cycle)
        self._code.append(replace(jump, wait=table.jump_wait))
        self._begin_block()

    def image(self, constants: Sequence[int] = ()) -> Image:
        """Return the program, with `constants` for the top registers. Raises if it is too long."""
        if len(self._code) > self._spec.program_words:
            raise CompileError(
                f"{self._name} needs {len(self._code)} program words,"
                f" and the engine has {self._spec.program_words}"
            )
        return Image(
            name=self._name,
            spec=self._spec,
            code=tuple(map(self.machine.table.encode, self._code)),
            constants=tuple(constants),
            entries=self._entries,
        )
