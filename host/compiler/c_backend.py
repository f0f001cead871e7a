"""Turns an algorithm into plain C over firmware/software/field.h, for the design `software`."""

from collections.abc import Iterable, Iterator
from math import ceil

from litepair.gateware.engine.datapath import PrimeDatapath
from litepair.gateware.engine.operations import MULTIPLY, Operation
from litepair.host.algebra.field import Value
from litepair.host.algebra.finite_field import PrimeField
from litepair.host.algebra.program import Program
from litepair.host.compiler.graph import Call, Compute, Constant, Node, Role, Routine, callers_first
from litepair.host.compiler.tracing.prime_tracer import PrimeTracer
from litepair.host.compiler.tracing.tracer import Term
from litepair.host.errors import CompileError

LIMB_BITS = 32
_IS_BELOW = Operation("is_below", "ab", "a flag for a < b", lambda _, x: -(x.a < x.b))


def limb_count(field: PrimeField) -> int:
    """Return how many 32-bit words an element takes in C."""
    return ceil(field.bits / LIMB_BITS)


def limbs_text(value: int, count: int) -> str:
    """Return the C initialiser of an `fp` with `count` limbs, the least significant first."""
    limbs = (value >> LIMB_BITS * index & (1 << LIMB_BITS) - 1 for index in range(count))
    return "{{" + ", ".join(map(hex, limbs)) + "}}"


class _SoftwareTracer(PrimeTracer):
    """Every element is fully reduced, in whole limbs with no spare bits."""

    def __init__(self, field: PrimeField) -> None:
        super().__init__(PrimeDatapath(bits=field.bits), field)
        self.radix = 1 << LIMB_BITS * limb_count(field)

    def bits(self, word: Term, length: int) -> Term:
        return Term(self.shifted(Role.BITS, word.node, self.radix.bit_length() - 1 - length))

    def encode(self, a: Term) -> Term:
        return Term(self.emit(Role.ELEMENT, MULTIPLY, self.settle(a), self.raw(1)))

    def reduced(self, a: Term) -> Term:
        return a

    def complement(self, a: Term) -> Term:
        return self.negate(a)

    def is_below(self, word: Term, limit: int) -> Term:
        return Term(self.emit(Role.BITS, _IS_BELOW, word.node, self.raw(limit)))

    def rest_after(self, bits: Term, earlier: Term) -> Term:
        return self.next_bit(bits)[1]

    def is_zero(self, a: Term) -> Term:
        return self.is_below(a, 1)

    def select_balanced(
        self, flag: Term, if_true: Term, if_false: Term, kind: type[Value], noise: Term | None
    ) -> Term:
        return self.select(flag, if_true, if_false, kind)


def to_c(program: Program, entry: str) -> str:
    """Return the definition of `void operation(fp *io)`, which replaces inputs by outputs."""
    if not isinstance(program.field, PrimeField):
        raise CompileError("software covers prime fields only")
    root = _SoftwareTracer(program.field).trace_entry(entry, program.entries[entry])
    routines = callers_first([root])[::-1]
    names = {routine: f"{routine.name}_{index}" for index, routine in enumerate(routines)}
    constants: dict[Node, str] = {}
    functions = ["\n".join(_Function(each, names, constants).lines()) for each in routines]
    declarations = [
        f"static const fp {name} = {limbs_text(node.value, limb_count(program.field))};"
        for node, name in constants.items()
        if isinstance(node, Constant)
    ]
    ending = f"void operation(fp *io) {{ {names[root]}(io); }}"
    return "\n\n".join(["\n".join(declarations), *functions, ending]) + "\n"


class _Function:
    def __init__(
        self, routine: Routine, names: dict[Routine, str], constants: dict[Node, str]
    ) -> None:
        self._routine, self._names, self._constants = routine, names, constants
        self._places = {node: f"io[{index}]" for index, node in enumerate(routine.parameters)}
        self._free: list[str] = []
        self._temporaries = 0

    def lines(self) -> list[str]:
        body = [f"    {line}" for line in self._statements()]
        calls = [max(len(call.operands), len(call.results)) for call in self._routine.calls()]
        arrays = {"t": self._temporaries, "passed": max(calls, default=0)}
        declared = [f"    fp {name}[{size}];" for name, size in arrays.items() if size]
        return [f"static void {self._names[self._routine]}(fp *io) {{", *declared, *body, "}"]

    def _statements(self) -> Iterator[str]:
        routine = self._routine
        last_use = {node: at for at, each in enumerate(routine.body) for node in each.operands}
        last_use.update(dict.fromkeys(routine.results, len(routine.body)))
        for at, statement in enumerate(routine.body):
            operands = [self._place(node) for node in statement.operands]
            self._release(
                node for node in dict.fromkeys(statement.operands) if last_use[node] == at
            )
            if isinstance(statement, Call):
                yield from (f"passed[{index}] = {place};" for index, place in enumerate(operands))
                loop = (
                    f"for (int i = 0; i < {statement.times}; i++) " if statement.times > 1 else ""
                )
                if statement.conditional:
                    loop = f"if (passed[{len(operands) - 1}].limb[FP_LIMBS - 1] >> 31) "
                yield f"{loop}{self._names[statement.routine]}(passed);"
                for index, node in enumerate(statement.results):
                    if node in last_use:
                        yield f"{self._assign(node)} = passed[{index}];"
            else:
                yield from _computation(statement, self._assign(statement), operands)

        # A parameter that is also a result must move before its place is overwritten.
        for node in dict.fromkeys(routine.results):
            if node in routine.parameters:
                old = self._places[node]
                yield f"{self._assign(node)} = {old};"
        yield from (f"io[{i}] = {self._place(node)};" for i, node in enumerate(routine.results))

    def _place(self, node: Node) -> str:
        if isinstance(node, Constant):
            return self._constants.setdefault(node, f"constant{len(self._constants)}")
        return self._places[node]

    def _assign(self, node: Node) -> str:
        if not self._free:
            self._free.append(f"t[{self._temporaries}]")
            self._temporaries += 1
        self._places[node] = self._free.pop()
        return self._places[node]

    def _release(self, nodes: Iterable[Node]) -> None:
        self._free += (self._places[x] for x in nodes if self._places.get(x, "").startswith("t"))


def _computation(node: Compute, result: str, operands: list[str]) -> Iterator[str]:
    name = node.operation.name
    if name == "shift":
        name = "shift_bits" if node.role is Role.BITS else "scale"
    elif node.shift:
        name += "_scaled"
    arguments = [f"&{place}" for place in (result, *operands)]
    if node.shift:
        arguments.append(str(node.shift))
    yield f"fp_{name}({', '.join(arguments)});"
