"""The plots of a figure, with one view, one legend, and round numbers along their axes."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator

from knn_gui.figures.box import Box
from knn_gui.figures.export.layout.legend import place_legend
from knn_gui.figures.export.layout.sheet import Paragraphs, Sheet, TextStyle, height_of
from knn_gui.figures.export.runner import JobRunner
from knn_gui.figures.legend import LegendEntry, entries_for, without_keys
from knn_gui.figures.picture import Picture
from knn_gui.figures.plot import LABEL_SIZE, TICK_SIZE, Plot, style_axes
from knn_gui.figures.theme import Theme
from knn_gui.scene.analysis import Analysis
from knn_gui.scene.jobs import Job, Result
from knn_gui.scene.maps import Regions
from knn_gui.scene.view import Span, View

AXIS_NAME = TextStyle(LABEL_SIZE, muted=True)

_X_TICKS, _AXIS_NAME_ROOM, _TO_TICK_LABEL = 17.0, 15.0, 8.0
_BETWEEN_PLOTS, _UNDER_HEADING = 11.0, 3.0
_SMALLEST_PLOT, _ROOMY_PLOT = 95.0, 310.0
_VIEWS_TRIED = 12
TICK = TextStyle(TICK_SIZE, muted=True)

_LEAST_PITCH = 34.0
_LEAST_GAP = 14.0
_MOST_OVERHANG = 4.0


class Ticks(NamedTuple):
    values: list[float]
    labels: list[str]

    @property
    def widest(self) -> float:
        return max(map(TICK.width, self.labels), default=0.0)


def ticks_along(span: Span, length: float, *, level: bool) -> Ticks:
    """Labels on a `level` axis stand side by side, and may not hang over its ends.

    >>> ticks_along((-0.3, 0.5), 200, level=True).labels
    ['−0.2', '0.0', '0.2', '0.4']
    """
    low, high = span
    per_unit = length / (high - low)
    for bins in range(min(max(int(length / _LEAST_PITCH), 2), 10), 0, -1):
        locator = MaxNLocator(bins, steps=[1, 2, 5, 10], min_n_ticks=min(bins, 2))
        # Counting from a round number nearby keeps the steps even at any offset and in any unit.
        decade = 10.0 ** math.ceil(math.log10(high - low))
        origin = math.floor(low / decade) * decade
        shares = locator.tick_values((low - origin) / decade, (high - origin) / decade)
        values, step = [origin + s * decade for s in shares], (shares[1] - shares[0]) * decade
        labels = [_label(value, step, max(abs(low), abs(high))) for value in values]
        if not level or Ticks(values, labels).widest + _LEAST_GAP <= step * per_unit:
            break
    kept = [
        (value, label)
        for value, label in zip(values, labels, strict=True)
        if min(value - low, high - value) * per_unit
        >= (max(TICK.width(label) / 2 - _MOST_OVERHANG, 0) if level else 0)
    ]
    return Ticks([value for value, _label in kept], [label for _value, label in kept])


def _label(value: float, step: float, largest: float) -> str:
    decade = math.floor(math.log10(step) + 1e-6)
    if -7 < decade < 7 or largest / step > 1e5:
        text = f"{value:z.{max(-decade, 0)}f}"
    else:
        text = f"{round(value / step) * step:z.6g}"
    return text.replace("-", "−")


@dataclass(frozen=True)
class Subplot:
    analysis: Analysis
    heading: Paragraphs = ()


@dataclass(frozen=True)
class PlotGrid:
    """What the panels of a comparison or the frames of an animation have in common."""

    view: View
    entries: Sequence[LegendEntry]
    runner: JobRunner

    @classmethod
    def of(cls, analyses: Sequence[Analysis], theme: Theme, runner: JobRunner) -> "PlotGrid":
        return cls(_common_view(analyses), entries_for(analyses, theme), runner)

    def draw(self, panels: Sequence[Subplot], sheet: Sheet, room: Box, alone: bool = True) -> None:
        """Unless the plots are `alone`, the legend should not stand between them and the rest."""

        def merit(rest: Box) -> float:
            return self._grid(panels, rest)[0] if alone else rest.width

        ties: list[bool] = []
        room = place_legend(sheet, room, self.entries, merit, lambda: any(ties))
        names = panels[0].analysis.plane.names
        columns = self._grid(panels, room)[1]
        side = _AXIS_NAME_ROOM if len(names) == 2 else 0
        room = room.inset(left=side, bottom=_X_TICKS + _AXIS_NAME_ROOM)

        # The width of the numbers up the side and the view depend on each other, a little.
        indent, y_ticks = 0.0, Ticks([], [])
        while True:
            boxes = _cells(panels, room.inset(left=indent), columns)
            width, height = boxes[0].width, boxes[0].height
            boxes[0].at_least(_SMALLEST_PLOT, _SMALLEST_PLOT * (0.8 if len(names) == 2 else 0.5))
            shown = self.view.filling(width, height)
            if len(names) == 2:
                y_ticks = ticks_along(shown.y, height, level=False)
            if not y_ticks.values or y_ticks.widest + _TO_TICK_LABEL <= indent:
                break
            indent = y_ticks.widest + _TO_TICK_LABEL
        x_ticks = ticks_along(shown.x, width, level=True)

        for index, (panel, box) in enumerate(zip(panels, boxes, strict=True)):
            axes = sheet.axes(box)
            self._plot(axes, panel.analysis, sheet, ties, math.sqrt(width * height))
            lowest = index + columns >= len(panels) and box.bottom == boxes[-1].bottom
            _set_ticks(axes, x_ticks, y_ticks, lowest, index % columns == 0)
            above = _heading_height(panels, width)
            sheet.write_paragraphs(replace(box, top=box.top - above), panel.heading)
        around = Box(boxes[0].left, boxes[0].top, room.right - boxes[0].left, 0)
        _name_axes(sheet, names, replace(around, height=room.bottom - around.top), room.left)

    def _grid(self, panels: Sequence[Subplot], room: Box) -> tuple[float, int]:
        """How large the view can be shown in `room`, and in how many columns."""
        view = self.view
        aspect = 4.0 if panels[0].analysis.plane.is_strip else 1.3
        if view.unit_ratio:
            aspect = (view.x[1] - view.x[0]) / (view.y[1] - view.y[0]) * view.unit_ratio
        # The ticks are not known yet. They take about as much room at the side as underneath.
        margin = _X_TICKS + _AXIS_NAME_ROOM
        room = room.inset(left=margin, bottom=margin)

        def size(columns: int) -> float:
            cell, gaps = _cells(panels, room, columns)[0], -len(panels) % columns
            return min(cell.width / min(max(aspect, 0.8), 4), cell.height) * 0.85**gaps

        most = min(len(panels), max(int(room.width / _SMALLEST_PLOT), 1))
        return max((size(columns), columns) for columns in range(1, most + 1))

    def _plot(
        self, axes: Axes, analysis: Analysis, sheet: Sheet, ties: list[bool], size: float
    ) -> None:
        plain = without_keys(analysis)

        def fetch(job: Job[Result]) -> Result:
            result = self.runner.result(plain, job)
            if isinstance(result, Regions):
                ties.append(bool(result.votes.tied.any()))
            return result

        style_axes(axes, sheet.theme)
        axes.set_facecolor(sheet.paper)
        marks = replace(sheet.theme, scale=sheet.theme.scale * mark_scale(size))
        Plot(axes, Picture(plain, marks, fetch, self.runner.check)).look_at(self.view)


def mark_scale(size: float) -> float:
    """Marks are smaller in a plot of a small `size` across, where they would hide each other."""
    return min(max(math.sqrt(size / _ROOMY_PLOT), 0.55), 1.0)


def _common_view(analyses: Sequence[Analysis]) -> View:
    """A view that holds them all, true to the distances of the last that can be drawn true."""
    if analyses[0].scene.view:
        return analyses[0].scene.view
    some = [*analyses[: -1 : len(analyses) // _VIEWS_TRIED + 1], analyses[-1]]
    views = [analysis.fitted_view() for analysis in some]
    ratio = next((view.unit_ratio for view in reversed(views) if view.unit_ratio), None)
    alike = [view for view in views if view.unit_ratio == ratio]
    x = min(view.x[0] for view in alike), max(view.x[1] for view in alike)
    y = min(view.y[0] for view in alike), max(view.y[1] for view in alike)
    return View(x, y, ratio)


def _heading_height(panels: Sequence[Subplot], width: float) -> float:
    tallest = max(height_of(panel.heading, width) for panel in panels)
    return tallest + _UNDER_HEADING if tallest else 0


def _cells(panels: Sequence[Subplot], room: Box, columns: int) -> list[Box]:
    """Where each plot goes, row by row, with room above it for its heading."""
    rows = math.ceil(len(panels) / columns)
    width = max((room.width + _BETWEEN_PLOTS) / columns - _BETWEEN_PLOTS, 1)
    pitch = (room.height + _BETWEEN_PLOTS) / rows
    above = _heading_height(panels, width)
    return [
        Box(
            room.left + index % columns * (width + _BETWEEN_PLOTS),
            room.top + index // columns * pitch + above,
            width,
            pitch - _BETWEEN_PLOTS - above,
        )
        for index in range(len(panels))
    ]


def _set_ticks(axes: Axes, x: Ticks, y: Ticks, lowest: bool, leftmost: bool) -> None:
    limits = axes.get_xlim(), axes.get_ylim()
    axes.set_xticks(x.values, x.labels)
    axes.set_yticks(y.values, y.labels)
    axes.set(xlim=limits[0], ylim=limits[1])
    axes.tick_params(labelbottom=lowest, labelleft=leftmost)


def _name_axes(sheet: Sheet, names: Sequence[str], plots: Box, left: float) -> None:
    below = plots.bottom + _X_TICKS + _AXIS_NAME_ROOM / 2
    sheet.write(plots.centre_x, below, *_axis_name(names[0], plots.width), "center")
    if len(names) == 2:
        x = left - _AXIS_NAME_ROOM / 2 - 2
        sheet.write(x, plots.centre_y, *_axis_name(names[1], plots.height), "center", turned=90)


def _axis_name(name: str, room: float) -> tuple[str, TextStyle]:
    """It shrinks a little, and then loses what it has in brackets, before it is cut."""
    share = 0.99 * room / max(AXIS_NAME.width(name[:200]), 1)
    if share < 0.75 and (bare := re.fullmatch(r"(.+?) ?[(（][^(（]*[)）]", name[:200])):
        return _axis_name(bare[1], room)
    style = replace(AXIS_NAME, size=AXIS_NAME.size * min(max(share, 0.75), 1))
    return style.fitted(name, room), style
