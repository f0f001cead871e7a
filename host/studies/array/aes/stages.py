"""The groups of cores that lie between one AddRoundKey and the next."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from litepair.gateware.models.aes import BLOCK_BYTES
from litepair.host.studies.array.aes import tasks
from litepair.host.studies.array.aes.streams import BY_COLUMN, BY_ROW, Code
from litepair.host.studies.array.assembler import OUTPUT_PORTS

MERGE = "merge"


@dataclass
class Sketch:
    """A graph in the making. With `online` keys, AddRoundKey has one input left for the state."""

    online: bool
    programs: dict[str, str] = field(default_factory=dict)
    links: list[str] = field(default_factory=list)

    def core(self, name: str, code: Code, *sources: str) -> str:
        """Add a core whose inputs, in order, have these sources. Return its name."""
        self.programs[name] = "\n".join(code)
        for number, source in enumerate(sources):
            self.link(source, f"{name}.in{number}")
        return name

    def link(self, source: str, sink: str) -> None:
        """Join two ends, each either a port such as "core.out0" or the name of a stream."""
        self.links.append(f"{source} -> {sink}")


@dataclass(frozen=True, kw_only=True)
class Stage:
    """How a group of cores joins its neighbours. `takes` and `gives` are the orders of its bytes.

    Each function below adds one stage to a sketch. It takes the number of the stage's first round,
    as a tag for the cores' names, and how many rounds the stage runs.
    """

    entries: Sequence[str]  # The inputs that share the state's columns.
    exits: Sequence[str]  # The outputs that do.
    takes: Sequence[int] = BY_COLUMN
    gives: Sequence[int] = BY_COLUMN
    wants_shifted: bool = False  # The AddRoundKey before it does ShiftRows too.
    loop_entry: str = ""  # Where the state comes back to, if the stage runs several rounds.


def one_task_each(sketch: Sketch, tag: int, passes: int) -> Stage:
    """Add a round with one core each for SubBytes, ShiftRows and MixColumns."""
    sub = sketch.core(f"sub{tag}", tasks.sub_bytes(passes))
    shift = sketch.core(f"shift{tag}", tasks.shift_rows(["out0"]), f"{sub}.out0")
    mix = sketch.core(f"mix{tag}", tasks.mix_columns(BY_COLUMN), f"{shift}.out0")
    return Stage(entries=[f"{sub}.in0"], loop_entry=f"{sub}.in1", exits=[f"{mix}.out0"])


def parallel_mix(sketch: Sketch, tag: int, passes: int) -> Stage:
    """Add a round with a SubBytes core, a ShiftRows core, and a MixColumns core for each column."""
    sub = sketch.core(f"sub{tag}", tasks.sub_bytes(passes))
    shift = sketch.core(f"shift{tag}", tasks.shift_rows(OUTPUT_PORTS), f"{sub}.out0")
    mixed = _mixed(sketch, tag, [f"{shift}.{port}" for port in OUTPUT_PORTS])
    return Stage(entries=[f"{sub}.in0"], loop_entry=f"{sub}.in1", exits=_merged(sketch, tag, mixed))


def parallel_sub_and_mix(sketch: Sketch, tag: int, passes: int) -> Stage:
    """Add a round with a SubBytes core and a MixColumns core for each column.

    ShiftRows goes first, so the columns need not be merged between the other two.
    """
    shift = sketch.core(f"shift{tag}", tasks.shift_rows(OUTPUT_PORTS, passes))
    columns = columns_alone(sketch, tag, 1)
    for port, entry in zip(OUTPUT_PORTS, columns.entries, strict=True):
        sketch.link(f"{shift}.{port}", entry)
    return Stage(entries=[f"{shift}.in0"], loop_entry=f"{shift}.in1", exits=columns.exits)


def columns_alone(sketch: Sketch, tag: int, _: int) -> Stage:
    """Add a SubBytes and a MixColumns core for each column. The core before must do ShiftRows."""
    subs = _column_subs(sketch, tag)
    exits = _merged(sketch, tag, _mixed(sketch, tag, [f"{sub}.out0" for sub in subs]))
    return Stage(entries=[f"{sub}.in0" for sub in subs], exits=exits, wants_shifted=True)


def fused(sketch: Sketch, tag: int, _: int) -> Stage:
    """Add a round of two cores: one for SubBytes with ShiftRows, and one for MixColumns."""
    sub = sketch.core(f"subshift{tag}", tasks.sub_and_shift(["out0"]))
    mix = sketch.core(f"mix{tag}", tasks.mix_columns(BY_ROW), f"{sub}.out0")
    return Stage(entries=[f"{sub}.in0"], takes=BY_ROW, exits=[f"{mix}.out0"])


def fused_with_two_mixers(sketch: Sketch, tag: int, _: int) -> Stage:
    """Add a round like `fused`, but with two MixColumns cores that take two columns each.

    If AddRoundKey has only one input to spare, one mixer passes on the other's columns.
    """
    half = [byte for byte in BY_ROW if byte < BLOCK_BYTES // 2]
    sub = sketch.core(f"subshift{tag}", tasks.sub_and_shift(OUTPUT_PORTS[:2]))
    right = sketch.core(f"mix{tag}b", tasks.mix_columns(half), f"{sub}.out1")
    forwarded = [f"{right}.out0"] if sketch.online else []
    code = tasks.mix_columns(half, forwarding=len(half) * len(forwarded))
    left = sketch.core(f"mix{tag}a", code, f"{sub}.out0", *forwarded)
    exits = [f"{left}.out0"] if sketch.online else [f"{left}.out0", f"{right}.out0"]
    return Stage(entries=[f"{sub}.in0"], takes=BY_ROW, exits=exits)


def last_fused(sketch: Sketch, tag: int, _: int) -> Stage:
    """Add the last round, which mixes no columns, as one core for SubBytes with ShiftRows."""
    sub = sketch.core(f"subshift{tag}", tasks.sub_and_shift(["out0"]))
    return Stage(entries=[f"{sub}.in0"], takes=BY_ROW, exits=[f"{sub}.out0"], gives=BY_ROW)


def last_by_columns(sketch: Sketch, tag: int, _: int) -> Stage:
    """Add the last round as a SubBytes core for each column. The core before must do ShiftRows."""
    subs = _column_subs(sketch, tag)
    exits = _merged(sketch, tag, [f"{sub}.out0" for sub in subs])
    return Stage(entries=[f"{sub}.in0" for sub in subs], exits=exits, wants_shifted=True)


def _column_subs(sketch: Sketch, tag: int) -> list[str]:
    return [sketch.core(f"sub{tag}{letter}", tasks.sub_column()) for letter in "abcd"]


def _mixed(sketch: Sketch, tag: int, columns: Sequence[str]) -> list[str]:
    return [
        sketch.core(f"mix{tag}{letter}", tasks.mix_columns(range(4)), source) + ".out0"
        for letter, source in zip("abcd", columns, strict=True)
    ]


def _merged(sketch: Sketch, tag: int, columns: Sequence[str]) -> list[str]:
    halves = [
        sketch.core(f"{MERGE}{tag}{letter}", tasks.merge(4), *pair) + ".out0"
        for letter, pair in (("a", columns[:2]), ("b", columns[2:]))
    ]
    if not sketch.online:
        return halves
    return [sketch.core(f"{MERGE}{tag}c", tasks.merge(8), *halves) + ".out0"]
