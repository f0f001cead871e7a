"""Turns counted activity into estimated power, with coefficients from a file."""

from litepair.host.inputs import PRESETS, Table, read_toml, validate
from litepair.host.power.activity import Activity


class Coefficients(Table):
    part: str
    static_mw: float
    clock_pj_per_cycle: float
    clock_pj_per_ff_cycle: float
    lut_pj_per_toggle: float
    net_pj_per_toggle: float
    ff_pj_per_toggle: float
    bram_pj_per_cycle: float
    dsp_pj_per_cycle: float

    def dynamic_mw(self, activity: Activity, *, ffs: int, clock_mhz: float) -> float:
        picojoules = (
            activity.cycles * (self.clock_pj_per_cycle + ffs * self.clock_pj_per_ff_cycle)
            + activity.lut_toggles * self.lut_pj_per_toggle
            + activity.net_toggles * self.net_pj_per_toggle
            + activity.ff_toggles * self.ff_pj_per_toggle
            + activity.bram_cycles * self.bram_pj_per_cycle
            + activity.dsp_cycles * self.dsp_pj_per_cycle
        )
        return picojoules / activity.cycles * clock_mhz / 1000


def load_coefficients(target: str) -> Coefficients:
    path = PRESETS / "coefficients" / f"{target}.toml"
    return validate(Coefficients, read_toml(path), path)
