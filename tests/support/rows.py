"""Made-up result rows, whose figures follow from one another as a sweep's do."""

from litepair.host.sweep.results import Breakdown, Measurement, Results, Row, Synthesis


def row(
    name, *, lut=10.0, dsp=0.0, static=70, glitches=1.0, time=100.0, luts=1000, noise=(), **changes
):
    """`noise` scales the LUTs and their power in each further synthesis."""
    syntheses = [
        Synthesis(
            seed=seed,
            area=luts * scale,
            time_us=time,
            zero_delay_mw={"static_mw": static, "lut": lut * scale, "dsp": dsp},
            unit_delay_mw={"static_mw": static, "lut": lut * scale * glitches, "dsp": dsp},
        )
        for seed, scale in enumerate((1, *noise))
    ]
    power = static + lut + dsp
    figures = {
        "design": name,
        "parameters": {},
        "operation": "ecmul",
        "curve": "b163",
        "target": "artix7",
        "luts": luts,
        "clock_mhz": 80,
        "fmax_mhz": 100,
        "fmax_source": "estimated",
        "cycles": round(80 * time),
        "time_us": time,
        "static_mw": static,
        "dynamic_mw": lut + dsp,
        "power_mw": power,
        "energy_uj": power * time / 1e3,
        "ep_product": power**2 * time / 1e6,
        "at_product": luts * time / 1e6,
        "power_source": "estimated",
        "verified": True,
        "breakdown": Breakdown(by_class={"logic": lut, "DSP": dsp}, by_unit={name: lut + dsp}),
        "activity": {"cycles": 80 * time},
        "syntheses": syntheses,
    }
    return Row(**figures | changes)


def clocked(name, mhz, *, cycles=8000, nj_per_cycle=0.5, **changes):
    """The row of given hardware at a clock, with a second synthesis that agrees with the first."""
    figures = {"clock_mhz": mhz, "cycles": cycles, "noise": [1]} | changes
    return row(name, time=cycles / mhz, lut=nj_per_cycle * mhz, **figures)


def saved(folder, rows, **tools):
    folder.mkdir()
    results = Results(tools={"yosys": "0.71"} | tools, rows=rows, skipped=[])
    (folder / "results.json").write_text(results.model_dump_json())
    return folder


def measured(estimate, *, idle_mw=200.0, active_uj=5.0, noise_mw=0.5, **changes):
    """The row that a board would give for an estimated one, with no time lost in the driver."""
    power = idle_mw + 1e3 * active_uj / estimate.time_us
    energy = power * estimate.time_us / 1e3
    measurement = Measurement(
        sensor="xadc",
        shunt_mohm=10,
        gain=50,
        divider=3,
        volts=1,
        active_uj=active_uj,
        spread_uj=0,
        noise_mw=noise_mw,
        within_noise=power - idle_mw <= noise_mw,
        rounds=20,
        operations=1000,
        samples=10000,
        engine_cycles=estimate.cycles,
        cpu_clock_hz=100_000_000,
        firmware="baremetal",
        build="0",
    )
    same = {
        "design",
        "parameters",
        "operation",
        "curve",
        "target",
        "cycles",
        "clock_mhz",
        "time_us",
    }
    figures = {
        "power_mw": power,
        "idle_mw": idle_mw,
        "energy_uj": energy,
        "ep_product": energy * power / 1e3,
        "scope": "rail",
        "power_source": "measured",
        "part": "xc7a35t",
        "verified": True,
        "measurement": measurement,
    }
    return Row(**estimate.model_dump(include=same) | figures | changes)
