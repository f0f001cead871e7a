"""Synthesis to standard cells with Yosys, and their timing with OpenSTA."""

import re
from collections.abc import Mapping
from pathlib import Path

from litepair.host.errors import BuildError
from litepair.host.flow.cache import cached, digest
from litepair.host.flow.progress import step
from litepair.host.flow.tools.external import OPENSTA
from litepair.host.flow.tools.liberty import library_text
from litepair.host.flow.tools.yosys import reading, run_script

# A memory with more words than this stays a macro; the others become flip-flops.
MAX_FLIP_FLOP_WORDS = 8
# Assumed, since the library has no RAMs.
RAM_ACCESS_NS = 2.0
RAM_SETUP_NS = 0.5
_TRIAL_PERIOD_NS = 10

# ABC cannot map a cell with two outputs, so full adders are placed before it runs.
_FULL_ADDERS = """
(* techmap_celltype = "$fa" *)
module full_adders (A, B, C, X, Y);
  parameter WIDTH = 1;
  parameter _TECHMAP_CONSTMSK_A_ = 0, _TECHMAP_CONSTMSK_B_ = 0, _TECHMAP_CONSTMSK_C_ = 0;
  localparam [WIDTH-1:0] FIXED = _TECHMAP_CONSTMSK_A_ | _TECHMAP_CONSTMSK_B_ | _TECHMAP_CONSTMSK_C_;
  input [WIDTH-1:0] A, B, C;
  output [WIDTH-1:0] X, Y;
  genvar i;
  for (i = 0; i < WIDTH; i = i + 1)
    if (FIXED[i]) assign {X[i], Y[i]} = {A[i] & B[i] | C[i] & (A[i] | B[i]), A[i] ^ B[i] ^ C[i]};
    else FAX1 adder (.A(A[i]), .B(B[i]), .C(C[i]), .YC(X[i]), .YS(Y[i]));
endmodule
"""


def synthesise_cells(files: Mapping[str, str], *, top: str, label: str, seed: int) -> Path:
    """Map Verilog to the library's cells, and return the path of the cached JSON netlist."""
    commands = [
        "read_liberty -lib cells.lib",
        *reading(files, top=top, seed=seed),
        f"synth -flatten -booth -top {top} -run :fine",
        "opt -fast -full",
        f"memory_map r:SIZE<={MAX_FLIP_FLOP_WORDS}",
        "opt -full",
        "maccmap",
        "opt -fast -full",
        "techmap -map +/choices/sklansky.v -map +/techmap.v -dont_map $fa",
        "opt -fast -fine",
        "techmap -map full_adders.v",
        "techmap",
        "opt -fast",
        "dfflibmap -liberty cells.lib",
        "abc -liberty cells.lib -constr abc.constr"
        " -script +strash;dch;map;topo;buffer,-p,-N,10;upsize;dnsize",
        "opt_clean",
    ]
    extras = {
        "cells.lib": library_text(),
        "full_adders.v": _FULL_ADDERS,
        "abc.constr": "set_driving_cell BUFX2\nset_load 0.02\n",
    }
    return run_script({**files, **extras}, commands, f"Synthesising {label} for asic")


def timed_mhz(verilog: str, *, label: str) -> float:
    """Return the clock limit of module `gates`, with an ideal clock and no wires.

    Its ports are `clock`, and `from_ram*`, `to_ram*`, `in*` and `out*`.
    """
    script = f"""
        read_liberty cells.lib
        read_verilog gates.v
        link_design gates
        create_clock -name clock -period {_TRIAL_PERIOD_NS} [get_ports clock]
        set_input_delay -clock clock 0 [get_ports in*]
        set_output_delay -clock clock 0 [get_ports out*]
        set_input_delay -clock clock {RAM_ACCESS_NS} [get_ports -quiet from_ram*]
        set_output_delay -clock clock {RAM_SETUP_NS} [get_ports -quiet to_ram*]
        report_checks -path_delay max -digits 3
    """
    files = {"cells.lib": library_text(), "gates.v": verilog, "timing.tcl": script}

    def build(folder: Path) -> None:
        for name, text in files.items():
            (folder / name).write_text(text)
        with step(f"Timing {label}"):
            OPENSTA.run(["-no_splash", "-exit", "timing.tcl"], cwd=folder)
        _slack_ns(folder)

    folder = cached("timing", digest(files, OPENSTA.version()), build)
    return 1000 / (_TRIAL_PERIOD_NS - _slack_ns(folder))


def _slack_ns(folder: Path) -> float:
    # OpenSTA carries on after an error, and exits with success.
    log = folder / f"{OPENSTA.name}.log"
    found = re.search(r"(-?[\d.]+) +slack", text := log.read_text())
    if found is None or "Error" in text:
        raise BuildError(f"OpenSTA could not time the netlist; its log is {log}")
    return float(found[1])
