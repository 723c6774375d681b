"""Pages that show a scene: alone, beside its error curve or a step, or in a comparison."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import cache, partial

from knn_gui.figures.box import Box, DoesNotFit
from knn_gui.figures.export.layout.montage import draw_montage
from knn_gui.figures.export.layout.sheet import Page, Sheet, TextStyle, height_of
from knn_gui.figures.export.layout.table import TableStyle
from knn_gui.figures.export.pages import words
from knn_gui.figures.export.pages.charts import charts_of, draw_charts_in
from knn_gui.figures.export.pages.images import montage_of
from knn_gui.figures.export.pages.plots import PlotGrid, Subplot
from knn_gui.figures.export.runner import JobRunner
from knn_gui.figures.fonts import MONOSPACE
from knn_gui.figures.theme import Theme, mixed
from knn_gui.messages import _
from knn_gui.scene.analysis import Analysis
from knn_gui.scene.dataset import Dataset
from knn_gui.scene.scene import Layer, in_language
from knn_gui.scene.wording import pane_names
from knn_gui.teaching.explain import Step, current_step

Aside = Callable[[Sheet, Box], None]

_SETTING, _VERDICT, _NOTE = TextStyle(11.5, bold=True), TextStyle(9.5), TextStyle(8.5, muted=True)
_STEP_SHARE, _CURVE_SHARE = 0.46, 0.39
_IMAGES_SHARE, _TALLEST_IMAGES, _UNDER_IMAGES = 0.3, 110.0, 5.0
_IMAGES_BESIDE_FROM, _SHARE_BESIDE_IMAGES, _ROOM_FOR_IMAGES = 1.6, 0.5, 120.0
_TO_ASIDE = 16.0
_LARGEST_TEXT, _SMALLEST_TEXT, _SHRINK = 11.0, 7.0, 0.95


def picture_pages(analyses: Sequence[Analysis], theme: Theme, runner: JobRunner) -> list[Page]:
    """A page for each variation on one scene, with a view and a legend that hold still."""
    plots = PlotGrid.of(analyses, theme, runner)
    steps = [current_step(each) for each in analyses]
    data = analyses[0].scene.data

    step_text = cache(partial(text_size, [step for step in steps if step], bool(data.image)))

    def asides(analysis: Analysis, step: Step | None) -> tuple[Aside | None, Aside | None]:
        """What goes beside the plot, and what above it."""
        montage = montage_of(analysis, runner)
        images = partial(draw_montage, montage=montage, data=data) if montage else None
        if step:
            return lambda sheet, box: StepCard(step, box, step_text(box), bool(images)).draw(
                sheet, data, images
            ), None
        if charts_of(analysis.scene):
            return partial(draw_charts_in, analysis, runner), images
        return None, images

    return [
        _picture_page(analysis, plots, step, *asides(analysis, step))
        for analysis, step in zip(analyses, steps, strict=True)
    ]


def comparison_pages(
    rows: Sequence[Sequence[Analysis]], theme: Theme, runner: JobRunner, charted: int | None
) -> list[Page]:
    """A page for each row of panels, which differ in their settings. The view holds still.

    Any charts of the `charted` panel stand beside them.
    """
    plots = PlotGrid.of([analysis for row in rows for analysis in row], theme, runner)
    return [_comparison_page(row, plots, charted) for row in rows]


def _comparison_page(analyses: Sequence[Analysis], plots: PlotGrid, charted: int | None) -> Page:
    """Each panel has its vote and its error."""
    first, runner = analyses[0], plots.runner
    notes = [words.notes(analysis, plots.view) for analysis in analyses]
    truths = [words.truth_notes(analysis, runner) for analysis in analyses]
    shared_notes, panels = words.shared(notes), []
    for analysis, name, own_notes, truth in zip(
        analyses, pane_names(analyses), notes, truths, strict=True
    ):
        heading = [
            (name, _SETTING),
            (words.verdict(analysis) or "", _VERDICT),
            (words.error_note(analysis, runner) or "", _NOTE),
            ("".join(truth[:1]), _NOTE),
            (" ".join(note for note in own_notes if note not in shared_notes), _NOTE),
        ]
        panels.append(Subplot(analysis, heading))

    def body(sheet: Sheet, room: Box) -> None:
        beside = None
        if charted is not None and charts_of(first.scene):
            room, beside = _split(room, _CURVE_SHARE * 0.8)
            draw_charts_in(analyses[charted], runner, sheet, beside)
        plots.draw(panels, sheet, room, alone=beside is None)

    summary = words.shared([words.summary_parts(analysis) for analysis in analyses])
    told = "; ".join(", ".join(text for text, _style in panel.heading if text) for panel in panels)
    return Page(
        words.question(first) or "",
        (words.DOT.join(summary + words.query_parts(first) + truths[0][1:]), *shared_notes),
        body,
        _("{plot} Its panels: {panels}").format(plot=words.contents(first), panels=told),
        in_language(first.scene.caption),
    )


def _picture_page(
    analysis: Analysis,
    plots: PlotGrid,
    step: Step | None,
    aside: Aside | None,
    images: Aside | None,
) -> Page:
    scene = analysis.scene
    title, details = words.heading(
        analysis, plots.view, plots.runner, tested=scene.shows(Layer.CURVE) and not step
    )
    contents = words.contents(analysis) + (f" {step.sentence}" if step else "")

    def body(sheet: Sheet, room: Box) -> None:
        if aside:
            room, beside = _split(room, _STEP_SHARE if step else _CURVE_SHARE)
        if images and room.width > _IMAGES_BESIDE_FROM * room.height:
            room, band = _split(room, _SHARE_BESIDE_IMAGES)
        elif images:
            band = replace(room, height=min(room.height * _IMAGES_SHARE, _TALLEST_IMAGES))
            room = room.inset(top=band.height + _UNDER_IMAGES)
        plots.draw([Subplot(analysis)], sheet, room, alone=not aside)
        if aside:
            aside(sheet, beside)
        if images:
            images(sheet, band)

    return Page(title, details, body, contents, in_language(scene.caption))


def _split(room: Box, share: float) -> tuple[Box, Box]:
    """The picture's part and the other's: side by side, or in an upright figure one above."""
    if room.width >= 1.15 * room.height:
        taken = room.width * share
        return room.inset(right=taken + _TO_ASIDE), room.inset(left=room.width - taken)
    taken = room.height * share * 0.85
    return room.inset(bottom=taken + _TO_ASIDE / 2), room.inset(top=room.height - taken)


class StepCard:
    """A step, set in a box in text of one size. Images take the place of its table."""

    def __init__(self, step: Step, box: Box, size: float, with_images: bool) -> None:
        self._with_images = with_images
        self._table, self._box, self._table_style = step.table, box, TableStyle(size)
        self._gap, self._padding = 0.9 * size, 0.55 * size
        self._sentence = [(step.sentence, TextStyle(1.05 * size))]
        self._note = [(step.table.note, TextStyle(0.85 * size, muted=True))]
        style = TextStyle(0.9 * size, family=MONOSPACE)
        self._code = _code_lines(step.code, style, box.width - 2 * self._padding)
        self._code_height = len(self._code) * style.line_height + 2 * self._padding

    @property
    def fits(self) -> bool:
        code_width = max(
            (style.width(line) for line, style in self._code if not style.muted), default=0
        )
        width, height = 0.0, _ROOM_FOR_IMAGES
        if not self._with_images:
            width = self._table_style.width(self._table)
            height = self._table_style.height(self._table) + height_of(self._note, self._box.width)
        width = max(width, code_width + 2 * self._padding)
        height += height_of(self._sentence, self._box.width) + 2 * self._gap + self._code_height
        return width <= self._box.width and height <= self._box.height

    def draw(self, sheet: Sheet, data: Dataset, images: Aside | None) -> None:
        box, theme = self._box, sheet.theme
        box = box.inset(top=sheet.write_paragraphs(box, self._sentence) + self._gap)
        if images:
            images(sheet, box.inset(bottom=self._code_height + self._gap))
            box = box.inset(top=box.height - self._code_height)
        else:
            box = box.inset(top=self._table_style.draw(sheet, box, self._table, data))
            box = box.inset(top=sheet.write_paragraphs(box, self._note) + self._gap)
        sheet.fill(replace(box, height=self._code_height), mixed(theme.paper, theme.muted, 0.1))
        sheet.write_paragraphs(box.inset(self._padding, self._padding), self._code)


def text_size(steps: Iterable[Step], with_images: bool, box: Box) -> float:
    """The largest size at which every one of the steps fits."""
    size = _LARGEST_TEXT
    for step in steps:
        while not StepCard(step, box, size, with_images).fits:
            size *= _SHRINK
            if size < _SMALLEST_TEXT:
                raise DoesNotFit
    return size


def _code_lines(code: str, style: TextStyle, width: float) -> list[tuple[str, TextStyle]]:
    """Code is never broken. A comment is, into more comments."""
    lines = []
    for line in code.splitlines():
        if line.startswith("# "):
            parts = style.lines(line[2:], width - style.width("# "))
            lines += [(f"# {part}", replace(style, muted=True)) for part in parts]
        else:
            lines.append((line, style))
    return lines
