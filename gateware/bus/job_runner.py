"""Works through a job descriptor as a Wishbone master."""

from collections.abc import Callable

from litex.soc.interconnect import wishbone
from migen import FSM, Case, Cat, If, Mux, NextState, NextValue, Signal

from litepair.gateware.bus.layout import Status, Step
from litepair.gateware.engine.engine import Engine
from litepair.gateware.engine.isa import InstructionTable
from litepair.gateware.logic import Expression, Logic, one_hot


class JobRunner(Logic):
    """Takes a descriptor's steps in turn: it loads the engine, runs it and stores its results.

    `status` is BUSY from the cycle after `start` until the job ends or fails. `cycles` counts only
    those in which the job's microcode ran, and holds until the next job starts.
    """

    def __init__(self, engine: Engine, table: InstructionTable) -> None:
        self.bus = wishbone.Interface(data_width=32, address_width=32, addressing="word")
        # `descriptor` is a word address, read while `start` pulses. Ignored during a job.
        self.start = Signal()
        self.descriptor = Signal(30)
        self.status = Signal(3, reset=int(Status.STOPPED))
        self.cycles = Signal(32)
        self.ended = Signal()  # Pulses once the status is final.
        self.reset_engine = Signal(reset=1)  # Drops what a failed job left in the pipelines.

        self._engine, self._table = engine, table
        self._next_word = Signal(30, name="next_word", reset_less=True)
        self._word = Signal(32, name="word", reset_less=True)
        # The current step.
        self._kind = Signal(3, name="kind", reset_less=True)
        self._address = Signal(30, name="address", reset_less=True)
        self._index = Signal(16, name="index", reset_less=True)
        self._count = Signal(16, name="count", reset_less=True)
        self._last = Signal(name="last_item", reset_less=True)
        # Progress through one item: 16-bit halves when loading, words when storing.
        self._part = Signal(max=2 * table.spec.operand_words + table.word_halves, name="part")

        self.submodules.fsm = FSM()
        self._fetch_steps()
        self._dispatch()
        self._load()
        self._run()
        self._store()
        self.comb += [
            self.bus.stb.eq(self.bus.cyc),
            self.bus.sel.eq(0b1111),
            self.bus.dat_w.eq(self._word),
            engine.host.index.eq(self._index),
        ]

    def _finish(self, status: Status) -> list[Expression]:
        return [NextValue(self.status, int(status)), NextState("END")]

    def _transfer(self, pointer: Signal, *then: Expression) -> list[Expression]:
        """Access the word at `pointer` and step past it."""
        return [
            self.bus.cyc.eq(1),
            self.bus.adr.eq(pointer),
            If(self.bus.err, *self._finish(Status.BUS_ERROR)).Elif(
                self.bus.ack, NextValue(pointer, pointer + 1), *then
            ),
        ]

    def _next_item(self) -> list[Expression]:
        return [
            NextValue(self._count, self._count - 1),
            NextValue(self._last, self._count == 2),
            NextValue(self._part, 0),
        ]

    def _fetch_steps(self) -> None:
        fsm, word = self.fsm, self.bus.dat_r
        fsm.act(
            "IDLE",
            If(
                self.start,
                NextValue(self._next_word, self.descriptor),
                NextValue(self.status, int(Status.BUSY)),
                NextState("KIND"),
            ),
        )
        self.sync += If(fsm.ongoing("IDLE") & self.start, self.cycles.eq(0)).Elif(
            self._engine.sequencer.running, self.cycles.eq(self.cycles + 1)
        )
        for state, target, value, following in (
            ("KIND", self._word, word, "ADDRESS"),
            ("ADDRESS", self._address, word[2:], "RANGE"),
            ("RANGE", self._word, word, "DECODE"),
        ):
            fsm.act(
                state,
                *self._transfer(self._next_word, NextValue(target, value), NextState(following)),
            )
        # Any bit above the kind makes it 7, which no step has.
        kind = Mux(self._word[len(self._kind) :] == 0, self._word, 7)
        fsm.act("ADDRESS", NextValue(self._kind, kind))
        fsm.act("END", NextState("IDLE"))
        self.sync += [
            self.ended.eq(fsm.ongoing("END")),
            self.reset_engine.eq(fsm.ongoing("END") & (self.status != int(Status.DONE))),
        ]

    def _dispatch(self) -> None:
        spec = self._table.spec
        end = Signal(17, reset_less=True)
        self.fsm.act(
            "DECODE",
            NextValue(self._index, self._word[:16]),
            NextValue(self._count, self._word[16:]),
            NextValue(self._last, self._word[16:] == 1),
            NextValue(end, self._word[:16] + self._word[16:]),
            NextValue(self._part, 0),
            NextState("DISPATCH"),
        )
        refuse = self._finish(Status.BAD_DESCRIPTOR)

        def transfer(limit: int, state: str) -> Expression:
            return (
                If(end > limit, *refuse)
                .Elif(self._count == 0, NextState("KIND"))
                .Else(NextState(state))
            )

        steps: dict[int, Expression] = {
            Step.END: self._finish(Status.DONE),
            Step.LOAD_PROGRAM: transfer(spec.program_words, "LOAD"),
            Step.LOAD_REGISTERS: transfer(spec.registers, "LOAD"),
            Step.RUN: If(self._index >= spec.program_words, *refuse).Else(NextState("START")),
            Step.STORE_REGISTERS: transfer(spec.registers, "SELECT"),
        }
        cases = {kind: steps.get(kind, refuse) for kind in range(1 << len(self._kind))}
        self.fsm.act("DISPATCH", Case(self._kind, cases))

    def _load(self) -> None:
        """Shift each word into the engine, half by half, while the next one is being read."""
        fsm, host, table = self.fsm, self._engine.host, self._table
        to_program = self._kind == int(Step.LOAD_PROGRAM)
        if table.spec.is_deep:
            to_program = self.register("to_program", 1, to_program)
        halves = Mux(to_program, table.word_halves, 2 * table.spec.operand_words)
        # These fan out across the datapath, so they come straight from registers.
        arrived, complete = Signal(), Signal()
        _, low_half, high_half = self.strobes("word_half", arrived, 2)
        shifting = self.strobes("shifting", arrived | low_half, 1)[-1]
        writing = self.strobes("writing", complete, 1)[-1]

        all_read = self._last & (self._part + Cat(high_half, low_half) >= halves)
        fsm.act(
            "LOAD",
            self.bus.cyc.eq(~all_read),
            self.bus.adr.eq(self._address),
            # A word that comes before there is room for it is read again.
            arrived.eq(self.bus.ack & ~low_half),
            If(
                arrived,
                NextValue(self._word, self.bus.dat_r),
                NextValue(self._address, self._address + 1),
            ),
            If(
                shifting,
                NextValue(self._part, self._part + 1),
                complete.eq(self._part == halves - 1),
            ),
            If(complete, *self._next_item(), If(self._last, NextState("KIND"))),
            If(self.bus.err, *self._finish(Status.BUS_ERROR)),
        )
        self.sync += If(writing, self._index.eq(self._index + 1))
        self.comb += [
            host.shift.eq(shifting),
            host.half.eq(Mux(high_half, self._word[16:], self._word[:16])),
            host.write_program.eq(writing & to_program),
            host.write_register.eq(writing & ~to_program),
        ]

    def _state_register(self, state: str) -> Signal:
        active = Signal(name=f"in_{state.lower()}")
        self.sync += active.eq(self.fsm.ongoing(state) & ~self.fsm.before_leaving(state))
        self.sync += If(self.fsm.before_entering(state), active.eq(1))
        return active

    def _run(self) -> None:
        sequencer = self._engine.sequencer
        self.comb += sequencer.start.eq(self._state_register("START"))
        self.fsm.act("START", NextState("RUN"))
        self.fsm.act(
            "RUN",
            If(sequencer.fault, *self._finish(Status.BAD_INSTRUCTION)).Elif(
                sequencer.finished, NextState("KIND")
            ),
        )

    def _store(self) -> None:
        fsm, host = self.fsm, self._engine.host
        words = [host.value[low : low + 32] for low in range(0, len(host.value), 32)]
        # No word is chosen outside a store, so the operands of a running program stop here.
        stage: Callable[[str, int, Expression], Signal]
        picking, stage, pick = fsm.ongoing("PICK"), self.wire, "PICK"
        if is_deep := self._table.spec.is_deep:  # The choice and the word each get a cycle.
            picking, stage, pick = self._kind == int(Step.STORE_REGISTERS), self.register, "SETTLE"
            fsm.delayed_enter(pick, "PICK", 3)
        chosen = (stage("chosen", 1, picking & (self._part == at)) for at in range(len(words)))
        picked = one_hot(*zip(chosen, words, strict=True))
        if is_deep:
            picked = self.register("picked", 32, picked)
        self.comb += host.read.eq(self._state_register("SELECT"))
        fsm.act("SELECT", NextState(pick))
        fsm.act("PICK", NextValue(self._word, picked), NextState("STORE"))
        fsm.act(
            "STORE",
            self.bus.we.eq(1),
            *self._transfer(
                self._address,
                If(
                    self._part == len(words) - 1,
                    *self._next_item(),
                    NextValue(self._index, self._index + 1),
                    If(self._last, NextState("KIND")).Else(NextState("SELECT")),
                ).Else(NextValue(self._part, self._part + 1), NextState(pick)),
            ),
        )
