"""A worksheet and its answer key, laid out and written as two PDFs."""

import io
import os
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np
from matplotlib.figure import Figure

from knn_gui.figures.box import Box
from knn_gui.figures.export.formats import write_pdf
from knn_gui.figures.export.layout.legend import place_legend
from knn_gui.figures.export.layout.sheet import Sheet, TextStyle
from knn_gui.figures.export.layout.table import TableStyle
from knn_gui.figures.fonts import font_advice
from knn_gui.figures.layers.labels import draw_tags
from knn_gui.figures.layers.points import point_pixels
from knn_gui.figures.legend import entries_for
from knn_gui.figures.pen import Pen
from knn_gui.figures.picture import Picture
from knn_gui.figures.plot import Plot, style_axes
from knn_gui.figures.style import Size, house_style
from knn_gui.figures.theme import GREYSCALE
from knn_gui.files.disk import PathLike, write_together
from knn_gui.messages import KnnError, Progress, _, part_of, unwatched
from knn_gui.scene.analysis import Analysis
from knn_gui.scene.scene import Layer
from knn_gui.scene.table import Table
from knn_gui.scene.view import View
from knn_gui.teaching.worksheet import DEFAULT_QUESTIONS, MAX_QUESTIONS
from knn_gui.teaching.worksheet.puzzles import GRID
from knn_gui.teaching.worksheet.questions import Question, make_questions, point_names

_A4 = Size(1654, 2339)
_TO_A_PAGE = 2
_TITLE, _HEADING, _TEXT = TextStyle(16, bold=True), TextStyle(11.5, bold=True), TextStyle(10)
_AXIS_NAME, _SMALL = TextStyle(8.5, bold=True), TextStyle(8.5, muted=True)
_TABLE = TableStyle(9.5, row_height=2.42, padding=0.26, boxed=True)
_FAINT = "#bdbdbd"
_MARGIN, _PLOT, _LINE = 42.0, 178.0, 22.0
_GIVEN_LAYERS = frozenset({Layer.POINTS, Layer.QUERIES})
_KEY_LAYERS = _GIVEN_LAYERS | {Layer.NEIGHBOURS, Layer.NEIGHBOURHOOD}


def write_worksheet(
    sheet: PathLike,
    key: PathLike,
    *,
    seed: int = 0,
    questions: int = DEFAULT_QUESTIONS,
    progress: Progress = unwatched,
) -> None:
    """In the language in use. The same seed gives the same bytes."""
    _check(Path(sheet), Path(key), seed, questions)
    chosen = make_questions(questions, seed)
    contents = {}
    for part, (path, is_key) in enumerate([(sheet, False), (key, True)]):
        with house_style(), io.BytesIO() as file:
            pages = lay_out(chosen, seed, key=is_key)
            write_pdf(file, pages, title_of(is_key), part_of(progress, part, 2))
            contents[Path(path)] = file.getvalue()
    write_together(contents)


def _check(sheet: Path, key: Path, seed: int, questions: int) -> None:
    if not 1 <= questions <= MAX_QUESTIONS:
        raise KnnError(
            _("A worksheet cannot have {count} questions.").format(count=questions),
            _("Give a whole number from 1 to {limit:,}.").format(limit=MAX_QUESTIONS),
        )
    if seed < 0:
        raise KnnError(
            _("The seed cannot be {seed!r}.").format(seed=seed),
            _("Give a whole number, 0 or more."),
        )
    for path in (sheet, key):
        if path.suffix.lower() != ".pdf":
            raise KnnError(
                _("{path} is not the name of a PDF file.").format(path=path),
                _("Give a name that ends in .pdf."),
            )
    # Some disks ignore letter case.
    if os.path.realpath(sheet).casefold() == os.path.realpath(key).casefold():
        raise KnnError(
            _("The worksheet and its key cannot both be {path}.").format(path=sheet),
            _("Choose another name for the key."),
        )
    if advice := font_advice([title_of(key=False)]):
        raise KnnError(_("The worksheet cannot be drawn in this language."), advice)


def title_of(key: bool) -> str:
    return _("k nearest neighbours: answer key") if key else _("k nearest neighbours: worksheet")


def lay_out(questions: Sequence[Question], seed: int, *, key: bool) -> list[Figure]:
    starts = range(0, len(questions), _TO_A_PAGE)
    pages: list[Figure] = []
    for page, start in enumerate(starts, 1):
        sheet = Sheet(_A4, GREYSCALE)
        room = sheet.box.inset(_MARGIN, _MARGIN, _MARGIN, _MARGIN)
        _write_heading(sheet, room, key)
        footer = _("Seed {seed} · page {page} of {pages}")
        footer = footer.format(seed=seed, page=page, pages=len(starts))
        sheet.write(room.right, room.bottom + 6, footer, _SMALL, "right")
        room = room.inset(top=36)
        height = room.height / _TO_A_PAGE
        for place, question in enumerate(questions[start : start + _TO_A_PAGE]):
            box = replace(room, top=room.top + place * height, height=height - 10)
            _set_question(sheet, box, start + place + 1, question, key)
        pages.append(sheet.figure)
    return pages


def _write_heading(sheet: Sheet, room: Box, key: bool) -> None:
    sheet.write(room.left, room.top + 8, title_of(key), _TITLE)
    sheet.rule(room.left, room.top + 24, room.width, sheet.theme.ink)
    if not key:
        sheet.write(room.right - 140, room.top + 10, _("Your name"), _SMALL, "right")
        sheet.rule(room.right - 135, room.top + 16, 135, sheet.theme.rule)


def _set_question(sheet: Sheet, box: Box, number: int, question: Question, key: bool) -> None:
    words = [(f"{number}. {question.title}", _HEADING), (question.task, _TEXT)]
    box = box.inset(top=sheet.write_paragraphs(box, words) + 9)
    _draw_grid(sheet, Box(box.left + 20, box.top, _PLOT, _PLOT), question, key)
    beside = box.inset(left=_PLOT + 34, top=8)
    height = _TABLE.draw(sheet, beside, _table(question, key), question.scene.data)
    legend = replace(question.scene, layers=_GIVEN_LAYERS | {Layer.LEGEND})
    entries = entries_for([Analysis(legend)], sheet.theme)
    place_legend(sheet, replace(beside.inset(left=12), height=height + 21), entries)
    box = box.inset(top=_PLOT + 30)
    if key:
        for line in question.answer:
            box = box.inset(top=sheet.write_paragraphs(box, [(line, _TEXT)]) + 4)
    else:
        for y in np.arange(box.top + _LINE - 6, box.bottom, _LINE):
            sheet.rule(box.left, float(y), box.width, _FAINT)


def _draw_grid(sheet: Sheet, box: Box, question: Question, key: bool) -> None:
    scene = replace(question.scene, layers=_KEY_LAYERS if key else _GIVEN_LAYERS, concealed=not key)
    axes = sheet.axes(box)
    plot = Plot(axes, Picture(Analysis(scene), sheet.theme))
    plot.overlay.painters.append(_name_points)
    style_axes(axes, sheet.theme)
    xs, unit = np.arange(GRID + 1), question.y_unit
    axes.vlines(xs, 0, GRID * unit, _FAINT, linewidth=0.4, zorder=0)
    axes.hlines(xs * unit, 0, GRID, _FAINT, linewidth=0.4, zorder=0)
    axes.set(xticks=xs, yticks=xs * unit)
    axes.tick_params(length=0, pad=1, labelsize=7.5)
    axes.spines[:].set_visible(False)
    low, high = -0.5, GRID + 0.5
    plot.look_at(View((low, high), (low * unit, high * unit), None))
    sheet.write(box.right + 3, box.bottom + 4, "x", _AXIS_NAME)
    sheet.write(box.left - 4, box.top - 2, "y", _AXIS_NAME, "right")


def _name_points(pen: Pen, picture: Picture) -> None:
    scene, vote = picture.scene, picture.analysis.vote
    pixels = point_pixels(pen, picture, scene.data, slice(None))
    centre = pen.to_pixels(vote.point) if vote else pen.corners[0] - 99
    names = point_names(range(len(pixels)))
    draw_tags(
        pen,
        picture.theme,
        pixels,
        names,
        [picture.theme.ink] * len(names),
        centre=centre,
        obstacles=pixels,
        lines=np.empty((0, 2, 2)),
        radius=4.0,
        size=7.5,
    )


def _table(question: Question, key: bool) -> Table:
    given, working = question.given, question.working
    if not key:
        working = [(header, [""] * len(cells)) for header, cells in working]
    return Table.of([*given, *working], first_new=len(given))
