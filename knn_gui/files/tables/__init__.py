"""People's tables: reading them, choosing the label and the features, and writing CSV.

    file or pasted text -> ParsedTable -> Roles -> ImportedPoints

`reading` tells the kinds of file apart and splits text into records, `structure` finds the header
and the first row of data among those, and `assembly` joins the rows into columns. `roles` asks
`kinds` what each column holds, `label` which is the answer, and `leaks` which would give that away.
The libraries that decode and parse are imported only when a file needs them.
"""

from knn_gui.files.tables.cells import case_variants
from knn_gui.files.tables.extraction import ColumnLayout, ImportedPoints, extract
from knn_gui.files.tables.matching import QueryRows, extract_like, extract_queries
from knn_gui.files.tables.reading import parse_table, read_table
from knn_gui.files.tables.roles import Roles, choose_roles, with_label
from knn_gui.files.tables.table import SEPARATORS, ParsedTable, TableFormat
from knn_gui.files.tables.writing import write_file_predictions, write_points, write_predictions

__all__ = [
    "SEPARATORS",
    "ColumnLayout",
    "ImportedPoints",
    "ParsedTable",
    "QueryRows",
    "Roles",
    "TableFormat",
    "case_variants",
    "choose_roles",
    "extract",
    "extract_like",
    "extract_queries",
    "parse_table",
    "read_table",
    "with_label",
    "write_file_predictions",
    "write_points",
    "write_predictions",
]
