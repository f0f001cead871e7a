"""Cuts the integer multipliers, which map to an FPGA's DSPs, out of rewritten logic."""

from collections import Counter
from collections.abc import Iterator, Sequence

from migen import ClockDomain, Signal
from migen.fhdl.structure import _Assign, _ClockDomainList, _Fragment
from migen.fhdl.tools import list_targets

from litepair.gateware.units.prime.limbs.tile import Tile
from litepair.gateware.verilog.parts import Part, Port, clock_port
from litepair.gateware.verilog.widths import Product

_ANY_CYCLE = "It takes new factors in every cycle, and has no enable and no reset."


def cut_products(fragment: _Fragment, products: Sequence[Product]) -> Iterator[Part]:
    """Remove each product from the fragment, with the register behind it if that has no enable.

    A DSP holds such a register, so a replacement needs it in order to keep the clock.
    """
    clocked = fragment.sync.get("sys", [])
    drivers = Counter(target for statement in clocked for target in list_targets(statement))
    plain = {
        statement.r: statement.l
        for statement in clocked
        if isinstance(statement, _Assign)
        and isinstance(statement.r, Signal)
        and isinstance(statement.l, Signal)
        and drivers[statement.l] == 1
    }
    results = {product.result for product in products}
    fragment.comb = [statement for statement in fragment.comb if statement.l not in results]
    if registers := {plain[result] for result in results & plain.keys()}:
        fragment.sync["sys"] = [x for x in clocked if not list_targets(x) & registers]

    for product in products:
        a, b = product.factors
        if not product.signed:  # Signed factors have wires of their own already.
            a, b = map(Signal, product.factor_bits)
            fragment.comb += [x.eq(value) for x, value in zip((a, b), product.factors, strict=True)]
        if product.result in plain:
            result, domain = plain[product.result], ClockDomain("sys", reset_less=True)
            domain.clk = fragment.clock_domains["sys"].clk
            domains = _ClockDomainList([domain])
            logic = _Fragment(sync={"sys": [result.eq(a * b)]}, clock_domains=domains)
            yield _part(logic, a, b, result, clock=domain.clk, cycles=1)
        else:
            logic = _Fragment(comb=[product.result.eq(a * b)])
            yield _part(logic, a, b, product.result, clock=None, cycles=0)


def cut_tiles(fragment: _Fragment) -> Iterator[tuple[Tile, Part]]:
    """Remove each `Tile` from the fragment, and yield it with its part."""
    tiles = [each for each in fragment.specials if isinstance(each, Tile)]
    for tile in sorted(tiles, key=lambda each: each.duid):
        fragment.specials.remove(tile)
        logic = _Fragment(specials={tile})
        yield tile, _part(logic, tile.x, tile.y, tile.product, clock=tile.clock, cycles=3)


def _part(
    logic: _Fragment, a: Signal, b: Signal, product: Signal, *, clock: Signal | None, cycles: int
) -> Part:
    sign, kind = ("s", "Signed") if a.signed else ("u", "Unsigned")
    is_whole = len(product) >= len(a) + len(b)
    value = "`a * b`" if is_whole else f"The low {len(product)} bits of `a * b`"
    when = {0: "in the same cycle", 1: "1 cycle later"}.get(cycles, f"{cycles} cycles later")
    factor = f"{kind}, in two's complement" if a.signed else kind
    return Part(
        stem=f"multiplier_{sign}{len(a)}x{len(b)}" + ("" if is_whole else f"_low{len(product)}"),
        summary=f"A multiplier of {kind.lower()} integers of {len(a)} and {len(b)} bits.",
        timing=[f"Its latency is exactly {cycles}.", _ANY_CYCLE]
        if cycles
        else ["It has no clock."],
        ports=[
            *([] if clock is None else [clock_port(clock)]),
            Port("a", a, False, factor),
            Port("b", b, False, factor),
            Port("product", product, True, f"{value}, {when}"),
        ],
        logic=logic,
    )
