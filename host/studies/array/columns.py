"""What a report says of AES on the processor array, beside the figures of Liu and Baas."""

from collections.abc import Callable
from typing import Any

from litepair.host.report.columns import Column, figure, why_unranked
from litepair.host.studies.array.aes.published import PUBLISHED, Figures
from litepair.host.studies.array.chip_model import NOMINAL_VOLTS, CycleCounts
from litepair.host.studies.array.results import ArrayFigures, figures_of
from litepair.host.sweep.results import Row


def published(row: Row) -> Figures | None:
    """Return the paper's figures for a row's mapping, if any. It tabulates single copies only."""
    key = str(row.parameters.get("mapping")), str(row.parameters.get("key_expansion"))
    return PUBLISHED.get(key) if row.parameters.get("copies") == 1 else None


def _ours(title: str, value: Callable[[ArrayFigures], Any], number: Callable[[Any], str]) -> Column:
    return Column(title, lambda row: (x := figures_of(row)) and value(x), number)


def _theirs(title: str, value: Callable[[Figures], Any], number: Callable[[Any], str]) -> Column:
    return Column(f"paper's {title}", lambda row: (x := published(row)) and value(x), number)


def _per_core(cores: int, cycles_per_byte: float) -> float:
    return 8000 / cycles_per_byte / cores


def _cycles(name: str) -> Column:
    return _ours(f"{name} cycles", lambda x: getattr(x.cycles, name), "{:,.0f}".format)


def _dynamic_nj_per_bit(row: Row) -> float | None:
    return row.dynamic_uj * 1e3 / row.payload_bits if row.dynamic_uj and row.payload_bits else None


_EXACT = "{:.7g}".format
COLUMNS = [
    Column("design", lambda row: row.design),
    _ours("cores", lambda x: x.cores, str),
    _theirs("cores", lambda x: x.cores, str),
    _ours("cycles/byte", lambda x: x.cycles_per_byte, _EXACT),
    _theirs("cycles/byte", lambda x: x.cycles_per_byte, _EXACT),
    _ours("bit/kcycle per core", lambda x: _per_core(x.cores, x.cycles_per_byte), figure),
    _theirs("bit/kcycle per core", lambda x: _per_core(x.cores, x.cycles_per_byte), figure),
    _ours("Mbit/s per core", lambda x: x.throughput_mbps_per_core, figure),
    Column("nJ/bit", lambda row: row.energy_nj_per_bit, figure),
    Column("dynamic nJ/bit", _dynamic_nj_per_bit, figure),
    *map(_cycles, CycleCounts.model_fields),
    _ours(f"chip model nJ/bit {NOMINAL_VOLTS}V", lambda x: x.chip_model_nj_per_bit, figure),
    _theirs("nJ/bit", lambda x: x.nj_per_bit, figure),
    Column("notes", lambda row: why_unranked(row) or None),
]
