"""An engine's `units`, in the place of the keys that choose them."""

import pytest

from litepair.host.algebra.curves import B163, P256
from litepair.host.algorithms import programs_for
from litepair.host.algorithms.workloads import WORKLOADS
from litepair.host.compiler.compile import compile_program
from litepair.host.compiler.simulator import simulate
from litepair.host.design import load_design
from litepair.host.errors import InputError
from litepair.host.flow.core.bench import Bench
from support.rtl import rtl_simulator


def engine(folder, field, keys):
    (folder / "design.toml").write_text(f'[[engine]]\nfield = "{field}"\n{keys}')
    return load_design(str(folder / "design.toml")).engine[0]


def test_a_list_gives_the_same_engine_as_the_keys(tmp_path):
    listed = engine(tmp_path, "prime", 'units = ["Montgomery", "holding", { kind = "holding" }]')
    assert listed.spec == load_design("hydra").specs[0]
    assert "multipliers" not in listed.parameters


@pytest.mark.parametrize("on_rtl", [False, pytest.param(True, marks=pytest.mark.slow)])
@pytest.mark.parametrize(
    ("curve", "field", "units"),
    [
        (B163, "binary", '[{ kind = "digit_serial", digit = 8 }, "digit_serial", "binary_alu"]'),
        (P256, "prime", '["pipelined", "holding", "montgomery"]'),
    ],
    ids=["two digits", "two kinds of adder"],
)
def test_a_mix_that_the_keys_cannot_give(tmp_path, curve, field, units, on_rtl):
    spec, sample = (
        engine(tmp_path, field, f"units = {units}").spec,
        WORKLOADS["ecmul"].sample(curve),
    )
    assert len(set(spec.units)) == 3
    image = compile_program(programs_for(curve)["ecmul"], spec)
    if on_rtl:
        bench = Bench(spec)
        bench.add_job(image, "multiply", sample.inputs)
        assert bench.run([rtl_simulator(spec)])[0].outputs == sample.outputs
    else:
        assert simulate(image, "multiply", sample.inputs).outputs == sample.outputs


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ('units = ["digit_serial"]', "an adder is missing"),
        ('units = ["binary_alu"]', "a multiplier is missing"),
        ('units = ["digit_serial", "holding"]', "holding is for another field"),
        ('units = ["digit_serial", "abacus"]', "must be one of"),
        ('units = [{ kind = "digit_serial", depth = 2 }, "binary_alu"]', "depth: unknown key"),
        ('units = [{ kind = "digit_serial", digit = 0 }, "binary_alu"]', "from 1 to 163"),
        ('units = ["digit_serial", "binary_alu"]\nadders = 2', "keep one of the two"),
        ("units = []", "units"),
    ],
)
def test_a_bad_list_is_refused(tmp_path, keys, message):
    with pytest.raises(InputError, match=message):
        engine(tmp_path, "binary", keys)
