"""Writing a figure, an animation or a whole lesson to a file."""

import io
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any, BinaryIO, NamedTuple

from knn_gui.figures.export.choices import captioned, check_choices_apply, dressed, layers_named
from knn_gui.figures.export.pdf import write_pdf
from knn_gui.figures.export.presets import Size
from knn_gui.figures.export.raster import Frame, frames_of, pixels_of, write_gif, write_png
from knn_gui.figures.export.request import Format, Request
from knn_gui.figures.export.storyboard import Storyboard
from knn_gui.figures.export.svg import write_svg
from knn_gui.figures.fonts import font_advice
from knn_gui.figures.style import DPI, house_style
from knn_gui.files.disk import PathLike, atomic_write
from knn_gui.messages import KnnError, Progress, _, unwatched
from knn_gui.scene.jobs import Memo
from knn_gui.scene.scene import Lesson, Scene, in_language

_NOTEBOOK = Size(800, 600)
_COARSEST = 300
"""With fewer pixels than this across, a preview would have no room for a letter."""
_LAST_FRAME_HELD = 3
"""The last frame stays this many times as long, so that one sees where the loop ends."""


class Preview(NamedTuple):
    pixels: Frame
    size: Size
    """Of the file."""
    pages: int
    advice: str | None


def render(
    scene: Scene | Lesson,
    path: PathLike,
    *,
    figure: str | None = None,
    size: str | Sequence[int] | None = None,
    preset: str | None = None,
    transparent: bool = False,
    show: str | Iterable[str] = (),
    hide: str | Iterable[str] = (),
    caption: str | None = None,
    step: int | None = None,
    ask_first: bool | None = None,
    compare: str | Mapping[str, Iterable[Any]] | None = None,
    sweep: str | Iterable[int] | None = None,
    pace: float | None = None,
    progress: Progress = unwatched,
) -> str | None:
    """Write a PNG, SVG, PDF or GIF, by the ending of `path`. A lesson takes a PDF page a scene.

    The keywords are the options of `knn-gui render`. If anything fails, `path` stays as it was.
    Returns what to install if the figure needs a font that is missing, and otherwise None.
    """
    request = Request.checked(
        Format.of(path),
        figure=figure,
        size=size,
        preset=preset,
        transparent=transparent,
        compare=compare,
        sweep=sweep,
        pace=pace,
    )
    if not isinstance(scene, Scene | Lesson):
        raise KnnError(_("render needs a Scene."), _("Make one with load or Scene.from_arrays."))
    lesson = scene if isinstance(scene, Lesson) else Lesson((scene,))
    shown, hidden = layers_named(show), layers_named(hide)
    check_choices_apply(request, shown, hidden, step, ask_first)
    scenes = tuple(dressed(each, shown, hidden, step, ask_first) for each in lesson.scenes)
    if caption is not None:
        scenes = tuple(captioned(each, caption) for each in scenes)
    return save(replace(lesson, scenes=scenes), request, path, progress)


def save(lesson: Lesson, request: Request, path: PathLike, progress: Progress) -> str | None:
    """`render`, for a request that is already checked."""
    with atomic_write(path) as file:
        return _write(file, lesson, request, progress)


def png_of(scene: Scene, request: Request, progress: Progress = unwatched) -> bytes:
    file = io.BytesIO()
    _write(file, Lesson((scene,)), request, progress)
    return file.getvalue()


def preview(
    scenes: Sequence[Scene], request: Request, page: int, room: Size, progress: Progress, memo: Memo
) -> Preview:
    """One page, laid out just as in the file, but with only the pixels to fill `room`."""
    with house_style():
        progress(0.0)
        board = Storyboard(scenes, request, progress, memo)
        figure, size = board.figure(min(page, len(board.pages) - 1)), board.size
        shrunk = max(min(room.width / size.width, room.height / size.height), _COARSEST / min(size))
        figure.set_dpi(DPI * min(shrunk, 1))
        return Preview(pixels_of(figure), size, len(board.pages), _font_advice(board))


def notebook_png(scene: Scene) -> bytes:
    return png_of(scene, Request(size=_NOTEBOOK))


def _write(file: BinaryIO, lesson: Lesson, request: Request, progress: Progress) -> str | None:
    with house_style():
        board = Storyboard(lesson.scenes, request, progress)
        first, count = board.pages[0], len(board.pages)
        board.work.turn_to(0, count)
        match request.format:
            case Format.PNG:
                write_png(file, pixels_of(board.figure(0)), first.description, board.work.check)
            case Format.SVG:
                write_svg(file, board.figure(0), first.title or first.details[0], first.description)
            case Format.GIF:
                write_gif(file, _frames(board))
            case Format.PDF:
                title = in_language(lesson.title) if len(lesson.scenes) > 1 else first.title
                pages = list(board.figures())
                write_pdf(file, pages, title, lambda f: board.work.turn_to(round(f * count), count))
    progress(1.0)
    return _font_advice(board)


def _font_advice(board: Storyboard) -> str | None:
    return font_advice(page.description for page in board.pages)


def _frames(board: Storyboard) -> Iterator[tuple[Frame, float]]:
    count = len(board.pages)
    frames = frames_of(board.figures())
    for index in range(count):
        board.work.turn_to(index, count)
        yield next(frames), board.pace * (_LAST_FRAME_HELD if index == count - 1 else 1)
