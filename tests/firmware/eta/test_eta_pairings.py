"""The eta_T pairings on the simulated SoC."""

from random import Random

import pytest

from litepair.host.algebra.supersingular import ETA_CURVES
from litepair.host.api import Device
from support import eta, oracles
from support.commands import gt_of, hexes
from support.eta import to_number

SLOW = pytest.mark.slow
FAST = "etat3-97-fast"
# One SoC of each characteristic is quick to build, and the second has a split loop.
QUICK = ["etat3-97", "etat2-239-x2"]
OTHERS = [name.replace("_", "-") for name in ETA_CURVES if name != "etat3_97"]
EVERY_DESIGN = [*QUICK, *(pytest.param(name, marks=SLOW) for name in (*OTHERS, FAST))]


def paired(soc, curve, points):
    return gt_of(soc.ask(f"pair {curve.name} {hexes(*points)}").fields)


@pytest.mark.parametrize("vector", eta.vector_cases(3, slow=lambda case: case["m"] != 97))
def test_the_ternary_vectors(soc_of, vector):
    case = eta.case_of(3, vector)
    assert gt_of(soc_of(f"etat3-{vector['m']}").ask(case.line).fields) == case.result


@pytest.mark.parametrize("vector", eta.vector_cases(2, slow=lambda case: case["m"] != 239))
def test_the_binary_vectors(soc_of, vector):
    case, design = eta.case_of(2, vector), f"etat2-{vector['m']}" + "-x2" * (vector["m"] == 239)
    assert gt_of(soc_of(design).ask(case.line).fields) == case.result


@pytest.mark.parametrize("design", EVERY_DESIGN)
def test_it_is_bilinear_and_agrees_with_pari(soc_of, design):
    curve, rng = eta.curve_of(design), Random(8)
    a, b = rng.randrange(curve.order), rng.randrange(curve.order)
    pairs = [eta.random_points(curve, 3, times=times) for times in ((a, b), (a * b, 1), (1, a * b))]
    results = [paired(soc_of(design), curve, points) for points in pairs]
    assert results == [results[0]] * 3
    assert eta.is_the_pairing(curve, pairs[0], results[0])


@pytest.mark.parametrize("design", QUICK)
def test_a_bad_point_is_refused_with_its_cause(soc_of, design):
    curve, soc = eta.curve_of(design), soc_of(design)
    good = eta.random_points(curve, 4)
    for place in range(4):
        for value, code in (
            (good[place] ^ 4, "not_on_curve"),
            (curve.field.size, "out_of_range"),
            (curve.field.size + good[place], "out_of_range"),
            (2**4096, "out_of_range"),
        ):
            points = [*good[:place], value, *good[place + 1 :]]
            assert soc.ask(f"pair {curve.name} {hexes(*points)}").fields["code"] == code
    assert eta.is_the_pairing(curve, good, paired(soc, curve, good))


@pytest.mark.parametrize("design", QUICK)
def test_it_says_that_the_curve_is_broken_and_no_protocol_takes_it(soc_of, ask, design):
    name, device = eta.curve_of(design).name, Device(soc_of(design))
    info = device.info()
    assert info["broken"] == info["pairings"] == [name]
    assert "comparison_only" in info["warning"]
    assert device.selftest() == 1
    for line in ("ecmul {} 2", "bench ecmul {}", "ecdh {} 2 1 1", "ecdsa sign {} 2 ab"):
        assert "is broken" in ask(line.format(name))["message"]


@pytest.mark.parametrize("design", QUICK)
def test_the_generator_is_the_default(soc_of, design):
    curve, device = eta.curve_of(design), Device(soc_of(design))
    point = tuple(to_number(curve.field, x) for x in curve.generator)
    assert device.pair(curve.name.upper()) == device.pair(curve.name, point, point)
    assert eta.is_the_pairing(curve, point * 2, device.pair(curve.name))


def test_a_design_without_the_curve_names_one_that_has_it(soc_of):
    reply = soc_of("etat3-97").ask("pair etat2_353").fields
    assert (reply["code"], "etat2-353" in reply["message"]) == ("unsupported", True)


def test_without_a_miller_stage_the_latency_is_the_cycles(soc_of):
    reply = soc_of("etat3-97").ask("bench pair etat3_97 3").fields
    assert (reply["runs"], reply["latency"]) == (3, reply["cycles"])


@SLOW
@pytest.mark.parametrize("runs", [1, 5])
def test_the_pipeline_gives_a_result_as_often_as_the_papers(soc_of, runs):
    reply = soc_of(FAST).ask(f"bench pair etat3_97 {runs}").fields
    assert reply["cycles"] <= 833 < reply["latency"] <= 2 * 833


@SLOW
def test_the_pipeline_over_the_largest_field(soc_of):
    reply = soc_of("etat3-709-fast").ask("bench pair etat3_709").fields
    assert reply["cycles"] <= 17 * (709 + 1) // 2


@SLOW
@pytest.mark.parametrize(("engines", "least_gain"), [(2, 1.8), (4, 3.2), (8, 5.2)])
def test_more_engines_give_the_same_result_sooner(soc_of, engines, least_gain):
    curve, socs = ETA_CURVES["etat2_1223"], [soc_of(f"etat2-1223{x}") for x in ("", f"-x{engines}")]
    points = eta.random_points(curve, 5)
    assert paired(socs[0], curve, points) == paired(socs[1], curve, points)
    alone, together = (Device(soc).bench("pair", curve.name) for soc in socs)
    assert alone.cycles >= least_gain * together.cycles
    assert alone.total_cycles > together.total_cycles


@SLOW
def test_two_engines_share_a_bn_pairing(soc_of):
    assert gt_of(soc_of("hydra-x2").ask("pair bn254").fields) == oracles.bn254_pairing()
    alone, together = (Device(soc_of(x)).bench("pair", "bn254") for x in ("hydra", "hydra-x2"))
    assert together.total_cycles < alone.total_cycles
