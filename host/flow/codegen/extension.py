"""The door through which a study adds a table of its own to the firmware."""

from abc import ABC, abstractmethod
from typing import ClassVar, TypeVar

from litepair.host.flow.codegen.contents import Contents
from litepair.host.flow.codegen.table_store import TableStore


class FirmwareTable(ABC):
    """An array of litepair_design.c, which ends with a row of zeros."""

    declaration: ClassVar[str]  # Its type and name, as litepair/design.h declares them.

    def __init__(self, contents: Contents, store: TableStore) -> None:
        self._contents, self._store = contents, store
        self.rows = self._rows()

    @abstractmethod
    def _rows(self) -> list[str]: ...

    @abstractmethod
    def definitions(self) -> dict[str, object]:
        """Return its macros for litepair_design.h."""

    def benchmarks(self) -> list[str]:
        """Return a row of `bench`'s table for each operation that it adds."""
        return []


TABLES: list[type[FirmwareTable]] = []
T = TypeVar("T", bound=type[FirmwareTable])


def register_table(table: T) -> T:
    """Class decorator that puts a table in every firmware."""
    TABLES.append(table)
    return table
