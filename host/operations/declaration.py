"""The one declaration of an operation: its arguments, programs, sample and secrecy.

The console's tables, `help`, profiles, `bench`, sweeps and `measure` all follow from it.
"""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from itertools import groupby

from litepair.host.algebra.curve import Curve, TateCurve
from litepair.host.algorithms.curves.confirmations import CONFIRMER
from litepair.host.algorithms.protected.defences import ALL_DEFENCES, Defences
from litepair.host.algorithms.protected.programs import PROTECTED
from litepair.host.algorithms.registry import find_program
from litepair.host.operations.recorder import Exchange, Recorder, Transcript
from litepair.host.operations.task import Task


class Kind(Enum):
    """How the console reads an argument. `lp_argument_kind` has the same members."""

    CURVE = auto()
    SCALAR = auto()  # A number that fits the order's bytes, padded to the field's.
    # The same in a signature, where one that is too long becomes 0. DER may stand for two of them.
    CLAIM = auto()
    COORDINATE = auto()  # A number that fits the field's bytes. SEC1 may stand for two of them.
    NUMBER = auto()  # A number of `size` bytes.
    STRING = auto()  # Exactly `size` bytes, or any number if that is 0.
    DECIMAL = auto()  # From 1 to `size`, or any of 64 bits if that is 0.
    KEYWORD = auto()  # The argument's own name.


@dataclass(frozen=True)
class Argument:
    """A word of a console line. Optional neighbours are given together or not at all."""

    name: str
    kind: Kind = Kind.STRING
    size: int = 0
    is_secret: bool = False
    is_key: bool = False  # A secret for which @SLOT may stand.
    is_optional: bool = False
    repeats: bool = False  # Such arguments come first, and together come once or more.
    is_long: bool = False  # It may come in pieces, and the line that begins them leaves it out.


CURVE = Argument("CURVE", Kind.CURVE)
MESSAGE = Argument("MSG", is_long=True)
# Arguments' names, each with its word. Byte strings are plain hex digits.
Words = list[tuple[str, str]]


@dataclass(frozen=True)
class Intake:
    """How an operation takes its long arguments in pieces. The default suits one `lp_message`."""

    name: str = "lp_message_intake"  # Of the C's `lp_intake`.
    words: Sequence[Argument] = ()  # What a piece may hold; by default the long arguments.
    # From the other arguments and the long ones, to what begins the pieces and what they hold.
    arrange: Callable[[Words, Words], tuple[Words, Words]] = lambda head, rest: (head, rest)


@dataclass(frozen=True, kw_only=True)
class Operation:
    """One form of a command's line. `register_command` fills in what is left empty."""

    word: str = ""  # It follows the command's name, unless that has only this operation.
    summary: str
    arguments: Sequence[Argument]
    name: str = ""  # In `bench` and in results; by default COMMAND_WORD.
    handler: str = ""  # The C function; by default lp_handle_COMMAND_WORD.
    curve: Curve | None = None  # Unless it is an argument.
    program: str = ""  # One that the curve must have; by default the command's first.
    group: int = 0  # For a handler that serves both G1 and G2.
    takes_tag: bool = False  # The line may end in dst=HEX.
    is_check: bool = False  # Its reply begins with `valid`.
    # It makes operands, calls `begin`, and then takes the jobs that the firmware would.
    sample: Callable[[Recorder], Exchange] | None = None
    # For `leakage`, if it takes a secret and has no sample: it takes the jobs that use the secret.
    secret_work: Callable[[Recorder], object] | None = None
    # Its name for the words after the command's, if that depends on them.
    name_for: Callable[[Sequence[str]], str] | None = None
    intake: Intake = Intake()
    command: str = ""

    @property
    def piece_words(self) -> Sequence[Argument]:
        """What its pieces may hold. With nothing, it takes no input in pieces."""
        return self.intake.words or [each for each in self.arguments if each.is_long]

    @property
    def joinable_pairs(self) -> int:
        """Count the points and signatures, each of whose two numbers may come as one string."""
        runs = groupby(argument.kind for argument in self.arguments)
        return sum(kind in (Kind.COORDINATE, Kind.CLAIM) and len([*run]) > 1 for kind, run in runs)

    @property
    def takes_secret(self) -> bool:
        """Whether it must take constant time, and check its result against faults."""
        return any(argument.is_secret for argument in self.arguments)

    @property
    def usage(self) -> str:
        """The line as `help` shows it."""
        words = [self.command, self.word]
        for (optional, repeats), run in groupby(
            self.arguments, lambda each: (each.is_optional, each.repeats)
        ):
            names = " ".join(argument.name for argument in run)
            if repeats:
                names = f"({names})..." if " " in names else f"{names}..."
            words.append(f"[{names}]" if optional else names)
        if self.takes_tag:
            words.append("[dst=HEX]")
        return " ".join(filter(None, words))

    def applies_to(self, curve: Curve) -> bool:
        """Whether it has a sample on this curve. The Tate curve is too weak for any protocol."""
        if not self.sample or self.curve not in (None, curve) or isinstance(curve, TateCurve):
            return False
        return REGISTERED[self.command].applies_to(curve)

    def transcript(
        self,
        curve: Curve,
        seed: int = 0,
        lacking: Collection[str] = (),
        defences: Defences = ALL_DEFENCES,
    ) -> Transcript:
        """Play its sample on the integer model, without the shortcuts in `lacking`."""
        assert self.sample
        recorder = Recorder(curve, seed, lacking, defences)
        arguments, answer = self.sample(recorder)
        words = filter(None, (self.command, self.word, *map(_text, arguments)))
        return Transcript(" ".join(words), answer.hex(), recorder.jobs)


@dataclass(frozen=True, kw_only=True)
class Command:
    """A console command that a profile may leave out."""

    name: str
    summary: str
    operations: Sequence[Operation]
    # It is of some use with its first program, and then takes those others that a curve has.
    programs: Sequence[str] = ()
    # Programs that only make it quicker. It does without those that a firmware has no room for.
    shortcuts: Sequence[str] = ()
    tasks: Sequence[Task] = ()  # In the place of programs, for work that is on no curve.
    has_own_parser: bool = False  # Then lp_command_NAME reads the line and writes the reply.

    @property
    def uses_engine(self) -> bool:
        """Whether it needs an engine. If not, it runs on the CPU alone, and `power` refuses it."""
        return bool(self.programs or self.tasks)

    def applies_to(self, curve: Curve) -> bool:
        """Whether some operation of it can be asked for on this curve."""
        is_allowed = any(each.curve in (None, curve) for each in self.operations)
        return is_allowed and any(find_program(curve, name) for name in self.programs[:1])

    def operation_for(self, words: Sequence[str]) -> Operation | None:
        """Return the operation that the words after the command's name ask for."""
        first = words[0].lower() if words else ""
        return next((each for each in self.operations if each.word in ("", first)), None)


REGISTERED: dict[str, Command] = {}


def register_command(command: Command) -> None:
    """Complete a command. One that takes a secret gets the programs that check and hide it."""
    if command.name in REGISTERED:
        raise ValueError(f"there is already a command {command.name}")
    programs, shortcuts = list(command.programs), list(command.shortcuts)
    if any(operation.takes_secret for operation in command.operations):
        for helpers in (CONFIRMER, PROTECTED):
            programs += dict.fromkeys(helpers[name] for name in programs if name in helpers)
        shortcuts += [PROTECTED[name] for name in shortcuts if name in PROTECTED]
    operations = tuple(_completed(operation, command) for operation in command.operations)
    REGISTERED[command.name] = replace(
        command, operations=operations, programs=tuple(programs), shortcuts=tuple(shortcuts)
    )


def _completed(operation: Operation, command: Command) -> Operation:
    default = "_".join(filter(None, (command.name, operation.word))).replace("-", "_")
    return replace(
        operation,
        command=command.name,
        name=operation.name or default,
        handler=operation.handler or f"lp_handle_{default}",
        program=operation.program or "".join(command.programs[:1]),
    )


def _text(word: str | int | bytes) -> str:
    if isinstance(word, int):
        return f"{word:x}"
    return word if isinstance(word, str) else word.hex()
