"""The Data menu."""

from collections.abc import Callable
from functools import partial

import numpy as np
from PySide6.QtWidgets import QMenu, QWidget

from knn_gui.core.arrays import Rows
from knn_gui.core.model import Model
from knn_gui.core.prototypes import hart_condense, wilson_edit
from knn_gui.core.splits import Method
from knn_gui.core.target import Classes
from knn_gui.files.samples import SAMPLES
from knn_gui.files.source_kinds import SAMPLE_PREFIX
from knn_gui.files.sources import case_merges
from knn_gui.gui.commands.base import Commands, add_item
from knn_gui.gui.commands.generating import GeneratingCommands
from knn_gui.gui.commands.images import ImageCommands
from knn_gui.gui.dialogs.base import run_task
from knn_gui.gui.dialogs.names import rename_features
from knn_gui.gui.state.shared import SharedState
from knn_gui.gui.storage import opening, second_tables
from knn_gui.messages import N_, Progress, _, listed, shortened
from knn_gui.scene import edits

_MOST_CLASSES_REPORTED = 8


class DataCommands(Commands):
    def __init__(self, home: QWidget, state: SharedState, menu: QMenu) -> None:
        super().__init__(home, state, menu)
        samples = menu.addMenu(_("&Samples"))
        for name, sample in SAMPLES.items():
            item = add_item(
                samples, sample.title, partial(opening.open_file, home, state, SAMPLE_PREFIX + name)
            )
            item.setObjectName(f"sample_{name}")
            item.setStatusTip(f"{sample.description} {sample.credit}")
        self.generating = GeneratingCommands(home, state, menu)
        menu.addSeparator()
        self.columns = self.add(
            "columns",
            _("Change &columns…"),
            lambda: opening.choose_columns(home, state, state.origin),
            _("Read the table again, with another label or other features."),
            enabled=lambda: state.origin.file or state.origin.text,
        )
        self.add(
            "rename_features",
            _("&Rename features…"),
            partial(rename_features, home, state),
            enabled=lambda: not state.scene.data.image,
        )
        self.add(
            "queries_file",
            _("Add &queries from a table…"),
            partial(second_tables.choose_queries_file, home, state),
        )
        self.add(
            "test_file",
            _("&Test on a table…"),
            partial(second_tables.choose_test_file, home, state),
        )
        self.merge_case = self.add(
            "merge_case",
            _("&Merge labels that differ only by case"),
            lambda: state.edit(
                N_("Merge classes"), edits.merge_classes(state.scene, case_merges(state.scene.data))
            ),
            enabled=lambda: state.origin.layout and case_merges(state.scene.data),
        )
        self.images = ImageCommands(home, state, menu.addMenu(_("&Images")))
        menu.addSeparator()
        self.add(
            "wilson",
            _("Remove noise (&Wilson’s editing)"),
            partial(self._thin, N_("Wilson’s editing"), wilson_edit),
            _("Remove each point that its own k neighbours misclassify."),
            enabled=lambda: state.scene.voter_count > 1,
        )
        self.add(
            "hart",
            _("Keep the borders (&Hart’s condensing)"),
            partial(self._thin, N_("Hart’s condensing"), hart_condense),
            _("Keep only the points that it takes to classify all the others with k = 1."),
            enabled=lambda: state.scene.voter_count > 1,
        )

    def _thin(self, label: str, choose: Callable[[Model[Classes], Progress], Rows]) -> None:
        """Points that are held out neither judge the others nor are removed."""
        before, analysis = self.state.scene.data, self.state.analysis
        voters = np.arange(len(analysis.model.points))
        kept = run_task(self.home, _(label), partial(choose, analysis.model))
        removed = analysis.scene_rows(np.delete(voters, kept))
        self.state.edit(label, edits.remove_points(self.state.scene, removed))
        losses = before.counts - self.state.scene.data.counts
        by_class = [
            _("{count:,} of class {name}").format(
                count=losses[code], name=shortened(before.names[code])
            )
            for code in np.flatnonzero(losses)
        ]
        report = (
            _("{method} removed {removed:,} of {total:,} points: {classes}.")
            if 0 < len(by_class) <= _MOST_CLASSES_REPORTED
            else _("{method} removed {removed:,} of {total:,} points.")
        )
        said = [
            report.format(
                method=_(label), removed=losses.sum(), total=len(voters), classes=listed(by_class)
            )
        ]
        if len(removed) and analysis.scene.plan.method in (Method.LEAVE_ONE_OUT, Method.FOLDS):
            said.append(_("They left the test too: hold points out first to compare errors."))
        self.state.announced.emit(" ".join(said))
