"""Says how each figure in some rows was obtained."""

from collections.abc import Sequence

from litepair.host.flow.tools.standard_cells import RAM_ACCESS_NS
from litepair.host.netlist.timing import TOLERANCE
from litepair.host.sweep.area_rule import REFERENCE_PARTS, block_weights
from litepair.host.sweep.kinds import SUBJECTS
from litepair.host.sweep.results import Row


def method_of(rows: Sequence[Row]) -> list[str]:
    """Return the statements on method and accuracy that apply to these rows, in reading order."""
    cores = [row for row in rows if row.activity]
    sources = {row.power_source for row in rows}
    fpga = [row for row in cores if row.target != "asic"]
    sized = dict.fromkeys(row.target for row in rows if row.area is not None)
    statements = (
        (
            cores,
            "Area is synthesised by Yosys, and a core's leaves out the CPU. Cycles are simulated,"
            " and the answer is checked.",
        ),
        *((True, _area_rule(target)) for target in sized),
        (
            any(row.soc_overflows is not None for row in rows),
            "The fit with the SoC adds an allowance for a board's CPU, memories and DRAM"
            " controller.",
        ),
        *((True, statement) for kind in SUBJECTS for statement in kind.method(rows)),
        (
            any(row.parameters.get("engines", 1) > 1 for row in cores),
            "Several engines count as copies of one core, without the bus that joins them. They"
            " share the Miller loop of `pair`, and each draws idle power while it waits.",
        ),
        (
            any(row.fmax_mhz is None for row in cores),
            "A row with no clock limit wins nothing that depends on its clock.",
        ),
        (
            any(row.fmax_source == "estimated" for row in cores),
            "An estimated clock limit is from the cells' delays and an allowance for wires, which"
            f" was fitted to routed ECP5 cores. It may be off by {TOLERANCE - 1:.0%}, and on the"
            " Artix-7 it is unchecked.",
        ),
        (
            any(row.fmax_source == "routed" for row in fpga),
            "Where it says limit routed, the core alone was routed by nextpnr on an ECP5 85F of"
            " speed grade 6, and its wires are priced by their routed length.",
        ),
        (
            fpga,
            "FPGA power is modelled from toggle counts, static power included, and may be off by"
            " 2x to 3x.",
        ),
        (
            "borrowed" in sources,
            "Borrowed power uses another family's coefficients: compare it only with its like.",
        ),
        (
            len(fpga) < len(cores),
            "Gates are NAND2 equivalents, and their energy is summed from the library's tables."
            " RAMs are macros outside both. The clock is timed by OpenSTA, with no wires or clock"
            f" tree and {RAM_ACCESS_NS:g} ns assumed for a RAM's access.",
        ),
        (
            cores,
            "Dynamic power is with zero delay; +glitches is the same with unit delay.",
        ),
        (
            any(row.vivado for row in rows),
            "Where it says Vivado, that tool placed and routed the core alone, and gave its area,"
            " clock limit and power. Cycles and switching activity are simulated on the RTL, whose"
            " answer is checked; Vivado infers the activity of the nets that it did not match."
            " Such rows are ranked only with each other.",
        ),
        (
            any(row.spread for row in rows),
            "Rows with ± cycles take a time that shows the scalar. They are means over the same"
            " scalars, with their standard deviation.",
        ),
        (
            len(cores) > 1,
            "A winner leads with either delay, with each coefficient or weight halved or doubled,"
            " across perturbed syntheses, and at one clock where assumed clocks differ. Rows that"
            " are wrong, do not fit or miss their clock are not ranked.",
        ),
        (
            len(cores) > 1 and any(row.target == "ecp5" for row in cores),
            "On the ECP5 it also leads at a tenth of the static power, as a cool chip may draw.",
        ),
        (
            any(row.scope == "rail" for row in rows),
            "Rail power is that of the FPGA's core supply: the engine, the CPU and the memory"
            " controller, but not the DRAM or the pins.",
        ),
        (
            any(row.scope == "board" for row in rows),
            "Board power is all that passes the shunt, regulators and DRAM included.",
        ),
        (
            any(row.measurement for row in rows),
            "With a sensor, time and energy include the driver's share of an operation, and ± is"
            " the standard deviation between rounds. A winner leads by more than the sensor's"
            " noise; another placement or temperature may differ by more. A core's estimate leaves"
            " out the CPU, and a whole SoC's the DRAM's controller.",
        ),
        (
            "simulated" in sources,
            "Simulated power comes from a sensor's model, with a made-up current: it tests the"
            " measurement, and says nothing of the design.",
        ),
        # The page repeats the last statement at its top.
        ("measured" not in sources, "Nothing is measured."),
        ("measured" in sources, "Only the sections that say so are measured."),
    )
    return [statement for applies, statement in statements if applies]


def _area_rule(target: str) -> str:
    weights = block_weights(target)
    if target not in REFERENCE_PARTS:
        return f"Equivalent area counts a bit of RAM as {weights['ram_bits']:g} gate."
    return (
        f"Equivalent area on {target} counts a DSP as {weights['dsps']:g} LUTs and a RAM as"
        f" {weights['brams']:g}, their shares of the {REFERENCE_PARTS[target]}. A winner by area,"
        " or area x time, is also not behind when each row counts only its scarcest resource."
    )
