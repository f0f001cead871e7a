"""The boards that the SoC is built for. A board is a module that satisfies `Board`."""

from collections.abc import Sequence
from typing import Protocol

from litepair.boards import ulx3s
from litepair.gateware.engine.spec import EngineSpec
from litepair.gateware.soc import LitePairSoC


class Board(Protocol):
    DEFAULT_DESIGN: str

    def make_soc(self, engines: Sequence[EngineSpec], clock_hz: int) -> LitePairSoC: ...


BOARDS: dict[str, Board] = {"ulx3s": ulx3s}
