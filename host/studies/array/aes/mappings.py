"""Joins stages, AddRoundKey cores and key expansion into the sixteen graphs, and their copies."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from litepair.gateware.models.aes import BLOCK_BYTES, expand_key
from litepair.host.studies.array.aes import stages, tasks
from litepair.host.studies.array.aes.stages import MERGE, Sketch, Stage
from litepair.host.studies.array.aes.streams import BY_COLUMN, dealt, shifted
from litepair.host.studies.array.aes.tasks import ROUNDS
from litepair.host.studies.array.assembler import INPUT_PORTS, OUTPUT_PORTS
from litepair.host.studies.array.graph import Graph, build_graph

PLAINTEXT, KEY, CIPHERTEXT = "plaintext", "key", "ciphertext"
KEY_EXPANSIONS = ("online", "offline")
COPIES = (1, 2, 4)
SMALL = "small"

_Builder = Callable[[Sketch, int, int], Stage]
# The stage of the nine full rounds, how many rounds each instance runs, and the last round's.
_PIPELINES: dict[str, tuple[_Builder, int, _Builder]] = {
    "one-task-one-processor": (stages.one_task_each, 9, stages.last_fused),
    "parallel-mixcolumns": (stages.parallel_mix, 9, stages.last_fused),
    "parallel-subbytes-mixcolumns": (stages.parallel_sub_and_mix, 9, stages.last_fused),
    "loop-unrolled-three-times": (stages.one_task_each, 3, stages.last_fused),
    "loop-unrolled-nine-times": (stages.fused, 1, stages.last_fused),
    "no-merge-parallelism": (stages.fused_with_two_mixers, 1, stages.last_fused),
    "full-parallelism": (stages.columns_alone, 1, stages.last_by_columns),
}
MAPPINGS = (SMALL, *_PIPELINES)


@dataclass(frozen=True)
class AesMapping:
    """One way to spread AES over cores: one of `MAPPINGS`, of `KEY_EXPANSIONS` and of `COPIES`."""

    mapping: str
    key_expansion: str
    copies: int = 1

    @property
    def online(self) -> bool:
        """Whether cores expand a key that comes with each block, and hold no fixed round keys."""
        return self.key_expansion == "online"

    @property
    def label(self) -> str:
        """Its name in reports and file names, such as "small offline x2"."""
        copies = f" x{self.copies}" if self.copies > 1 else ""
        return f"{self.mapping} {self.key_expansion}{copies}"

    def graph(self, key: bytes) -> Graph:
        """Offline, the cores hold the round keys of `key`. Online, each block brings a key."""
        sketch, keys = Sketch(self.online), expand_key(key)
        if self.mapping == SMALL:
            _small(sketch, keys)
        else:
            _pipeline(sketch, keys, *_PIPELINES[self.mapping])
        sketch = _duplicated(sketch, self.copies) if self.copies > 1 else sketch
        return build_graph(sketch.programs, sketch.links)


def _small(sketch: Sketch, keys: Sequence[bytes]) -> None:
    """One loop does every round, the first and the last too."""
    sub = sketch.core("sub", tasks.sub_column(), "addshift.out1")
    mix = sketch.core("mix", tasks.mix_all_rounds(), f"{sub}.out0", PLAINTEXT)
    arrivals, onward, back = (dealt(BY_COLUMN, [port]) for port in ("in0", "out0", "out1"))
    code = tasks.add_round_key(
        arrivals, len(keys) if sketch.online else keys, onward, shifted(back)
    )
    add = sketch.core("addshift", code, f"{mix}.out0")
    sketch.link(f"{add}.out0", CIPHERTEXT)
    if sketch.online:
        # All keys must reach one input, so the last one too goes round to the core that sends them.
        code = tasks.key_sub_word(ROUNDS, "out0|out1", "out0|out1", last_key_to="out1")
        sender = sketch.core("keysub", code, KEY, "keyxor.out0")
        schedule = tasks.key_schedule(range(1, ROUNDS + 1), "out0", "out0")
        sketch.core("keyxor", schedule, f"{sender}.out0")
        sketch.link(f"{sender}.out1", f"{add}.in1")


def _pipeline(
    sketch: Sketch, keys: Sequence[bytes], full: _Builder, passes: int, last: _Builder
) -> None:
    spans = [range(first, first + passes) for first in range(1, ROUNDS, passes)]
    source = Stage(entries=[], exits=[PLAINTEXT])
    sink = Stage(entries=[CIPHERTEXT], exits=[])
    rounds = [full(sketch, span.start, passes) for span in spans]
    chain = [source, *rounds, last(sketch, ROUNDS, 1), sink]
    spans = [range(1), *spans, range(ROUNDS, ROUNDS + 1)]

    adders = [
        _add_round_key(sketch, span, keys, before, after)
        for span, before, after in zip(spans, chain, chain[1:], strict=False)
    ]
    if sketch.online:
        _expand_keys(sketch, spans[1:], adders)


def _add_round_key(
    sketch: Sketch, rounds: range, keys: Sequence[bytes], before: Stage, after: Stage
) -> str:
    name = f"addshift{rounds.start}" if after.wants_shifted else f"add{rounds.start}"
    sinks = list(after.entries)
    if len(rounds) > 1:
        sinks.append(before.loop_entry)
    for port, sink in zip(OUTPUT_PORTS, sinks, strict=False):
        sketch.link(f"{name}.{port}", sink)
    onward = dealt(after.takes, OUTPUT_PORTS[: len(after.entries)])
    code = tasks.add_round_key(
        dealt(before.gives, INPUT_PORTS[: len(before.exits)]),
        len(rounds) if sketch.online else [keys[each] for each in rounds],
        shifted(onward) if after.wants_shifted else onward,
        dealt(before.takes, [OUTPUT_PORTS[len(sinks) - 1]]) if len(rounds) > 1 else [],
    )
    return sketch.core(name, code, *before.exits)


def _expand_keys(sketch: Sketch, spans: Sequence[range], adders: Sequence[str]) -> None:
    """Each stage has a pair of cores, except that a lone loop's pair also makes the last key."""
    shared = len(spans) == 2
    source = KEY
    for rounds, adder in zip([range(1, ROUNDS + 1)] if shared else spans, adders[1:], strict=False):
        first, last, loops = source == KEY, rounds[-1] == ROUNDS, len(rounds) > 1
        code = tasks.key_sub_word(len(rounds), "out0|out1" if first else "out0")
        sub = sketch.core(f"keysub{rounds.start}", code, source)
        onward = "out2" if shared else "out0" if last else "out0|out2"
        code = tasks.key_schedule(rounds, "out0|out1", onward)
        schedule = sketch.core(f"keyxor{rounds.start}", code, f"{sub}.out0")
        sketch.link(f"{schedule}.out0", f"{adder}.in1")
        if first:
            sketch.link(f"{sub}.out1", f"{adders[0]}.in1")
        if loops:
            sketch.link(f"{schedule}.out1", f"{sub}.in1")
        source = f"{schedule}.out2"
    if shared:
        sketch.link(source, f"{adders[-1]}.in1")


def _duplicated(one: Sketch, copies: int) -> Sketch:
    """Each copy has its own input streams. Four copies' outputs are merged into two."""
    sketch = Sketch(one.online)
    for copy in range(copies):
        sketch.programs |= {f"{name}_{copy}": text for name, text in one.programs.items()}
        for link in one.links:
            source, sink = (re.sub(r"^\w+", rf"\g<0>_{copy}", end) for end in link.split(" -> "))
            if copies > len(INPUT_PORTS) and sink.startswith(CIPHERTEXT):
                sink = f"{MERGE}_{copy % 2}.in{copy // 2}"
            sketch.link(source, sink)
    for half in range(2 if copies > len(INPUT_PORTS) else 0):
        name = sketch.core(f"{MERGE}_{half}", tasks.merge(BLOCK_BYTES))
        sketch.link(f"{name}.out0", f"{CIPHERTEXT}_{half}")
    return sketch
