"""The table, or the pasted text, that points came from, so that it can be read again."""

from __future__ import annotations

from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING

from knn_gui.files.sources import Opened, from_table
from knn_gui.messages import Progress, _

# The table reader is imported where it is used, so that the window starts without it.
if TYPE_CHECKING:
    from knn_gui.files.tables import ColumnLayout, ParsedTable, Roles, TableFormat


@dataclass(frozen=True)
class Origin:
    file: Path | None = None
    text: str = ""
    given: TableFormat | None = None
    """What the user said about how it is written."""
    layout: ColumnLayout | None = None
    lineage: object = None
    """That of the data which it gave."""
    for_test: bool = False

    @property
    def name(self) -> str:
        return self.file.name if self.file else _("Pasted cells")

    @property
    def format(self) -> TableFormat:
        from knn_gui.files.tables import TableFormat

        return self.given or TableFormat()

    def read(self, progress: Progress) -> ParsedTable:
        from knn_gui.files.tables import parse_table, read_table

        if self.file:
            return read_table(self.file, self.format, progress, for_test=self.for_test)
        return parse_table(self.text, self.format)

    def opened(self, table: ParsedTable, roles: Roles) -> Opened:
        return replace(from_table(table, roles, self.name), file=self.file, format=self.given)
