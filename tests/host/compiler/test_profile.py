from collections import Counter

from litepair.host.algebra.curves import B163
from litepair.host.algebra.field import when
from litepair.host.algebra.program import Entry, Program
from litepair.host.algorithms import programs_for
from litepair.host.compiler.compile import compile_in_detail
from litepair.host.compiler.profile import Reason, profile
from support.engines import binary_spec


def test_the_blocks_account_for_every_cycle():
    compilation = compile_in_detail(programs_for(B163)["ecmul"], binary_spec())
    routines = profile(compilation, "multiply")
    total = sum(routine.total_cycles for routine in routines)
    assert total == compilation.image.entries["multiply"].cycles
    (ladder,) = routines[0].blocks
    assert (ladder.runs, ladder.unit_cycles()[0]) == (18, 9 * 6 * 11)


def test_the_wait_for_a_branchs_flag_is_counted():
    def entry(words):
        x = words[0].to_element()
        return [when((x * x).is_zero(), lambda y: y * y, x).to_word()]

    entries = {"main": Entry(entry, 1, variable_time=True)}
    program = Program(name="test", field=B163.field, entries=entries)
    compilation = compile_in_detail(program, binary_spec())
    total = sum(routine.total_cycles for routine in profile(compilation, "main"))
    assert total == compilation.image.entries["main"].cycles


def reasons(function):
    def entry(words):
        return [value.to_word() for value in function(*(word.to_element() for word in words))]

    program = Program(name="test", field=B163.field, entries={"main": Entry(entry, 2)})
    return Counter(profile(compile_in_detail(program, binary_spec()), "main")[0].blocks[0].timeline)


def test_independent_products_wait_for_the_unit_and_chained_ones_for_operands():
    # A product starts every 11 cycles, and its result can be read after 14.
    independent = reasons(lambda x, y: (x * y, y * 5))
    assert independent == {Reason.ISSUING: 2, Reason.UNIT: 10, Reason.DRAIN: 13}
    chained = reasons(lambda x, y: (x * y * y,))
    assert chained == {Reason.ISSUING: 2, Reason.OPERANDS: 13, Reason.DRAIN: 13}
