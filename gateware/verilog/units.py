"""Describes an arithmetic unit as a part, from its `UnitPort` and its `Timing`."""

from collections.abc import Iterator

from migen import Signal

from litepair.gateware.engine.datapath import most_digits
from litepair.gateware.engine.unit import Unit, UnitPort
from litepair.gateware.verilog.parts import Port


def unit_ports(unit: Unit, port: UnitPort) -> Iterator[Port]:
    """Yield every port that the unit may have, beside its clock and reset."""
    for operation, strobe in port.start.items():
        meaning = f"High for one cycle, to start `{operation.name}`: `{operation.summary}`"
        yield Port(f"start_{operation.name}", strobe, False, meaning)
    for operation, level in port.current.items():
        meaning = (
            f"Equals `start_{operation.name}` in a cycle with a start, and may be high in others"
        )
        yield Port(f"current_{operation.name}", level, False, meaning)
    for name, meaning in {
        "a": "Register `a`",
        "b": "Register `b`",
        "c": "Register `c`",
        "condition": "The top bit of register `c`",
        "shift": "The instruction's shift `s`",
        "mode": "The bits of the instruction's field `c` above the shift",
        "tag": "The number of register `d`",
    }.items():
        yield Port(name, getattr(port, name), False, f"{meaning}, valid only with a start")
    if ahead := port.ahead:
        for kind, signals in (("start", ahead.start), ("current", ahead.current)):
            for operation, signal in signals.items():
                name = f"{kind}_{operation.name}"
                yield Port(f"early_{name}", signal, False, f"`{name}`, a cycle earlier")
        # It is a slice of the register file's output.
        whole: Signal = ahead.condition.value
        yield Port("early_c", whole, False, "Its top bit is `condition`, a cycle earlier")

    yield Port("done", port.done, True, "High for one cycle, when an operation has a result")
    if port.finishing is not None:
        meaning = "`done`, a cycle earlier. The engine may use it in the place of `done`"
        yield Port("early_done", port.finishing, True, meaning)
    held = (
        ". To save power, it should change only while the unit works" if unit.holds_result else ""
    )
    yield Port("result", port.result, True, f"Valid with `done`{held}")
    yield Port("result_tag", port.result_tag, True, "The operation's `tag`, valid with `done`")


def unit_timing(unit: Unit) -> Iterator[str]:
    """Yield sentences on when each operation ends, and when the next may start."""
    digits = most_digits(unit.datapath)
    alike: dict[str, list[str]] = {}
    for operation in unit.operations:
        timing = unit.timing(operation, digits)
        ending = f"`done` in cycle {timing.latency}" if operation.writes else "no `done`"
        claims = f", and claims cycle{_spans(timing.claims)}" if timing.claims else ""
        alike.setdefault(f"{ending}{claims}", []).append(f"`{operation.name}`")
    yield "An operation starts in cycle 0. The microcode relies on these exact cycles."
    for text, names in alike.items():
        yield f"{'Each of' if names[1:] else 'The operation'} {', '.join(names)} gives {text}."
    yield "Operations may overlap, but no two ever claim the same cycle."
    if digits:
        yield (
            f"These cycles are for the most digits or rounds, {digits}. With fewer, or with a"
            " modulus that the unit has a reducer for, it must keep the supplied module's timing."
        )


def _spans(cycles: tuple[int, ...]) -> str:
    first, *others = ordered = sorted(set(cycles))
    if not others:
        return f" {first}"
    step = others[0] - first
    if len(ordered) > 2 and ordered == list(range(first, ordered[-1] + 1, step)):
        return f"s {first} to {ordered[-1]}" + (f" in steps of {step}" if step > 1 else "")
    return "s " + ", ".join(map(str, ordered))
