"""Names each signal after the module that it is in, and what that module's Python calls it.

Migen's own names come from the call stack, as in `jobrunner_jobrunner_self0`.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from enum import Enum
from itertools import count
from typing import Any

from litex.gen.fhdl.verilog import _ieee_1800_2017_verilog_reserved_keywords
from migen import FSM, Case, Memory, Module, Record, Signal
from migen.fhdl.structure import _Assign, _Fragment
from migen.fhdl.tools import list_signals

from litepair.gateware.engine.host_port import HostPort
from litepair.gateware.engine.register_file import ReadPort
from litepair.gateware.logic import Expression
from litepair.gateware.verilog.module import WAIVER, driven_by
from litepair.gateware.verilog.variables import variable_of

Named = Any  # A signal or a special.
_BUNDLES = Record, HostPort, ReadPort
_NEXT_VALUE: dict[str | None, str] = {"next_value": "next", "next_value_ce": "load"}


def identifier(*words: str) -> str:
    """Join words, which may be a plug-in's, into a name that Verilog allows."""
    name = re.sub(r"[\W_]+", "_", "_".join(words), flags=re.ASCII).strip("_")
    return name if name[:1].isalpha() else f"n{name}"


def proposed_names(top: Module) -> dict[Named, str]:
    """Return what a finalised module's signals and specials are called. Names may repeat.

    The module must have been built within `finding_variables`.
    """
    modules = list(_modules(top, ""))
    names: dict[Named, str] = {}
    for path, module in modules:
        names = dict(_in_state_machine(module, path)) | names
    for is_private in (False, True):
        for path, module in modules:
            for key, value in vars(module).items():
                if key.startswith("_") == is_private:
                    for signal, name in _held(value, key):
                        names.setdefault(signal, identifier(path, name))
    # The rest are local variables. A fragment includes its submodules', which came first.
    for path, module in modules:
        for signal in driven_by(module._fragment):
            if own := variable_of(signal):
                names.setdefault(signal, identifier(path, own))
        for special in module._fragment.specials:
            if own := getattr(special, "name_override", None):
                # Bank `program0` of the module `program` need not say it twice.
                outer = path.removesuffix("_" + own.rstrip("0123456789"))
                names.setdefault(special, identifier(outer, own))
    # A state machine makes these two for each register that it sets.
    for signal in driven_by(top._fragment):
        if signal.related in names and (role := _NEXT_VALUE.get(variable_of(signal))):
            names[signal] = f"{names[signal.related]}_{role}"
    return names


def _modules(module: Module, path: str) -> Iterator[tuple[str, Module]]:
    """Yield the innermost first. The top's `core` would only lengthen every name."""
    for name, child in module._submodules:
        name = name or re.sub(r"\B([A-Z])", r"_\1", type(child).__name__).lower()
        yield from _modules(child, "" if (path, name) == ("", "core") else f"{path}_{name}")
    yield path, module


def _in_state_machine(module: Module, path: str) -> Iterator[tuple[Signal, str]]:
    if isinstance(module, FSM):
        for state, statements in module.actions.items():
            for each in statements:
                if isinstance(each, _Assign) and variable_of(each.l) == "is_ongoing":
                    yield each.l, identifier(path, "in", _word(state))
        for when in ("before_entering", "before_leaving", "after_entering", "after_leaving"):
            for state, signal in getattr(module, f"{when}_signals").items():
                yield signal, identifier(path, when, _word(state))


def _word(key: object) -> str:
    return str(key.name if isinstance(key, Enum) else key).lower()


def _held(value: object, name: str) -> Iterator[tuple[Signal, str]]:
    """Yield the signals in an attribute. A bundle in a list is left to name its own."""
    if isinstance(value, Signal):
        yield value, name
    elif isinstance(value, _BUNDLES):
        for key, inner in vars(value).items():
            yield from _held(inner, f"{name}_{key}")
    elif isinstance(value, tuple) and hasattr(value, "_fields"):
        for key, inner in zip(value._fields, value, strict=True):
            yield from _held(inner, f"{name}_{key}")
    elif isinstance(value, list):
        for bundle in (each for each in value if isinstance(each, _BUNDLES)):
            signals = (x for x in vars(bundle).values() if isinstance(x, Signal))
            yield from ((x, own) for x in signals if (own := variable_of(x)))


class Names:
    """The names within one Verilog module, no two of which are the same."""

    def __init__(self, ports: Mapping[Signal, str]) -> None:
        self._names: dict[Named, str] = dict(ports)
        self._taken = {*_ieee_1800_2017_verilog_reserved_keywords, WAIVER, *ports.values()}

    def get(self, thing: Named, default: str) -> str:
        """Return its name, if it has one yet."""
        return self._names.get(thing, default)

    def give(self, thing: Named, wanted: str, *, is_one_of_several: bool = False) -> str:
        """Name it unless it has a name, with a number after `wanted` if need be."""
        if thing not in self._names:
            stem = f"{wanted}_" if wanted[-1].isdigit() else wanted
            numbered = (f"{stem}{n}" for n in count(0 if is_one_of_several else 1))
            if is_one_of_several or wanted in self._taken:
                wanted = next(name for name in numbered if name not in self._taken)
            self._names[thing] = wanted
            self._taken.add(wanted)
        return self._names[thing]

    def give_all(self, proposed: Mapping[Named, str]) -> None:
        """Number those that are proposed the same name, in the order in which they were made."""
        things = sorted(proposed.keys() - self._names.keys(), key=lambda each: each.duid)
        uses = Counter(proposed[each] for each in things)
        last: dict[str, str] = {}
        for thing in things:
            wanted = proposed[thing]
            # The delays of a strobe follow it, and keep its number: `busy2_1` is `busy2`, delayed.
            delay = re.fullmatch(r"(.*)(_\d+)", wanted)
            if delay and delay[1] in last:
                self.give(thing, last[delay[1]] + delay[2])
            else:
                last[wanted] = self.give(thing, wanted, is_one_of_several=uses[wanted] > 1)

    def give_to_the_rest(self, fragment: _Fragment) -> None:
        """Name each remaining signal after one that is worked out from it."""
        flows = list(_flows([fragment.comb, *fragment.sync.values()]))
        while ready := [x for x in flows if x[0] in self._names]:
            flows = [x for x in flows if x[0] not in self._names]
            for target, sources in ready:
                stem = re.sub(r"_term\d*$", "", self._names[target])
                for source in sorted(sources, key=lambda each: each.duid):
                    self.give(source, f"{stem}_term")
        for signal in sorted(signals_in(fragment), key=lambda each: each.duid):
            self.give(signal, identifier(variable_of(signal) or "term"))

    def apply(self) -> None:
        """Make LiteX print these names. A port has another name on its other side."""
        for thing, name in self._names.items():
            thing.name_override = name


def names_in(
    fragment: _Fragment, proposed: Mapping[Named, str], pins: Mapping[Signal, str]
) -> Names:
    """Give the proposed names, except to a memory's wires, which are named after its ports."""
    ports = (x for each in fragment.specials if isinstance(each, Memory) for x in each.ports)
    wires = set().union(*(port.list_ios(True, True, True) for port in ports))
    present = signals_in(fragment) - wires | fragment.specials
    names = Names(pins)
    names.give_all({thing: name for thing, name in proposed.items() if thing in present})
    return names


def signals_in(fragment: _Fragment) -> set[Signal]:
    """Return those of its statements and of its specials' pins."""
    pins = (special.list_ios(True, True, True) for special in fragment.specials)
    return set(list_signals(fragment)).union(*pins)


def _flows(statements: Iterable[Expression]) -> Iterator[tuple[Signal, set[Signal]]]:
    """Yield each assignment's target, with the signals that its value or its guards read."""
    for each in statements:
        if isinstance(each, list):
            yield from _flows(each)
        elif isinstance(each, _Assign):
            targets = sorted(list_signals(each.l), key=lambda signal: signal.duid)
            yield from ((target, list_signals(each.r)) for target in targets)
        else:
            is_case = isinstance(each, Case)
            guard = list_signals(each.test if is_case else each.cond)
            branches = each.cases.values() if is_case else (each.t, each.f)
            yield from ((target, guard | sources) for target, sources in _flows(branches))
