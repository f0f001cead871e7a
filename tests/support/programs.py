"""Programs of one entry, and the check that a compiled one agrees with the integer model."""

from litepair.host.algebra.model import evaluate
from litepair.host.algebra.program import Entry, Program
from litepair.host.compiler.compile import compile_program
from litepair.host.compiler.simulator import simulate


def program_of(field, function, inputs, **options):
    def entry(words):
        return [value.to_word() for value in function(*(word.to_element() for word in words))]

    return Program(name="test", field=field, entries={"main": Entry(entry, inputs, **options)})


def check(program, spec, inputs):
    image = compile_program(program, spec)
    for values in inputs:
        outcome = simulate(image, "main", values)
        assert outcome.outputs == evaluate(program, "main", values)
        assert outcome.cycles == image.entries["main"].cycles
    return image
