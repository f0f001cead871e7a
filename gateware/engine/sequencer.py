"""Fetches microcode and issues it on the cycles that the compiler chose."""

from collections.abc import Sequence

from migen import Cat, If, Memory, Mux, Signal

from litepair.gateware.engine.isa import REPEAT_BITS, WAIT_BITS, Control, InstructionTable
from litepair.gateware.engine.program_memory import ProgramMemory
from litepair.gateware.engine.spec import CALL_DEPTH
from litepair.gateware.logic import Expression, Logic, any_of


class _CallStack(Logic):
    """The innermost call is in registers, the others in a small RAM."""

    def __init__(self, address_bits: int) -> None:
        self.push = Signal()  # The caller then writes the new call's registers.
        self.pop = Signal()
        self.depth = Signal(max=CALL_DEPTH + 1)
        self.resume = Signal(address_bits, reset_less=True)
        self.target = Signal(address_bits, reset_less=True)
        self.repeats = Signal(REPEAT_BITS, reset_less=True)

        innermost = Cat(self.resume, self.target, self.repeats)
        memory = Memory(len(innermost), CALL_DEPTH, name="calls")
        port = memory.get_port(write_capable=True, async_read=True)
        self.specials += memory, port
        self.comb += [
            port.we.eq(self.push),
            port.adr.eq(Mux(self.push, self.depth, self.depth - 1)),
            port.dat_w.eq(innermost),
        ]
        self.outer = port.dat_r
        self.innermost = innermost
        self.sync += If(self.push, self.depth.eq(self.depth + 1)).Elif(
            self.pop, self.depth.eq(self.depth - 1)
        )


class Sequencer(Logic):
    """CALL_IF is the only branch on data: a program without it always takes the same cycles."""

    def __init__(self, table: InstructionTable) -> None:
        address_bits = table.spec.address_bits
        # Program loading, while not running.
        self.write = Signal()
        self.write_address = Signal(address_bits)
        self.write_data = Signal(table.word_bits)
        # Pulse `start` with `entry`. `running` rises a jump's cycles later, with the first issue.
        self.start = Signal()
        self.entry = Signal(address_bits)
        self.running = Signal()
        self.finished = Signal()  # High in the last cycle of `running`.
        self.fault = Signal()  # Pulses after an illegal opcode or too deep a call.
        # High in the cycle in which `field()` shows a new instruction, which stays while it waits.
        self.issue = Signal()
        self.tested = Signal()  # What a TEST read, in the cycle after its issue.

        self._table = table
        self._word = Signal(table.word_bits, name="instruction", reset_less=True)
        self.submodules.calls = calls = _CallStack(address_bits)

        # Control flow.
        taken = self.holds(Control.CALL_IF) & self.register("condition", 1, self.tested)
        call = self.wire("call", 1, self.issue & (self.holds(Control.CALL) | taken))
        leave = self.issue & self.holds(Control.RETURN)
        outermost = calls.depth == 0
        repeat = calls.repeats != 0
        jump = self.wire("jump", 1, self.start | call | leave & ~outermost)
        destination = Mux(
            self.start,
            self.entry,
            Mux(call, self.field("target"), Mux(repeat, calls.target, calls.resume)),
        )
        # The next word to be read.
        self.counter = counter = Signal(address_bits, reset_less=True)
        self.submodules.program = program = ProgramMemory(
            word_bits=table.word_bits + table.spec.is_deep,
            words=table.spec.program_words,
            buffered=table.spec.is_deep,
        )
        following = self.wire("following", address_bits, counter - program.reads_ahead)
        self.comb += [calls.push.eq(call), calls.pop.eq(leave & ~outermost & ~repeat)]
        self.sync += (
            If(
                call,
                calls.innermost.eq(Cat(following, self.field("target"), self.field("repeats"))),
            )
            .Elif(calls.pop, calls.innermost.eq(calls.outer))
            .Elif(leave, calls.repeats.eq(calls.repeats - 1))
        )

        # Waiting. The memory's output holds the next word until `advance` takes it.
        self._wait = wait = Signal(WAIT_BITS, reset_less=True)
        self._starting = self.strobes("starting", self.start, table.jump_wait)
        self._ending = ending = Signal()
        self._expired = self.running & (wait == 0)
        self.comb += [self.finished.eq(self._expired & ending), program.write.eq(self.write)]
        fetch = self._fetch_ahead if table.spec.is_deep else self._fetch_at_once
        self._advance = advance = fetch(jump, destination)

        code = self.field("code")
        illegal = self.issue & ((code == 0) | (code > max(table.opcodes)))
        self.sync += [
            If(
                advance,
                self._word.eq(program.read_data),
                wait.eq(program.read_data[table.fields["wait"].span]),
            ).Elif(self.running, wait.eq(wait - 1)),
            self.issue.eq(advance),
            If(self._starting[-1], self.running.eq(1)).Elif(self.finished, self.running.eq(0)),
            If(self.start, ending.eq(0)).Elif(leave & outermost, ending.eq(1)),
            self.fault.eq(illegal | call & (calls.depth == CALL_DEPTH)),
        ]

    def _fetch_at_once(self, jump: Signal, destination: Expression) -> Signal:
        """Read a jump's destination in its own cycle. Returns the strobe that takes a word."""
        program, counter = self.program, self.counter
        advance = self.wire("advance", 1, self._starting[-1] | self._expired & ~self._ending)
        address = self.wire("address", len(counter), Mux(jump, destination, counter))
        self.comb += [
            program.read.eq(jump | advance),
            program.address.eq(Mux(self.write, self.write_address, address)),
            program.write_data.eq(self.write_data),
        ]
        self.sync += If(jump | advance, counter.eq(address + 1))
        return advance

    def _fetch_ahead(self, jump: Signal, destination: Expression) -> Signal:
        """As `_fetch_at_once`, with the memory's address and strobe straight from registers.

        Each word is stored with a bit that says whether it has no wait.
        """
        program, counter = self.program, self.counter
        has_no_wait = self.write_data[self._table.fields["wait"].span] == 0
        advance, reading = Signal(name="advance"), Signal(name="reading")
        expiring = self.running & (self._wait == 1) & ~self._ending
        advancing = self._starting[-2] | Mux(advance, program.read_data[-1], expiring)
        jumped = self.strobes("jumped", jump, 1)[-1]
        self.comb += [
            program.read.eq(reading),
            program.address.eq(Mux(self.write, self.write_address, counter)),
            program.write_data.eq(Cat(self.write_data, has_no_wait)),
        ]
        self.sync += [
            advance.eq(advancing),
            reading.eq(jump | jumped | advancing),
            If(jump, counter.eq(destination)).Elif(reading, counter.eq(counter + 1)),
        ]
        return advance

    def field(self, name: str) -> Expression:
        """Return a field of the current instruction, by its name in the instruction table."""
        return self._word[self._table.fields[name].span]

    def issues(self, codes: Sequence[int]) -> Expression:
        """Return whether one of these opcodes issues. A deep engine decodes it a cycle ahead."""
        if not self._table.spec.is_deep:
            return self.issue & any_of(0, *map(self.holds, codes))
        coming = self.program.read_data[self._table.fields["code"].span]
        is_one = any_of(0, *(coming == code for code in codes))
        return self.strobes("issues", self._advance & is_one, 1)[-1]

    def holds(self, code: int) -> Expression:
        """Return whether the current instruction has this opcode."""
        return self.field("code") == int(code)
