"""What the array adds to result files: a row's `array`, and a sweep's `layouts`."""

from typing import Annotated

from pydantic import Field

from litepair.host.studies.array.chip_model import CycleCounts
from litepair.host.studies.array.placement.layout import Layout
from litepair.host.sweep.results import (
    Amount,
    Count,
    Record,
    Row,
    register_row_key,
    register_sweep_key,
)

ARRAY, LAYOUTS = "array", "layouts"


class ArrayUse(Record):
    """What a run on the processor array gives, beside what every run does."""

    tiles: Count  # The cores', and those that links only cross.
    merge_cores: Count
    cycles: CycleCounts
    layout: Layout


class ArrayFigures(Record):
    """A mapping's figures, in the terms of Liu and Baas."""

    cores: Annotated[Count, Field(ge=1)]
    merge_cores: Count
    tiles: Count
    cycles_per_byte: Annotated[Amount, Field(gt=0)]
    throughput_mbps_per_core: Amount
    cycles: CycleCounts  # For a block.
    chip_model_nj_per_bit: Amount  # At the chip's nominal supply.
    chip_model_by_volts: dict[Amount, Amount]


def figures_of(row: Row) -> ArrayFigures | None:
    """Return a row's array figures, or None if it is not the row of an AES mapping."""
    figures: ArrayFigures | None = row.entry(ARRAY)
    return figures


register_row_key(ARRAY, ArrayFigures)
register_sweep_key(LAYOUTS, Layout)
