"""Made-up result rows, whose figures follow from one another as a sweep's do."""

from litepair.host.sweep.results import Breakdown, Results, Row, Synthesis


def row(name, *, lut=10.0, dsp=0.0, glitches=1.0, time=100.0, luts=1000, noise=(), **changes):
    """`noise` scales the LUTs and their power in each further synthesis."""
    syntheses = [
        Synthesis(
            seed=seed,
            area=luts * scale,
            time_us=time,
            zero_delay_mw={"static_mw": 70, "lut": lut * scale, "dsp": dsp},
            unit_delay_mw={"static_mw": 70, "lut": lut * scale * glitches, "dsp": dsp},
        )
        for seed, scale in enumerate((1, *noise))
    ]
    power = 70 + lut + dsp
    figures = {
        "design": name,
        "parameters": {},
        "operation": "ecmul",
        "curve": "b163",
        "target": "artix7",
        "luts": luts,
        "clock_mhz": 80,
        "cycles": round(80 * time),
        "time_us": time,
        "static_mw": 70,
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


def saved(folder, rows, **tools):
    folder.mkdir()
    results = Results(tools={"yosys": "0.71"} | tools, rows=rows, skipped=[])
    (folder / "results.json").write_text(results.model_dump_json())
    return folder
