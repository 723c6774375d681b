"""Writing a figure, an animation or a whole lesson to a file."""

import io
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any, BinaryIO, NamedTuple

from matplotlib.figure import Figure

from knn_gui.figures.export.formats import (
    RgbaImage,
    frames_of,
    pixels_of,
    write_gif,
    write_pdf,
    write_png,
    write_svg,
)
from knn_gui.figures.export.options.request import Format, Request, Subject
from knn_gui.figures.export.options.scenes import (
    at_fold,
    captioned,
    check_choices_apply,
    layers_named,
    with_k_axis,
    with_options,
)
from knn_gui.figures.export.pages.sequence import PageSequence
from knn_gui.figures.style import DPI, Size, house_style
from knn_gui.files.disk import PathLike, atomic_write
from knn_gui.messages import KnnError, Progress, _, unwatched
from knn_gui.scene.jobs import Memo
from knn_gui.scene.scene import Lesson, Scene, in_language

_NOTEBOOK = Size(800, 600)
_COARSEST = 300
"""With fewer pixels than this across, a preview would have no room for a letter."""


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
    plane: str | None = None,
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
    draw_again: int | None = None,
    fold: int | None = None,
    curve_k: str | Iterable[int] | None = None,
    inverse_k: bool | None = None,
    progress: Progress = unwatched,
) -> str | None:
    """Write a scene as a figure or an animation, as `knn-gui render` does.

    Args:
        scene: What to draw. A lesson of several scenes needs a PDF, and takes a page for each.
        path: It ends in .png, .svg, .pdf or .gif. A failure leaves the file as it was.
        figure: "picture" (the default), "curve", "confusion" or "steps". The scene, the error
            against k, the confusion matrix, or every step as a GIF or PDF. Where rows are images,
            "neighbours" and "mistakes" show those without a plot. "distances" charts those from
            the query, and "folds" goes through the folds as a GIF or PDF.
        plane: "pair", "components" or "close-up", where more than two features vote. By default the
            scene says.
        size: (width, height) or "1600x1200", at 200 pixels to the inch. Each side is from 100 to
            65,000, and the whole at most 100 megapixels. By default it suits the figure.
        preset: "paper" (the default), "slide", "greyscale" or "dark". The colours, and the size of
            text and marks.
        transparent: Leave out the background. Not for a GIF.
        show, hide: Layers to add to the scene's, and to leave out: regions, shading, voronoi, grid,
            points, errors, neighbourhood, neighbours, ranks, queries, verdict, legend, names,
            curve, distances and truth.
        caption: Words under the figure, in place of the scene's. "" leaves them out.
        step: Show this step of the explanation, counted from 1.
        ask_first: True hides all that gives the answer away, and False shows it. By default the
            scene says.
        compare: From 2 to 12 panels that differ in one of "k", "metric", "weights" and "scaling".
            Such as {"k": [1, 15]} or "k=1,15". By default the scene's own panes.
        sweep: The k of each frame of a GIF, at most 500: a sequence, or text such as "1..25".
        pace: Seconds a frame, from 0.02 to 60. By default 2.5 for steps or folds, and else 0.5.
        draw_again: Draw generated data again so many times, with ghosts of the earlier boundaries.
            A GIF has a frame for each sample.
        fold: Hold out this one of the folds, counted from 1.
        curve_k: The range of k on the error curve, such as (1, 100) or "1..100".
        inverse_k: Give the error curve an axis of 1/k.
        progress: Is called with the fraction done. An exception from it cancels the export.

    Returns:
        What to install, if the figure needs a font that is missing.

    Raises:
        KnnError: If an option cannot apply, or the file cannot be written.

    >>> import tempfile, knn_gui
    >>> scene = knn_gui.load("sample:four-points")
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     knn_gui.render(scene, f"{folder}/vote.png", size=(400, 300), hide="regions")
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
        draw_again=draw_again,
    )
    if not isinstance(scene, Scene | Lesson):
        raise KnnError(_("render needs a Scene."), _("Make one with load or Scene.from_arrays."))
    lesson = scene if isinstance(scene, Lesson) else Lesson((scene,))
    shown, hidden = layers_named(show), layers_named(hide)
    check_choices_apply(request, shown, hidden, step, ask_first)
    if fold is not None and (request.subject.is_the_test or request.subject is Subject.FOLDS):
        raise KnnError(_("This figure shows all the folds."), _("Leave out the fold."))
    scenes = tuple(each if fold is None else at_fold(each, fold) for each in lesson.scenes)
    scenes = tuple(each.overridden(plane=plane) for each in scenes)
    scenes = tuple(with_options(each, shown, hidden, step, ask_first) for each in scenes)
    scenes = tuple(with_k_axis(each, request, curve_k, inverse_k) for each in scenes)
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
        return Preview(pixels_of(figure), size, len(sequence.pages), sequence.font_advice)


def notebook_png(scene: Scene) -> bytes:
    return png_of(scene, Request(size=_NOTEBOOK))


def _write(file: BinaryIO, lesson: Lesson, request: Request, progress: Progress) -> str | None:
    with house_style():
        sequence = PageSequence(lesson.scenes, request, progress)
        runner, first, count = sequence.runner, sequence.pages[0], len(sequence.pages)
        runner.turn_to(0, count)
        match request.format:
            case Format.PNG:
                write_png(file, pixels_of(sequence.figure(0)), first.description, runner.check)
            case Format.SVG:
                title = first.title or first.details[0]
                write_svg(file, sequence.figure(0), title, first.description)
            case Format.GIF:
                write_gif(file, frames_of(_followed(sequence)), sequence.seconds)
            case Format.PDF:
                title = in_language(lesson.title) if len(lesson.scenes) > 1 else first.title
                pages = list(sequence.figures())
                write_pdf(file, pages, title, lambda f: runner.turn_to(round(f * count), count))
    progress(1.0)
    return sequence.font_advice


def _followed(sequence: PageSequence) -> Iterator[Figure]:
    for index, figure in enumerate(sequence.figures()):
        sequence.runner.turn_to(index, len(sequence.pages))
        yield figure
