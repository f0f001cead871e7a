"""What a report gains from rows of the array: the paper's figures beside them, and their meshes."""

from collections.abc import Sequence

from litepair.host.report.sections import Gallery, ReportPart, Section, register_part, section_title
from litepair.host.studies.array.aes.mappings import AesMapping
from litepair.host.studies.array.charts import array_charts
from litepair.host.studies.array.columns import COLUMNS
from litepair.host.studies.array.placement.drawing import draw
from litepair.host.studies.array.results import LAYOUTS, figures_of
from litepair.host.sweep.ranking import groups
from litepair.host.sweep.results import Row, SweepRecord

_LEGEND = (
    "A square is a tile, named and coloured by its task, and an arrow is a link. A link that"
    " crosses a tile uses only its switch. A row's name in the tables leads to its drawing."
)


@register_part
class ArrayPart(ReportPart):
    """The array's tables and drawings. They name no winner, as other sections rank these rows."""

    @staticmethod
    def sections(rows: Sequence[Row]) -> list[Section]:
        return [
            Section(
                title=f"The array's mappings beside the paper's, {section_title(basis, members)}",
                rows=members,
                columns=COLUMNS,
                findings=[],
                charts=array_charts,
            )
            for basis, members in groups(filter(figures_of, rows)).items()
        ]

    @staticmethod
    def galleries(sweeps: Sequence[SweepRecord]) -> list[Gallery]:
        layouts = {name: x for sweep in sweeps for name, x in sweep.entry(LAYOUTS).items()}
        captions = {name: f"{name}: {len(layout.cores)} cores" for name, layout in layouts.items()}
        gallery = Gallery(
            title="The mappings on the mesh",
            legend=_LEGEND,
            drawings={captions[name]: draw(layout, name) for name, layout in layouts.items()},
            caption_of=lambda row: captions.get(_label(row)),
        )
        return [gallery] if layouts else []


def _label(row: Row) -> str:
    """A row's own name may also have its clock, or its run."""
    if not figures_of(row):
        return ""
    keys = row.parameters
    mapping, expansion = str(keys.get("mapping")), str(keys.get("key_expansion"))
    return AesMapping(mapping, expansion, keys.get("copies", 1)).label
