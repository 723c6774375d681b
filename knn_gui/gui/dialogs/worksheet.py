"""Making a worksheet and its answer key."""

import secrets
from functools import partial

from PySide6.QtWidgets import QFormLayout, QSpinBox, QWidget

from knn_gui.files.disk import check_not_input
from knn_gui.gui.dialogs.base import Dialog, run_task
from knn_gui.gui.dialogs.files import ask_where_to_write, confirm_replacing
from knn_gui.gui.state.shared import SharedState
from knn_gui.gui.widgets.controls import link_button, named, row
from knn_gui.gui.widgets.labels import plain_label
from knn_gui.messages import Cancelled, _
from knn_gui.teaching.worksheet import DEFAULT_QUESTIONS, MAX_QUESTIONS

_LARGEST_SEED = 999_999


def make_worksheet(parent: QWidget, state: SharedState) -> None:
    from knn_gui.figures.export.worksheet import write_worksheet

    questions, seed = _ask_choices(parent, state)
    tag = _("-worksheet-{seed}").format(seed=seed)
    sheet = ask_where_to_write(parent, state, _("Save the worksheet"), {".pdf": "PDF"}, tag)
    key = sheet.with_stem(_("{worksheet}-key").format(worksheet=sheet.stem))
    check_not_input(key, *state.document.files.tables)
    confirm_replacing(parent, key)
    write = partial(write_worksheet, sheet, key, seed=seed, questions=questions)
    run_task(parent, _("Making the worksheet"), lambda progress: write(progress=progress))
    done = _("Wrote the worksheet to {sheet} and its key to {key}.")
    state.announced.emit(done.format(sheet=sheet.name, key=key.name))


def _ask_choices(parent: QWidget, state: SharedState) -> tuple[int, int]:
    """The number of questions, and the seed."""
    dialog = Dialog(parent, "worksheet_dialog", _("Worksheet"))
    questions = QSpinBox(minimum=1, maximum=MAX_QUESTIONS, value=DEFAULT_QUESTIONS)
    seed = QSpinBox(maximum=_LARGEST_SEED)
    shuffle = link_button(
        "new_seed", _("New seed"), lambda: seed.setValue(secrets.randbelow(_LARGEST_SEED))
    )
    form = QFormLayout()
    form.addRow(_("Questions"), named(questions, "questions", _("Questions")))
    form.addRow(_("Seed"), row(named(seed, "seed", _("Seed")), shuffle, grow=0))
    about = _(
        "Questions to work by hand, on k, distance, weights, ties, scaling and leave-one-out, "
        "two to an A4 page."
    )
    note = _(
        "The answer key is saved beside the worksheet. The same seed gives the same questions."
    )
    dialog.lay_out(
        plain_label(about, wrap=True), form, plain_label(note, state.theme.muted, wrap=True)
    )
    dialog.setMinimumWidth(380)
    if not dialog.ask():
        raise Cancelled
    return questions.value(), seed.value()
