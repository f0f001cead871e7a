"""The result files' contents."""

from typing import Any, Literal

from pydantic import BaseModel


class Row(BaseModel):
    """One design point. What does not apply is None."""

    design: str
    parameters: dict[str, Any]
    operation: str
    curve: str
    target: Literal["artix7", "ecp5", "asic"]
    luts: int | None = None
    ffs: int | None = None
    dsps: int | None = None
    brams: float | None = None
    gates: int | None = None
    clock_mhz: float | None = None
    fmax_mhz: float | None = None
    cycles: int
    time_us: float | None = None
    static_mw: float | None = None
    dynamic_mw: float | None = None
    power_mw: float | None = None
    energy_uj: float | None = None
    ep_product: float | None = None  # mJ x mW
    at_product: float | None = None  # LUT x s
    idle_mw: float | None = None
    scope: Literal["core", "rail", "board"] = "core"
    power_source: Literal["estimated", "borrowed", "simulated", "measured"] | None = None
    verified: bool
    activity: dict[str, float] | None = None  # The counts behind an estimate.


class Skipped(BaseModel):
    design: str
    parameters: dict[str, Any]
    operation: str
    curve: str
    reason: str


class Results(BaseModel):
    format: Literal[1] = 1
    tools: dict[str, str]
    rows: list[Row]
    skipped: list[Skipped]
