"""The points of a sweep that are AES mappings on the processor array."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass
from itertools import product, starmap
from typing import Any

from litepair.host.studies.array.aes.mappings import AesMapping
from litepair.host.sweep.sweep_file import ArrayGroup

OPERATION, CURVE = "aes", "aes128"
DEFAULT_CLOCK_MHZ = 30


@dataclass(frozen=True, kw_only=True)
class ArrayPoint:
    label: str
    mapping: AesMapping
    target: str
    clock_mhz: float

    @property
    def parameters(self) -> dict[str, Any]:
        return asdict(self.mapping)


def expand_arrays(
    group: ArrayGroup, clocks: Sequence[float], targets: Sequence[str]
) -> Iterator[ArrayPoint]:
    mappings = starmap(AesMapping, product(group.mapping, group.key_expansion, group.copies))
    for mapping, target, clock in product(mappings, targets, clocks or [DEFAULT_CLOCK_MHZ]):
        label = mapping.label + f" clock_mhz={clock:g}" * (len(clocks) > 1)
        yield ArrayPoint(label=label, mapping=mapping, target=target, clock_mhz=clock)
