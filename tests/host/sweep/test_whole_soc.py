"""Rows with `scope = "soc"`: their points, their netlist against Verilator, and software's."""

import pytest

from litepair.boards import metered
from litepair.gateware.soc import SRAM_BYTES
from litepair.host.algebra.curves import P256
from litepair.host.algorithms.registry import program_of
from litepair.host.errors import InputError
from litepair.host.flow.soc.baremetal import build_firmware, soc_files
from litepair.host.flow.soc.firmware import Firmware
from litepair.host.flow.soc.simulator import assemble_simulator
from litepair.host.flow.soc.software import SoftwareJob
from litepair.host.link.console import simulator_console
from litepair.host.netlist.activity import totals
from litepair.host.netlist.targets import Flow
from litepair.host.netlist.whole_soc import map_soc, run_soc
from litepair.host.power.energy import built_in
from litepair.host.sweep.plan import load_plan
from litepair.host.sweep.subjects import sampling
from litepair.host.sweep.subjects.own_firmware import bench_line, design_of, holding_only
from support.commands import swept


def table(design, operation, curve, more='scope = ["core", "soc"]'):
    return (
        f'[[points]]\ndesign = "{design}"\noperation = "{operation}"\ncurve = "{curve}"\n{more}\n'
    )


def plan_of(folder, text):
    (folder / "sweep.toml").write_text(text)
    return load_plan(str(folder / "sweep.toml"))


def test_scope_is_an_axis_of_a_table_or_of_the_file(tmp_path):
    text = (
        'scope = "SoC"\n' + table("hydra", "pair", "bn254", "") + table("software", "ecdh", "p256")
    )
    points = plan_of(tmp_path, text).points
    assert [(x.label, x.subject.scope, x.clock_mhz) for x in points] == [
        ("hydra", "soc", 60),
        ("software", "core", 0),
        ("software", "soc", 50),
    ]


def test_what_no_soc_runs_is_skipped_with_its_scope(tmp_path):
    text = table("hydra", "fieldmul", "p256")
    text += table("hydra", "pair", "bn254", 'vary.scope = ["core", "soc"]\ntarget = "asic"')
    assert [(x.scope, x.reason) for x in plan_of(tmp_path, text).skipped] == [
        ("soc", "no SoC runs fieldmul"),
        ("soc", "a whole SoC is only for an FPGA"),
    ]
    with pytest.raises(InputError, match=r"scope.*'rail'.*core.*soc"):
        plan_of(tmp_path, table("hydra", "pair", "bn254", 'scope = "rail"'))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("work", "target"), [("dense256 ecdsa_verify p256", "artix7"), ("binary163 ecdh b163", "ecp5")]
)
def test_the_netlist_takes_verilators_cycles_and_its_engine_the_cores_energy(
    tmp_path, work, target
):
    text = f'repeats = 0\ntarget = "{target}"\n' + table(*work.split())
    core, soc = swept(tmp_path, text).rows
    assert (soc["scope"], soc["verified"], core["verified"]) == ("soc", True, True)

    subject, seeds = plan_of(tmp_path, text).points[0].subject, range(10)
    design = holding_only(design_of(subject, metered.CLOCK_HZ / 1e6), [subject], seeds)
    sizes = design.specs, Firmware().sram_bytes(design)
    image = build_firmware(design, soc_files(metered.make_soc(*sizes))) / "firmware.bin"
    simulator = assemble_simulator(metered.make_soc(*sizes), image.read_bytes(), tmp_path)
    with simulator_console(simulator, []) as console:
        _, reply = (console.ask(bench_line(subject, seeds)).fields for _ in range(2))
    assert (soc["cycles"], soc["parameters"]["engine_cycles"]) == (
        reply["total_cycles"],
        core["cycles"],
    )

    shares = soc["soc"]
    assert shares["engine_uj"] == pytest.approx(core["dynamic_uj"], rel=0.1)
    assert shares["engine_uj"] + shares["cpu_uj"] < soc["dynamic_uj"]
    assert (0 < shares["cpu_share"] < 1, shares["sleep_saves_uj"] > 0) == (True, True)
    assert core["idle_mw"] < soc["idle_mw"] < soc["power_mw"]


@pytest.mark.slow
def test_softwares_windows_give_the_energy_of_its_whole_run(tmp_path):
    program = program_of(P256, "ecmul")
    job = SoftwareJob(program, "add", [*P256.generator] * 2, outputs=2, folder=tmp_path)
    (cycles, _), flow, prices = job.run(), Flow(target="artix7"), built_in("artix7")
    estimate = sampling.sampled([sampling.Timed(job, cycles, 1)], flow, verified=True)
    mapped = map_soc([], SRAM_BYTES, len(job.image), flow, "the SoC")
    _, (whole,) = run_soc(mapped.lowered.circuit, [job.image], cycle_limit=2 * cycles)
    sampled, counted = (
        sum(prices.picojoules(totals(each)).values()) / 1e6
        for each in (estimate.zero_delay, mapped.lowered.weights.apply(whole.working.zero_delay))
    )
    error = sampling.sampling_of(estimate, prices).error_uj
    assert whole.working.cycles == cycles
    assert abs(sampled - counted) < max(error, 0.01 * counted) < 0.05 * counted
