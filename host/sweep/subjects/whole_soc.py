"""`scope = "soc"`: the firmware runs an operation on the netlist of CPU, memories and engine."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from litepair.boards import metered
from litepair.host.errors import BuildError, CompileError
from litepair.host.flow.soc.baremetal import build_firmware, soc_files
from litepair.host.flow.soc.firmware import Firmware
from litepair.host.flow.tools.external import RISCV_GCC
from litepair.host.link.reply import Reply
from litepair.host.netlist.activity import CLOCK_TREE, Activity, totals
from litepair.host.netlist.targets import Flow, Mapped
from litepair.host.netlist.whole_soc import States, area_beside_memories, map_soc, run_soc
from litepair.host.power.energy import Coefficients
from litepair.host.sweep.outcomes import Measured, Outcome, guarded
from litepair.host.sweep.results import Row, SocShares
from litepair.host.sweep.subject import NotApplicableError, Run, Subject, register_subject
from litepair.host.sweep.subjects.on_core import CoreSubject
from litepair.host.sweep.subjects.own_firmware import bench_line, design_of, holding_only

# Booting, and the CPU's own part of a command, take far less than this.
_CPU_CYCLE_LIMIT = 10_000_000
_IDLE_CYCLES = 1000


@register_subject
@dataclass(frozen=True, kw_only=True)
class WholeSoc(Subject):
    """A core's subject as `bench` runs it, the second time, so that its engine is warm."""

    core: CoreSubject

    scope = "soc"

    @classmethod
    def of(cls, subject: Subject) -> Subject:
        """Return the same work with its SoC. Raises NotApplicableError if no firmware runs it."""
        if not isinstance(subject, CoreSubject):
            raise NotApplicableError(f"no SoC runs {subject.operation}")
        if subject.board_obstacle:
            raise NotApplicableError(
                f"the firmware runs it as on a board: {subject.board_obstacle}"
            )
        return cls(operation=subject.operation, core=subject)

    @property
    def curve_name(self) -> str:
        return self.core.curve_name

    @property
    def parameters(self) -> dict[str, Any]:
        return self.core.parameters

    @property
    def netlist(self) -> object:
        return self.scope, self.core.netlist, self.core.engine.engines

    @property
    def board_obstacle(self) -> str:
        return ""

    @property
    def vivado_obstacle(self) -> str:
        return 'Vivado\'s project holds a core alone; set scope = "core"'

    def nominal_payload_bits(self) -> int | None:
        return self.core.nominal_payload_bits()

    @classmethod
    def tools(cls, flow: Flow) -> dict[str, str]:
        return flow.tools() | {RISCV_GCC.name: RISCV_GCC.version()}

    @classmethod
    def measure(cls, runs: Sequence[Run[Any]]) -> list[Outcome]:
        return [guarded(_on_the_soc, run) for run in runs]

    def row_entries(
        self, measured: Measured, clock_mhz: float, prices: Coefficients
    ) -> dict[str, Any]:
        def microjoules(activity: Activity) -> float:
            return sum(prices.picojoules(totals(activity)).values()) / 1e6

        def cycles(activity: Activity) -> float:
            return totals(activity)["cycles"]

        asleep, polling, idle = measured.own["asleep"], measured.own["polling"], measured.idle
        each_asleep, each_polling = (microjoules(x) / cycles(x) for x in (idle, polling))
        cpu_uj = microjoules({metered.CPU: measured.zero_delay[metered.CPU]})
        engine_idle = {part: x for part, x in idle.items() if _is_engine(part)}
        shares = SocShares(
            cpu_uj=cpu_uj,
            cpu_share=cpu_uj / microjoules(measured.zero_delay),
            asleep_cycles=asleep,
            sleep_saves_uj=(each_polling - each_asleep) * asleep,
            engine_uj=microjoules(measured.own["engine"]),
            engine_idle_mw=microjoules(engine_idle) / cycles(idle) * clock_mhz * 1e3,
        )
        return {"soc": shares}

    @classmethod
    def method(cls, rows: Sequence[Row]) -> list[str]:
        if not any(row.soc for row in rows):
            return []
        return [
            "A whole-SoC row is the second run of `bench` by the bare-metal firmware, on the"
            " netlist of the CPU, its memories, the peripherals and the engine, all on one clock."
            " It has no DRAM controller, and its RAM count leaves out the firmware's ROM and RAM."
        ]


def _is_engine(part: str) -> bool:
    return part not in (*metered.SYSTEM_PARTS, CLOCK_TREE)


def _on_the_soc(run: Run[WholeSoc]) -> Measured:
    core, seeds = run.subject.core, run.operand_seeds
    prepared = core.prepare(seeds)  # An engine that is too small says so before any synthesis.
    if prepared.variable_time:
        raise CompileError('its time depends on its operands, so it has only scope = "core"')
    design = holding_only(design_of(core, metered.CLOCK_HZ / 1e6), [core], seeds)
    sram_bytes = Firmware().sram_bytes(design)
    built = build_firmware(design, soc_files(metered.make_soc(design.specs, sram_bytes)))
    image = (built / "firmware.bin").read_bytes()
    mapped = map_soc(design.specs, sram_bytes, len(image), run.flow, f"the SoC of {run.label}")

    lines = [bench_line(core, seeds)] * 2
    limit = _CPU_CYCLE_LIMIT + 4 * sum(lane.point.cycles for lane in prepared.lanes)
    replies, (states,) = run_soc(mapped.lowered.circuit, [image], lines=lines, cycle_limit=limit)
    if len(replies) < len(lines):
        raise BuildError(f"the SoC's netlist gave no reply to `{lines[0]}`")
    if not (fields := Reply((replies[-1],)).fields)["ok"]:
        problem = CompileError if fields["code"] == "unsupported" else BuildError
        raise problem(f"the SoC's netlist answered `{lines[0]}` with: {fields['message']}")
    weigh, working = mapped.lowered.weights.apply, states.working
    running = weigh((states.both + states.engine_alone).zero_delay)
    return Measured(
        cycles=[working.cycles],
        # `bench` has compared the answer with the model's.
        verified=fields["total_cycles"] == working.cycles,
        details={**prepared.details, "engine_cycles": fields["cycles"]},
        payload_bits=prepared.payload_bits,
        area=area_beside_memories(mapped, run.flow),
        fmax_mhz=mapped.fmax_mhz,
        fmax_source=mapped.fmax_source,
        zero_delay=weigh(working.zero_delay),
        unit_delay=weigh(working.unit_delay),
        idle=_idle(mapped, states),
        own={
            "asleep": (states.neither + states.engine_alone).cycles,
            "polling": weigh(states.polling.zero_delay),
            "engine": {part: x for part, x in running.items() if part not in metered.SYSTEM_PARTS},
        },
    )


def _idle(mapped: Mapped, states: States) -> Activity:
    """The engine is idle while the CPU polls, and all the rest is while the engine works alone."""
    # A very short job ends before the CPU has gone to sleep.
    at_rest = states.engine_alone if states.engine_alone.cycles else states.polling
    polling, asleep = (
        mapped.lowered.weights.apply(each.over(_IDLE_CYCLES).zero_delay)
        for each in (states.polling, at_rest)
    )
    return {part: (polling if _is_engine(part) else asleep)[part] for part in polling}
