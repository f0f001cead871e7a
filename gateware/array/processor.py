"""A 16-bit processor of two stages: one fetches, and the other does all the rest."""

from collections.abc import Sequence

from migen import READ_FIRST, Array, Cat, If, Mux, Signal

from litepair.gateware.array.isa import (
    ADDRESS_BITS,
    BRANCHES,
    FIELD_BITS,
    INPUTS,
    INSTRUCTION_BITS,
    MEMORY_WORDS,
    OUTPUTS,
    REGISTERS,
    STALL_CYCLES,
    WORD_BITS,
    Opcode,
    Operand,
    State,
)
from litepair.gateware.array.queues import InputFifo, OutputCredits, add_memory, read_now
from litepair.gateware.logic import Expression, Logic, any_of, one_hot

_REGISTER_BITS = (REGISTERS - 1).bit_length()
_SHIFT_BITS = (WORD_BITS - 1).bit_length()


def _is(field: Expression, kind: Operand) -> Expression:
    top = max(kind.bit_length() - 1, _REGISTER_BITS)
    return field[top:] == kind >> top


class Processor(Logic):
    """An instruction that finds an input empty or an output full changes nothing, and waits."""

    def __init__(self, inputs: Sequence[InputFifo], outputs: Sequence[OutputCredits]) -> None:
        self.run = Signal(name="running")
        # The memories are loaded while `run` is low.
        self.load_program, self.load_data = Signal(name="to_program"), Signal(name="to_data")
        self.load_address = Signal(ADDRESS_BITS, name="loaded_address")
        self.load_word = Signal(INSTRUCTION_BITS, name="loaded_word")
        self.result = Signal(WORD_BITS, name="result")  # Valid while an output's `send` is high.
        self.counter = Signal(ADDRESS_BITS, name="counter")  # One past a waiting instruction.
        self.state = Signal(max=len(State), name="core_state")
        self.waits = Signal(len(inputs) + len(outputs), name="core_waits")  # A bit for each port.

        advance, fetched = Signal(name="advance"), Signal(name="fetched")
        instruction = self._fetch(advance)
        b, a, destination = (
            self.wire(f"field_{name}", FIELD_BITS, instruction[FIELD_BITS * n :])
            for n, name in enumerate("bad")
        )
        does = {opcode: instruction[3 * FIELD_BITS :] == opcode for opcode in Opcode}
        stopped = self.wire("stopped", 1, fetched & does[Opcode.STOP])
        reads = self.wire("reads", 1, fetched & ~does[Opcode.SET])
        writes = self.wire("writes", 1, fetched & ~any_of(*(does[x] for x in BRANCHES)))

        # Waiting.
        popping = [reads & any_of(*(x == Operand.INPUT | n for x in (a, b))) for n in range(INPUTS)]
        sending = [writes & destination[-1] & destination[n] for n in range(OUTPUTS)]
        empty = (wanted & fifo.empty for wanted, fifo in zip(popping, inputs, strict=True))
        full = (wanted & port.full for wanted, port in zip(sending, outputs, strict=True))
        self.comb += [
            self.waits.eq(Cat(*empty, *full)),
            advance.eq(self.run & ~stopped & (self.waits == 0)),
            Cat(fifo.pop for fifo in inputs).eq(Mux(advance, Cat(*popping), 0)),
            Cat(port.send for port in outputs).eq(Mux(advance, Cat(*sending), 0)),
        ]
        self._report(advance, fetched)

        # Execution.
        x, y = self._operands(a, b, destination, inputs, write=advance & writes)
        self._compute(does, x, y, constant=instruction[:WORD_BITS])
        left, right = (self.wire("with_sign", (WORD_BITS, True), value) for value in (x, y))
        less = self.wire("less", 1, left < right)
        conditions = {Opcode.BEQ: x == y, Opcode.BNE: x != y, Opcode.BLT: less}
        taken = self.wire(
            "taken", 1, fetched & any_of(*(does[n] & c for n, c in conditions.items()))
        )
        self.sync += If(
            advance,
            self.counter.eq(Mux(taken, destination[:ADDRESS_BITS], self.counter + 1)),
            fetched.eq(~taken),
        )

    def _fetch(self, advance: Signal) -> Signal:
        program = add_memory(
            self,
            "instructions",
            MEMORY_WORDS,
            write=self.load_program,
            address=self.load_address,
            data=self.load_word,
        )
        port = program.get_port(has_re=True, mode=READ_FIRST)
        self.specials += port
        # Ruling out a collision spares synthesis a bypass around the block RAM.
        self.comb += [port.re.eq(advance & ~self.load_program), port.adr.eq(self.counter)]
        return port.dat_r

    def _operands(
        self,
        a: Expression,
        b: Expression,
        destination: Expression,
        inputs: Sequence[InputFifo],
        *,
        write: Expression,
    ) -> list[Signal]:
        """Return the values of `a` and `b`, and with `write`, store the result."""
        registers = add_memory(
            self,
            "registers",
            REGISTERS,
            write=write & _is(destination, Operand.REGISTER),
            address=destination[:_REGISTER_BITS],
            data=self.result,
        )

        def register_and_address(field: Expression) -> tuple[Signal, Expression]:
            register = read_now(self, registers, field[:_REGISTER_BITS])
            return register, Mux(field[ADDRESS_BITS], field[:ADDRESS_BITS], register[:ADDRESS_BITS])

        def in_memory(field: Expression) -> Expression:
            return _is(field, Operand.DIRECT) | _is(field, Operand.INDIRECT)

        data = add_memory(
            self,
            "data",
            MEMORY_WORDS,
            write=self.load_data | write & in_memory(destination),
            address=Mux(self.run, register_and_address(destination)[1], self.load_address),
            data=Mux(self.run, self.result, self.load_word[:WORD_BITS]),
        )
        values = []
        for name, field in ("x", a), ("y", b):
            register, address = register_and_address(field)
            value = one_hot(
                (_is(field, Operand.REGISTER), register),
                (in_memory(field), read_now(self, data, address)),
                (_is(field, Operand.INPUT), Array(fifo.first for fifo in inputs)[field[0]]),
                (_is(field, Operand.CONSTANT), field[:-1]),
            )
            values.append(self.wire(name, WORD_BITS, value))
        return values

    def _compute(
        self, does: dict[Opcode, Expression], x: Signal, y: Signal, *, constant: Expression
    ) -> None:
        # The multiplier's operands rest unless it is used.
        factors = [
            self.wire(f"factor_{n}", WORD_BITS, Mux(does[Opcode.MUL], value, 0))
            for n, value in enumerate((x, y))
        ]
        extended = self.wire("extended", (WORD_BITS + 1, True), Cat(x, does[Opcode.SAR] & x[-1]))
        right = self.wire("shifted_right", (WORD_BITS + 1, True), extended >> y[:_SHIFT_BITS])
        results = {
            Opcode.ADD: x + y,
            Opcode.SUB: x - y,
            Opcode.MUL: factors[0] * factors[1],
            Opcode.AND: x & y,
            Opcode.OR: x | y,
            Opcode.XOR: x ^ y,
            Opcode.SHL: x << y[:_SHIFT_BITS],
            Opcode.SHR: right,
            Opcode.SAR: right,
            Opcode.SET: constant,
        }
        choices = (
            (does[opcode], self.wire(f"{opcode.name.lower()}_result", WORD_BITS, value))
            for opcode, value in results.items()
        )
        self.comb += self.result.eq(one_hot(*choices))

    def _report(self, advance: Signal, fetched: Signal) -> None:
        patience = Signal(max=STALL_CYCLES + 1, name="patience")
        self.sync += If(advance, patience.eq(STALL_CYCLES)).Elif(
            patience != 0, patience.eq(patience - 1)
        )
        resting = Mux(advance | (patience != 0), int(State.STALLED), int(State.HALTED))
        self.comb += self.state.eq(Mux(advance & fetched, int(State.ACTIVE), resting))
