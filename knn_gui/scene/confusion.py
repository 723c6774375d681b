"""The confusion matrix, described once for the window, figures and the terminal to show."""

import numpy as np

from knn_gui.core.evaluation import Evaluation
from knn_gui.messages import N_, _, shortened
from knn_gui.scene.dataset import Dataset
from knn_gui.scene.table import Row, Table

ROW_TITLE, COLUMN_TITLE = N_("true class"), N_("predicted class")
CORNER_TITLE = N_("true \\ predicted")
"""Both titles in one, for a table."""


class Confusion:
    """How often each true class (rows) was predicted as each class (columns), at the first k."""

    def __init__(self, data: Dataset, result: Evaluation) -> None:
        counts = result.confusion(int(result.ks[0]))
        self.codes: list[int] = np.flatnonzero(counts.any(axis=0) | counts.any(axis=1)).tolist()
        """The class of each row and column: those that were tested or predicted."""
        self.names = [shortened(data.names[code]) for code in self.codes]
        self.counts = counts[np.ix_(self.codes, self.codes)]
        shares = self.counts / np.maximum(self.counts.sum(axis=1, keepdims=True), 1)
        self.depths = np.where(shares, 0.12 + 0.73 * shares**0.7, 0)
        """How strongly each cell is coloured, by its share of its row. Even one mistake shows."""

    def table(self) -> Table:
        columns = zip(self.names, self.counts.T.astype(str).tolist(), strict=True)
        return Table.of([(_(CORNER_TITLE), self.names), *columns], class_column=0)

    def mistakes(self, most: int) -> Table:
        """The commonest ones first."""
        cells = [(row, column) for row, column in np.argwhere(self.counts) if row != column]
        cells.sort(key=lambda cell: -self.counts[cell])
        rows = tuple(
            Row((self.names[row], self.names[column], str(self.counts[row, column])))
            for row, column in cells[:most]
        )
        return Table((_("true"), _("predicted"), _("rows")), rows, word_columns=(0, 1))
