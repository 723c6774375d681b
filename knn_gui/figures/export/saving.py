"""Writing a figure, an animation or a whole lesson to a file."""

import io
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any, BinaryIO, NamedTuple

from knn_gui.figures.export.formats import (
    RgbaImage,
    frames_of,
    pixels_of,
    write_gif,
    write_pdf,
    write_png,
    write_svg,
)
from knn_gui.figures.export.options.presets import Size
from knn_gui.figures.export.options.request import Format, Request
from knn_gui.figures.export.options.scenes import (
    captioned,
    check_choices_apply,
    layers_named,
    with_options,
)
from knn_gui.figures.export.pages.sequence import PageSequence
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
    pixels: RgbaImage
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
    scenes = tuple(with_options(each, shown, hidden, step, ask_first) for each in lesson.scenes)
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
        sequence = PageSequence(scenes, request, progress, memo)
        figure, size = sequence.figure(min(page, len(sequence.pages) - 1)), sequence.size
        shrunk = max(min(room.width / size.width, room.height / size.height), _COARSEST / min(size))
        figure.set_dpi(DPI * min(shrunk, 1))
        return Preview(pixels_of(figure), size, len(sequence.pages), _font_advice(sequence))


def notebook_png(scene: Scene) -> bytes:
    return png_of(scene, Request(size=_NOTEBOOK))


def _write(file: BinaryIO, lesson: Lesson, request: Request, progress: Progress) -> str | None:
    with house_style():
        sequence = PageSequence(lesson.scenes, request, progress)
        first, count = sequence.pages[0], len(sequence.pages)
        sequence.runner.turn_to(0, count)
        match request.format:
            case Format.PNG:
                write_png(
                    file, pixels_of(sequence.figure(0)), first.description, sequence.runner.check
                )
            case Format.SVG:
                write_svg(
                    file, sequence.figure(0), first.title or first.details[0], first.description
                )
            case Format.GIF:
                write_gif(file, _frames(sequence))
            case Format.PDF:
                title = in_language(lesson.title) if len(lesson.scenes) > 1 else first.title
                pages = list(sequence.figures())
                write_pdf(
                    file, pages, title, lambda f: sequence.runner.turn_to(round(f * count), count)
                )
    progress(1.0)
    return _font_advice(sequence)


def _font_advice(sequence: PageSequence) -> str | None:
    return font_advice(page.description for page in sequence.pages)


def _frames(sequence: PageSequence) -> Iterator[tuple[RgbaImage, float]]:
    count = len(sequence.pages)
    frames = frames_of(sequence.figures())
    for index in range(count):
        sequence.runner.turn_to(index, count)
        yield next(frames), sequence.pace * (_LAST_FRAME_HELD if index == count - 1 else 1)
