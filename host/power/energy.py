"""Turns counted activity into power, with coefficients from a replaceable file."""

from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, ClassVar, Literal, NamedTuple

from pydantic import Field

from litepair.host.errors import InputError
from litepair.host.inputs import PRESETS, Table, read_toml, respell, validate
from litepair.host.netlist.activity import Activity, totals
from litepair.host.netlist.area import Area

# A kilowatt, or a microjoule for one toggle, is far above any chip.
Amount = Annotated[float, Field(ge=0, le=10**6)]
RESOURCES = {"luts": "LUTs", "ffs": "flip-flops", "dsps": "DSPs", "brams": "RAMs"}


class Term(NamedTuple):
    """What a coefficient multiplies, and the class of power that it belongs to."""

    counted: str
    power_class: Literal["clock", "logic", "RAM", "DSP"]


class _Capacity(Table):
    luts: int
    ffs: int
    dsps: int
    brams: int


class _Coefficients(Table):
    TERMS: ClassVar[dict[str, Term]]

    target: str
    part: str
    source: Literal["estimated", "borrowed"]
    static_mw: Amount
    # The temperature and rails that `static_mw` is for.
    static_conditions: Annotated[str, Field(max_length=100)] | None = None
    capacity: _Capacity | None = None

    def picojoules(self, counts: Mapping[str, float]) -> dict[str, float]:
        """Return each coefficient's share of the dynamic energy."""
        # A routed net is priced by its length instead.
        unpriced = "net_toggles" if "tile_toggles" in counts else ""
        return {
            name: getattr(self, name) * counts[term.counted]
            for name, term in self.TERMS.items()
            if term.counted in counts and term.counted != unpriced
        }

    def milliwatts(self, activity: Activity, clock_mhz: float) -> dict[str, dict[str, float]]:
        """Return dynamic power by part of the core, then by coefficient."""
        scale = clock_mhz / totals(activity)["cycles"] / 1000
        return {
            part: {name: energy * scale for name, energy in self.picojoules(counts).items()}
            for part, counts in activity.items()
        }

    def overflows(self, area: Area) -> list[str]:
        """Say what the part has too few of."""
        limits = self.capacity.model_dump() if self.capacity else {}
        return [
            f"{used:,g} {RESOURCES[key]} of {limit:,}"
            for key, limit in limits.items()
            if (used := getattr(area, key) or 0) > limit
        ]


class FpgaCoefficients(_Coefficients):
    """The energy in pJ of each kind of event that is counted on an FPGA netlist."""

    TERMS: ClassVar[dict[str, Term]] = {
        "clock_pj_per_cycle": Term("cycles", "clock"),
        "clock_pj_per_ff_cycle": Term("ff_cycles", "clock"),
        "lut_pj_per_toggle": Term("lut_toggles", "logic"),
        "ff_pj_per_toggle": Term("ff_toggles", "logic"),
        "net_pj_per_toggle": Term("net_toggles", "logic"),
        "tile_pj_per_toggle": Term("tile_toggles", "logic"),
        "bram_pj_per_cycle": Term("bram_cycles", "RAM"),
        "dsp_pj_per_cycle": Term("dsp_cycles", "DSP"),
    }

    clock_pj_per_cycle: Amount
    clock_pj_per_ff_cycle: Amount
    lut_pj_per_toggle: Amount
    ff_pj_per_toggle: Amount
    net_pj_per_toggle: Amount
    bram_pj_per_cycle: Amount
    dsp_pj_per_cycle: Amount


class RoutedCoefficients(FpgaCoefficients):
    """For an FPGA that LitePair can route, so that a net can be priced by the tiles it spans."""

    tile_pj_per_toggle: Amount


class AsicCoefficients(_Coefficients):
    """Factors on the energies that are summed from the library's tables."""

    TERMS: ClassVar[dict[str, Term]] = {
        "clock_factor": Term("clock_pj", "clock"),
        "switching_factor": Term("switching_pj", "logic"),
        "internal_factor": Term("internal_pj", "logic"),
    }

    clock_factor: Amount
    switching_factor: Amount
    internal_factor: Amount


Coefficients = FpgaCoefficients | AsicCoefficients
_MODELS: dict[str, type[Coefficients]] = {
    "artix7": FpgaCoefficients,
    "ecp5": RoutedCoefficients,
    "asic": AsicCoefficients,
}
TARGETS = tuple(_MODELS)


def load_coefficients(path: Path) -> Coefficients:
    """Read a TOML file of coefficients, whose `target` decides which keys it must have."""
    table = read_toml(path)
    if (target := respell(table.get("target"), TARGETS)) not in TARGETS:
        stated = "is missing: it" if target is None else f"= {target!r}:"
        raise InputError(f"{path}: target {stated} must be one of {', '.join(TARGETS)}")
    return validate(_MODELS[target], table | {"target": target}, path)


def built_in(target: str) -> Coefficients:
    """Return the coefficients that LitePair ships for a target."""
    return load_coefficients(PRESETS / "coefficients" / f"{target}.toml")
