"""The result files' contents."""

from typing import Annotated, Any, ClassVar, Literal, Self

from pydantic import (
    BaseModel,
    ConfigDict,
    Field,
    TypeAdapter,
    computed_field,
    model_validator,
)

from litepair.host.discovery import discover
from litepair.host.flow.cache import digest
from litepair.host.netlist.timing import TOLERANCE, LimitSource
from litepair.host.sweep.area_rule import block_areas
from litepair.host.sweep.sweep_file import Claim, Published, Scope, Target

FAILURE_PREFIX = "failed: "
MISSES_CLOCK = "misses the clock"
STATIC = "static_mw"
MAX_FIGURE = 1e30  # Products of several figures must stay finite.
Amount = Annotated[float, Field(ge=0, le=MAX_FIGURE)]
Signed = Annotated[float, Field(ge=-MAX_FIGURE, le=MAX_FIGURE)]
Count = Annotated[int, Field(ge=0, le=1 << 62)]


class Record(BaseModel):
    """A part of a results file. JSON has no infinity, so none is admitted."""

    model_config = ConfigDict(allow_inf_nan=False)


class _OpenRecord(Record):
    """A study may register keys of its own, which then stand beside the others."""

    model_config = ConfigDict(extra="allow")
    # How each is checked, and its value where it does not apply.
    registered: ClassVar[dict[str, tuple[TypeAdapter[dict[str, Any]], object]]]

    @model_validator(mode="after")
    def _check_registered(self) -> Self:
        extra = self.model_extra
        assert extra is not None
        checked: dict[str, Any] = {}
        for key, (adapter, default) in self.registered.items():
            checked |= adapter.validate_python({key: extra.get(key, default)})
        extra.clear()
        extra.update(checked)
        return self

    def entry(self, key: str) -> Any:
        """Return the value of a registered key."""
        return getattr(self, key)


class Synthesis(Record):
    """A point's figures from one run of synthesis. Powers are split by coefficient."""

    seed: int
    area: Amount  # LUTs, or gates.
    fmax_mhz: Amount | None = None
    time_us: Amount
    zero_delay_mw: dict[str, Amount]
    unit_delay_mw: dict[str, Amount]


class Spread(Record):
    """How a variable-time operation differs from scalar to scalar."""

    scalars: Annotated[Count, Field(ge=1)]
    cycles_min: Amount
    cycles_max: Amount
    cycles_deviation: Amount
    energy_uj_deviation: Amount


class Breakdown(Record):
    """Dynamic power in mW, with zero delay."""

    by_class: dict[str, Amount]
    by_unit: dict[str, Amount]


class VivadoRun(Record):
    """What Vivado says of its own power estimate."""

    version: str
    confidence: str
    nets_matched: Amount  # The share of its nets that took the simulated activity, from 0 to 1.


class Measurement(Record):
    """What a board said beside a row's figures, under the console's names."""

    sensor: str
    shunt_mohm: Amount
    gain: Amount
    divider: Amount
    volts: Amount
    active_uj: Signed  # Above idle. Noise can make it negative.
    spread_uj: Amount
    noise_mw: Amount
    within_noise: bool
    rounds: Annotated[Count, Field(ge=1)]
    operations: Count
    samples: Count
    engine_cycles: Count  # Input checks included.
    cpu_clock_hz: Count
    firmware: str
    build: str


class SocShares(Record):
    """Where a whole SoC's dynamic energy goes."""

    cpu_uj: Amount
    cpu_share: Amount  # Of `dynamic_uj`, from 0 to 1.
    asleep_cycles: Count
    sleep_saves_uj: Signed  # Against a CPU that polls a register for as long.
    engine_uj: Amount  # While it runs microcode, as in a core's row.
    engine_idle_mw: Amount


class Sampling(Record):
    """The windows from which a row's energy was scaled up."""

    windows: Count
    cycles: Count  # Of them all.
    error_uj: Amount  # Half the width of a 95% confidence interval.


class Row(_OpenRecord):
    """One design point. What does not apply is None."""

    registered: ClassVar = {}

    design: str
    parameters: dict[str, Any]
    operation: str
    curve: str
    target: Target
    luts: Count | None = None
    ffs: Count | None = None
    dsps: Count | None = None
    brams: Amount | None = None
    gates: Count | None = None
    clock_mhz: Amount | None = None
    fmax_mhz: Amount | None = None
    cycles: Count
    time_us: Amount | None = None
    static_mw: Amount | None = None
    dynamic_mw: Amount | None = None
    power_mw: Amount | None = None
    energy_uj: Amount | None = None
    ep_product: Amount | None = None  # mJ x mW
    at_product: Amount | None = None  # LUT x s, or gates x s
    idle_mw: Amount | None = None
    scope: Literal["core", "soc", "rail", "board"] = "core"
    power_source: Literal["estimated", "borrowed", "simulated", "measured"] | None = None
    verified: bool
    part: str | None = None
    ram_bits: Count | None = None
    payload_bits: Count | None = None  # What one operation works through, where that is asked for.
    flags: list[str] = Field(default_factory=list)  # Why it cannot be built as it stands.
    unit_delay_dynamic_mw: Amount | None = None
    spread: Spread | None = None
    breakdown: Breakdown | None = None
    activity: dict[str, Signed] | None = None  # The counts behind an estimate.
    syntheses: list[Synthesis] = Field(default_factory=list)  # The row's own comes first.
    vivado: VivadoRun | None = None  # Set where Vivado made the area, clock limit and power.
    measurement: Measurement | None = None  # Set where a sensor, or its model, gave the power.
    soc: SocShares | None = None
    sampling: Sampling | None = None
    fmax_source: LimitSource | None = None
    static_conditions: str | None = None  # The temperature and rails that `static_mw` is for.
    soc_overflows: list[str] | None = None  # What the part has too few of, once the SoC is added.
    coefficients_digest: str | None = None  # Rows that differ here were priced differently.
    synthesis_tools: str | None = None  # The versions of Yosys and of any cell library.

    @model_validator(mode="after")
    def _name_the_limit(self) -> Self:
        """A saved row that does not say how its limit was found has no estimated one."""
        if self.fmax_mhz is not None and self.fmax_source is None:
            self.fmax_source = "timed" if self.target == "asic" else "routed"
        return self

    @computed_field  # type: ignore[prop-decorator]
    @property
    def throughput_mbps(self) -> float | None:
        """The payload's megabits per second, with one operation after another."""
        return self.payload_bits / self.time_us if self.payload_bits and self.time_us else None

    @computed_field  # type: ignore[prop-decorator]
    @property
    def throughput_per_area(self) -> float | None:
        """The throughput in bit/s per LUT, or per gate."""
        rate = self.throughput_mbps
        return rate * 1e6 / self.area if rate and self.area else None

    @computed_field  # type: ignore[prop-decorator]
    @property
    def energy_nj_per_bit(self) -> float | None:
        bits = self.payload_bits
        return self.energy_uj * 1e3 / bits if bits and self.energy_uj else None

    @computed_field  # type: ignore[prop-decorator]
    @property
    def dynamic_uj(self) -> float | None:
        """The energy of one operation without the static power's share."""
        return self.dynamic_mw * self.time_us / 1e3 if self.dynamic_mw and self.time_us else None

    @computed_field  # type: ignore[prop-decorator]
    @property
    def equivalent_area(self) -> int | None:
        """LUTs, or gates, with the DSPs and RAMs counted as such."""
        return None if self.area is None else round(self.area + sum(self.block_areas.values()))

    @computed_field  # type: ignore[prop-decorator]
    @property
    def equivalent_at_product(self) -> float | None:
        """`equivalent_area` times the time, in LUT x s or gates x s."""
        area = self.equivalent_area
        return None if area is None or self.time_us is None else area * self.time_us / 1e6

    @computed_field  # type: ignore[prop-decorator]
    @property
    def fits_with_soc(self) -> bool | None:
        """Whether the part holds the core and the rest of a SoC, or None if that is not known."""
        return None if self.soc_overflows is None else not self.soc_overflows

    @property
    def area(self) -> int | None:
        """LUTs on an FPGA, or gates on an ASIC. DSPs and RAMs are left out."""
        return self.gates if self.luts is None else self.luts

    @property
    def block_areas(self) -> dict[str, float]:
        """The LUTs, or gates, that each kind of hard block counts as in all."""
        return block_areas(self, self.target)

    @property
    def at_limit(self) -> bool:
        """Whether the row is clocked at its `fmax_mhz`, and not at a clock that a file assumed."""
        return self.fmax_mhz is not None and self.clock_mhz == self.fmax_mhz

    @property
    def may_reach_clock(self) -> bool:
        """Whether its only flag is a missed clock, within the error of its estimated limit."""
        if self.fmax_source != "estimated" or not (self.flags and self.fmax_mhz and self.clock_mhz):
            return False
        is_only_flag = all(flag.startswith(MISSES_CLOCK) for flag in self.flags)
        return is_only_flag and self.clock_mhz <= self.fmax_mhz * TOLERANCE

    @property
    def above_idle_uj(self) -> float | None:
        """The energy of one operation beyond that of idling for as long: measured, or estimated."""
        if self.measurement:
            return self.measurement.active_uj
        if self.power_mw is None or self.idle_mw is None or self.time_us is None:
            return None
        return (self.power_mw - self.idle_mw) * self.time_us / 1e3


class Skipped(Record):
    """A point that gave no figures, and why. A failure's reason begins with `FAILURE_PREFIX`."""

    design: str
    parameters: dict[str, Any]
    operation: str
    curve: str
    target: Target | None = None
    scope: Scope = "core"
    reason: str


class SweepRecord(_OpenRecord):
    """What it takes to run a sweep again, and the text to show beside its rows."""

    registered: ClassVar = {}

    name: str
    file: str
    operand_seeds: list[int]
    synthesis_seeds: list[int]
    plugins: dict[str, str]  # Digests, by file name.
    coefficients: list[dict[str, Any]]
    description: str
    note: str
    published: list[Published]
    claims: list[Claim]
    against: list[str] = Field(default_factory=list)


class Results(Record):
    """A whole results file: its rows, the points that were skipped, and what made them."""

    format: Literal[1] = 1
    tools: dict[str, str]
    sweeps: list[SweepRecord] = Field(default_factory=list)
    rows: list[Row]
    skipped: list[Skipped]

    @model_validator(mode="after")
    def _mark_methods(self) -> Self:
        """A comparison mixes the rows of several files, so each row must carry its own."""
        tables = (table for sweep in self.sweeps for table in sweep.coefficients)
        digests = {
            str(table.get("target")): digest(
                sorted(item for item in table.items() if isinstance(item[1], int | float))
            )
            for table in tables
        }
        for row in self.rows:
            if row.activity and row.coefficients_digest is None:
                row.coefficients_digest = digests.get(row.target)
            if row.activity and row.synthesis_tools is None:
                names = ("yosys", "liberty") if row.target == "asic" else ("yosys",)
                row.synthesis_tools = "; ".join(self.tools.get(name, "unknown") for name in names)
        return self

    @property
    def succeeded(self) -> bool:
        """Whether there are rows, all are verified, and no point failed.

        A design too small for its program is an answer, not a failure, unless all are.
        """
        failed = any(point.reason.startswith(FAILURE_PREFIX) for point in self.skipped)
        return bool(self.rows) and all(row.verified for row in self.rows) and not failed


def register_row_key(key: str, kind: Any) -> None:
    """Give every row a key, whose value is of this kind or else None."""
    Row.registered[key] = TypeAdapter(dict[str, kind | None]), None


def register_sweep_key(key: str, kind: Any) -> None:
    """Give every sweep's record a key, whose value is a table of this kind of thing, by name."""
    SweepRecord.registered[key] = TypeAdapter(dict[str, dict[str, kind]]), {}


discover("litepair.host.studies.*.results")
