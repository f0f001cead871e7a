"""Finds the sums of products in a routine, for a multiplier that reduces each sum only once.

Additions whose results go to one further addition and nowhere else form a tree. A product that only
such trees use, and at most two of them, becomes a term of theirs and is never reduced by itself.
Two trees with terms in common, as the halves of a product in Fp2 have, compute those once.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from heapq import heappop, heappush
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple, TypeGuard

from litepair.gateware.engine.datapath import PrimeDatapath
from litepair.gateware.engine.operations import ADD, MULTIPLY, NEGATE, SHIFT, SUBTRACT, Operation
from litepair.gateware.engine.sum_operations import ACCUMULATE, SHARE, SUM, Mode, Source
from litepair.host.compiler.graph import Call, Compute, Node, Role, Routine, Statement
from litepair.host.compiler.source_lines import SourceLine

# A longer sum is cut, so that it neither overflows nor keeps its unit from others for long.
MAX_TERMS = 12
_MAX_SHIFT = PrimeDatapath.max_shift
# The sign of each operand.
_SIGNS = {ADD.name: (1, 1), SUBTRACT.name: (1, -1), NEGATE.name: (-1,), SHIFT.name: (1,)}
_SOURCES = {SHARE.name: Source.SHARED, ACCUMULATE.name: Source.PARTIAL}


class _Term(NamedTuple):
    """sign * node * 2^shift."""

    node: Node
    sign: int
    shift: int


@dataclass(eq=False)
class _Tree:
    """A root's value as products, and the rest."""

    root: Compute
    products: list[_Term]
    rest: list[_Term]


def find_sums(routine: Routine) -> None:
    """Rewrite the routine's sums of products with `share`, `accumulate` and `sum`."""
    uses = Counter(routine.results)
    uses.update(node for statement in routine.body for node in statement.operands)
    body: list[Statement] = []
    for is_call, statements in groupby(routine.body, lambda each: isinstance(each, Call)):
        block = list(statements)
        computed = [each for each in block if isinstance(each, Compute)]
        body += block if is_call else _Block(computed, uses).rewritten()
    routine.body = body
    routine.drop_dead_code()


def _is_linear(node: Node) -> TypeGuard[Compute]:
    return isinstance(node, Compute) and node.role is Role.ELEMENT and node.operation.name in _SIGNS


def _is_product(node: Node) -> bool:
    return isinstance(node, Compute) and node.operation is MULTIPLY


def _operands_of(term: _Term) -> list[_Term]:
    node = term.node
    assert isinstance(node, Compute)
    return [
        _Term(operand, term.sign * sign, term.shift + shift)
        for operand, sign, shift in zip(
            node.operands, _SIGNS[node.operation.name], (node.shift, 0), strict=False
        )
    ]


class _Block:
    """The operations between two calls. A tree's root is changed in place, so its readers stay."""

    def __init__(self, operations: list[Compute], uses: Counter[Node]) -> None:
        self._operations, self._uses = operations, uses
        self._position: dict[Node, int] = {node: at for at, node in enumerate(operations)}
        linear = [node for node in operations if _is_linear(node)]
        added = {operand for node in linear for operand in node.operands}
        self._inner = {node for node in linear if node in added and uses[node] == 1}
        self._roots = [node for node in linear if node not in self._inner]
        self._depth: dict[Node, int] = defaultdict(int)  # In products.
        for node in operations:
            self._depth[node] = _is_product(node) + max(self._depth[x] for x in node.operands)

    def rewritten(self) -> list[Compute]:
        trees = self._trees()
        roots = {tree.root for tree in trees}
        groups = [(at, [node]) for at, node in enumerate(self._operations) if node not in roots]
        groups += (group for pair in self._pairs(trees) for group in self._summed(pair))
        return list(_in_order([group for _, group in sorted(groups, key=itemgetter(0))]))

    def _leaves(self, root: Compute, opened: set[Compute]) -> Iterator[_Term]:
        pending = _operands_of(_Term(root, 1, 0))
        while pending:
            term = pending.pop()
            if term.node in opened:
                pending += _operands_of(term)
            else:
                yield term

    def _trees(self) -> list[_Tree]:
        """Return the trees that gain from being summed, with the products that each takes over."""
        candidates = {
            root: [
                term
                for term in self._leaves(root, self._inner)
                if _is_product(term.node)
                and term.node in self._position
                and term.shift <= _MAX_SHIFT
            ]
            for root in self._roots
        }
        # One product with other addends would be reduced just as often.
        wanted = {
            root: terms
            for root, terms in candidates.items()
            if len(terms) > 1 or len(list(self._leaves(root, self._inner))) == 1
        }
        takers = Counter(node for terms in wanted.values() for node in {x.node for x in terms})
        trees = []
        for root, terms in wanted.items():
            products = [x for x in terms if takers[x.node] == self._uses[x.node] <= 2]
            if products:
                products.sort(key=lambda x: (self._depth[x.node], self._position[x.node]))
                trees.append(_Tree(root, products, self._rest(root, {x.node for x in products})))
        return trees

    def _rest(self, root: Compute, products: set[Node]) -> list[_Term]:
        """A part of the tree with none of the products stays as it is."""
        reached, pending = [], [root]
        while pending:
            inner = [x for x in pending.pop().operands if _is_linear(x) and x in self._inner]
            reached += inner
            pending += inner
        opened: set[Compute] = set()
        for node in reversed(reached):
            if any(each in products or each in opened for each in node.operands):
                opened.add(node)
        rest = [term for term in self._leaves(root, opened) if term.node not in products]
        return sorted(rest, key=lambda term: self._depth[term.node])

    def _pairs(self, trees: Sequence[_Tree]) -> Iterator[list[_Tree]]:
        """Only sums of one depth are paired, since neither can then wait for the other."""
        waiting: dict[tuple[_Term, int], _Tree] = {}
        single = dict.fromkeys(trees)
        for tree in (each for each in trees if len(each.products) <= MAX_TERMS):
            keys = [(term, self._depth[tree.products[-1].node]) for term in tree.products]
            others = Counter(waiting[x] for x in keys if x in waiting and waiting[x] in single)
            if others:
                pair = [others.most_common(1)[0][0], tree]
                if all(len(each.products) > others[pair[0]] for each in pair):
                    del single[pair[0]], single[tree]
                    yield pair
            waiting |= dict.fromkeys(keys, tree)
        yield from ([tree] for tree in single)

    def _summed(self, trees: Sequence[_Tree]) -> Iterator[tuple[int, list[Compute]]]:
        """Yield the new operations in groups that stay together, each with its place."""
        common = [x for x in trees[0].products if len(trees) > 1 and x in trees[1].products]
        terms = _chain(common, None, SHARE, SHARE)
        shared = terms[-1] if terms else None
        for tree in trees:
            own, sums = [term for term in tree.products if term not in common], []
            for at in range(0, len(own), MAX_TERMS):
                terms += _chain(own[at : at + MAX_TERMS], shared, ACCUMULATE, SUM)
                sums.append(_Term(terms[-1], 1, 0))
            additions = _additions([*tree.rest, *sums[:-1]], terms[-1], tree.root.source)
            last, root = additions or terms, tree.root
            root.operation, root.operands = last[-1].operation, last[-1].operands
            root.shift, root.mode, last[-1] = last[-1].shift, last[-1].mode, root
            yield self._position[root], additions
        yield max(self._position[x.node] for tree in trees for x in tree.products), terms


def _chain(
    products: Sequence[_Term], addend: Compute | None, operation: Operation, last: Operation
) -> list[Compute]:
    """Return an operation for each product, which adds it to the one before."""
    chain: list[Compute] = []
    for at, (product, sign, shift) in enumerate(products, start=1):
        assert isinstance(product, Compute)
        # An input word may fill its register, so it must not be the factor that is shifted.
        a, b = (
            product.operands if product.operands[0].role is Role.ELEMENT else product.operands[::-1]
        )
        source = _SOURCES[addend.operation.name] if addend else Source.ZERO
        step = last if at == len(products) else operation
        addend = Compute(
            Role.ELEMENT if step.writes else Role.SUM,
            step,
            (a, b, addend) if addend else (a, b),
            shift,
            product.source,
            Mode(source, sign < 0).bits,
        )
        chain.append(addend)
    return chain


def _additions(rest: Sequence[_Term], total: Compute, source: SourceLine | None) -> list[Compute]:
    """Return the operations that add the rest to a sum. The sum is ready late, so it goes last."""
    made: list[Compute] = []

    def emit(operation: Operation, *operands: Node, shift: int = 0) -> Node:
        made.append(Compute(Role.ELEMENT, operation, operands, shift, source))
        return made[-1]

    def scaled(term: _Term, left_over: int = 0) -> Node:
        node = term.node
        for distance in range(term.shift - left_over, 0, -_MAX_SHIFT):
            node = emit(SHIFT, node, shift=min(distance, _MAX_SHIFT))
        return node

    def plus(node: Node, term: _Term, sign: int) -> Node:
        if term.sign != sign:
            return emit(SUBTRACT, node, scaled(term))
        shift = min(term.shift, _MAX_SHIFT)
        return emit(ADD, scaled(term, shift), node, shift=shift)

    if rest:
        gathered = rest[0]
        for term in rest[1:]:
            gathered = _Term(plus(scaled(gathered), term, gathered.sign), gathered.sign, 0)
        plus(total, gathered, 1)
    return made


def _in_order(groups: Sequence[list[Compute]]) -> Iterator[Compute]:
    """Yield the groups in the order closest to the given one in which operands come first."""
    place = {node: at for at, group in enumerate(groups) for node in group}
    followers: list[list[int]] = [[] for _ in groups]
    blockers = []
    for at, group in enumerate(groups):
        earlier = {place[x] for node in group for x in node.operands if x in place} - {at}
        blockers.append(len(earlier))
        for each in earlier:
            followers[each].append(at)
    ready = [at for at, count in enumerate(blockers) if not count]
    while ready:
        yield from groups[at := heappop(ready)]
        for each in followers[at]:
            blockers[each] -= 1
            if not blockers[each]:
                heappush(ready, each)
