"""A worksheet and its key as two PDF files: both, or neither."""

import io
import os
from pathlib import Path

from knn_gui.figures.export.formats import write_pdf
from knn_gui.figures.fonts import font_advice
from knn_gui.figures.style import house_style
from knn_gui.files.disk import PathLike, write_together
from knn_gui.messages import KnnError, Progress, _, part_of, unwatched
from knn_gui.teaching.worksheet import DEFAULT_QUESTIONS, MAX_QUESTIONS
from knn_gui.teaching.worksheet.pages import lay_out, title_of
from knn_gui.teaching.worksheet.questions import make_questions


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
