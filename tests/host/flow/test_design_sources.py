"""The C tables that a firmware is built from."""

from litepair.host.design import Trial, TrialDesign
from litepair.host.firmware_profile import Profile
from litepair.host.flow.codegen.design_sources import design_sources


def test_they_hold_a_formula_that_a_board_sweep_tries():
    trial = Trial("ecmul", "b163", "lopez_dahab", "naf", range(1))
    design = TrialDesign(
        name="swept",
        engine=[{"field": "binary", "registers": 32}],
        profile=Profile(name="swept", commands=["ecmul"], curves=["b163"]),
        tried=[trial],
    )
    assert f'.operation = "{trial.name}"' in design_sources(design)["litepair_design.c"]
