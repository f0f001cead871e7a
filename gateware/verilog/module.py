"""A whole module as Verilog that passes `verilator --lint-only -Wall`."""

import re
import textwrap

from litex.gen.fhdl import verilog
from migen import Cat, Module, Signal
from migen.fhdl.structure import _Fragment
from migen.fhdl.tools import (
    insert_resets,
    list_special_ios,
    list_targets,
    lower_basics,
    lower_complex_slices,
)

from litepair.gateware.cores.standalone import without_comments
from litepair.gateware.verilog.statements import continuous, sized
from litepair.gateware.verilog.usage import drop_unread, unread_bits
from litepair.gateware.verilog.widths import Product, Sizer, bits_of

# Verilator does not report a signal with "unused" in its name.
WAIVER = "unused_bits"
_REASON = """\
// Lint waiver, for exactly these bits. Nothing reads them: they are bus inputs with no meaning
// here, read data of ports that only write, or the discarded ends of sums and fields.
"""
# Verilator refuses a line of over 40,000 tokens, which a wide unit's concatenations reach.
_LONGEST_LINE = 1000


def _folded(line: re.Match[str]) -> str:
    return textwrap.fill(
        line[0],
        _LONGEST_LINE,
        subsequent_indent="    ",
        break_long_words=False,
        break_on_hyphens=False,
    )


def lint_clean_verilog(module: Module, *, name: str, ports: set[Signal]) -> dict[str, str]:
    """Return the module, and any contents of its memories, as text by file name."""
    fragment, _ = rewritten(module.get_fragment(), ports)
    return printed(fragment, name=name, ports=ports)


def rewritten(fragment: _Fragment, ports: set[Signal]) -> tuple[_Fragment, list[Product]]:
    """Return the logic with explicit widths and nothing unread, and the products left in it."""
    fragment = lower_complex_slices(fragment)
    insert_resets(fragment)
    fragment = lower_basics(fragment)
    for domain in fragment.clock_domains:
        domain.rst = None  # Or LiteX would add each reset again.

    sizer = Sizer()
    fragment.sync = {domain: sized(each, sizer) for domain, each in fragment.sync.items()}
    fragment.comb = continuous(sized(fragment.comb, sizer), sizer) + sizer.wires
    drop_unread(fragment, ports & list_targets(fragment))
    wires = {statement.l for statement in fragment.comb}
    return fragment, [product for product in sizer.products if product.result in wires]


def driven_by(fragment: _Fragment) -> set[Signal]:
    """Return the signals that its statements and its specials drive."""
    by_specials = list_special_ios(fragment, ins=False, outs=True, inouts=False)
    return set(list_targets(fragment) | by_specials)


def printed(fragment: _Fragment, *, name: str, ports: set[Signal]) -> dict[str, str]:
    """Return rewritten logic as `lint_clean_verilog` does."""
    outputs = ports & driven_by(fragment)
    if unread := unread_bits(fragment, ports - outputs, outputs):
        sink = Signal(sum(stop - start for _, start, stop in unread), name_override=WAIVER)
        fragment.comb.append(sink.eq(Cat(*(bits_of(*run) for run in unread))))

    converted = verilog.convert(fragment, ios=ports, name=name)
    text = re.sub(r"\n{3,}", "\n\n", without_comments(converted.main_source))
    text = re.sub(rf"(?m)^.{{{_LONGEST_LINE},}}", _folded, text)
    text = text.replace(f"assign {WAIVER} =", f"{_REASON}assign {WAIVER} =")
    return {f"{name}.v": text, **converted.data_files}
