"""The format, subject, preset and size of a figure, and what it compares or sweeps."""

import math
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from numbers import Integral, Real
from pathlib import Path
from typing import Any, Self

from knn_gui.core.inputs import is_whole
from knn_gui.core.limits import MAX_FRAMES, MAX_PIXELS
from knn_gui.core.settings import choice
from knn_gui.figures.style import Size
from knn_gui.figures.theme import DARK, GREYSCALE, LIGHT, Theme
from knn_gui.files.disk import PathLike
from knn_gui.messages import KnnError, _
from knn_gui.scene.comparison import Comparison, listed_ks

MIN_SIDE, MAX_SIDE = 100, 65_000
MIN_PACE, MAX_PACE = 0.02, 60.0
WIDE, _USUAL = Size(1920, 1080), Size(1600, 1200)


class Format(StrEnum):
    PNG = "png"
    SVG = "svg"
    PDF = "pdf"
    GIF = "gif"

    @classmethod
    def of(cls, path: PathLike) -> Self:
        try:
            return cls(Path(path).suffix.lower().removeprefix("."))
        except ValueError:
            raise KnnError(
                _("“{name}” is not the name of a figure.").format(name=Path(path).name),
                _("End it in .png, .svg, .pdf or .gif."),
            ) from None


class Subject(StrEnum):
    PICTURE = "picture"
    CURVE = "curve"
    CONFUSION = "confusion"
    STEPS = "steps"
    NEIGHBOURS = "neighbours"
    MISTAKES = "mistakes"
    DISTANCES = "distances"
    FOLDS = "folds"

    @property
    def is_the_test(self) -> bool:
        """Whether it shows the test alone, and so no query and no plane."""
        return self in (Subject.CURVE, Subject.CONFUSION, Subject.MISTAKES)

    @property
    def has_plot(self) -> bool:
        return self is Subject.PICTURE or self.is_series

    @property
    def is_series(self) -> bool:
        """Whether it takes several frames or pages."""
        return self in (Subject.STEPS, Subject.FOLDS)

    @property
    def usual_pace(self) -> float:
        return 2.5 if self.is_series else 0.5


class Preset(StrEnum):
    PAPER = "paper"
    SLIDE = "slide"
    GREYSCALE = "greyscale"
    DARK = "dark"

    @property
    def size(self) -> Size:
        """Of a figure with one plot, unless told."""
        return WIDE if self in (Preset.SLIDE, Preset.DARK) else _USUAL

    @property
    def theme(self) -> Theme:
        return {
            Preset.PAPER: replace(LIGHT, scale=1.05),
            Preset.SLIDE: replace(LIGHT, scale=1.28, tint=0.2),
            Preset.GREYSCALE: replace(GREYSCALE, scale=1.05),
            Preset.DARK: replace(DARK, scale=1.28),
        }[self]

    def theme_at(self, size: Size) -> Theme:
        """Marks grow in step with a large figure, and shrink less than a small one does."""
        # The length of a long, thin figure gives no room for taller text.
        area = min(size) * min(max(size), 3 * min(size))
        ratio = math.sqrt(area / math.prod(_USUAL))
        return replace(self.theme, scale=self.theme.scale * max(ratio, ratio**0.66))


@dataclass(frozen=True)
class Request:
    """None leaves the size and the pace to suit the rest."""

    format: Format = Format.PNG
    subject: Subject = Subject.PICTURE
    size: Size | None = None
    preset: Preset = Preset.PAPER
    transparent: bool = False
    comparison: Comparison | None = None
    sweep: tuple[int, ...] = ()
    pace: float | None = None
    """Seconds to a frame."""
    draws: int = 0
    """How often generated data is drawn again. A GIF shows each sample, and a still the last."""

    def __post_init__(self) -> None:
        is_gif, varied = self.format is Format.GIF, bool(self.sweep or self.comparison)
        if self.sweep and self.comparison:
            raise KnnError(_("A figure cannot both compare and sweep."), _("Leave one out."))
        if varied and self.subject not in (Subject.PICTURE, Subject.NEIGHBOURS):
            raise KnnError(
                _("Only the picture and the neighbours can be compared or swept."),
                _("Leave out the comparison or sweep, or choose the picture."),
            )
        if self.sweep and not is_gif:
            raise KnnError(_("A sweep is an animation."), _("End the file's name in .gif."))
        if self.subject is Subject.STEPS and self.format in (Format.PNG, Format.SVG):
            raise KnnError(
                _("The steps need a frame or a page each."),
                _("End the file's name in .gif or .pdf, or choose one step."),
            )
        if self.subject is Subject.FOLDS and self.format in (Format.PNG, Format.SVG):
            raise KnnError(
                _("The folds need a frame or a page each."),
                _("End the file's name in .gif or .pdf, or choose one fold."),
            )
        if self.draws and (self.sweep or self.subject is not Subject.PICTURE):
            raise KnnError(
                _("Only the picture can be drawn again, and not in a sweep."), _("Leave one out.")
            )
        if self.pace is not None and not self.is_animated:
            raise KnnError(
                _("Only an animation has a pace."),
                _("Leave out the pace, or make a GIF of several frames."),
            )
        if self.transparent and is_gif:
            raise KnnError(
                _("A GIF cannot have a transparent background."),
                _("Choose PNG, SVG or PDF, or keep the background."),
            )

    @property
    def is_animated(self) -> bool:
        return self.format is Format.GIF and bool(
            self.sweep or self.draws or self.subject.is_series
        )

    @classmethod
    def checked(
        cls,
        format: Format,
        *,
        figure: str | None = None,
        size: str | Sequence[int] | None = None,
        preset: str | None = None,
        transparent: bool = False,
        compare: str | Mapping[str, Iterable[Any]] | None = None,
        sweep: str | Iterable[int] | None = None,
        pace: float | None = None,
        draw_again: int | None = None,
    ) -> Self:
        """From a user's own words and numbers, as `render` takes them."""
        return cls(
            format,
            choice(Subject, "figure", figure, Subject.PICTURE),
            None if size is None else checked_size(size),
            choice(Preset, "preset", preset, Preset.PAPER),
            bool(transparent),
            None if compare is None else Comparison.of(compare),
            () if sweep is None else listed_ks(sweep),
            None if pace is None else _checked_pace(pace),
            0 if draw_again is None else _checked_draws(draw_again),
        )


def checked_size(given: str | Sequence[int]) -> Size:
    """From "1600x1200" or (1600, 1200)."""
    sides: Sequence[object] = list(given) if isinstance(given, Iterable) else []
    if isinstance(given, str) and (
        found := re.fullmatch(r" *(\d{1,18}) *[xX×] *(\d{1,18}) *", given)
    ):
        sides = [int(side) for side in found.groups()]
    whole = [int(side) for side in sides if isinstance(side, Integral)]
    if not len(sides) == len(whole) == 2:
        raise KnnError(
            _("The size cannot be {size!r}.").format(size=given),
            _("Give a width and a height in pixels, such as 1600x1200."),
        )
    size = Size(*whole)
    if size.width * size.height > MAX_PIXELS or not MIN_SIDE <= min(size) <= max(size) <= MAX_SIDE:
        remedy = _("Keep each side from {least} to {most:,}, and the whole to {limit} megapixels.")
        raise KnnError(
            _("A figure cannot be {width}×{height} pixels.").format(**size._asdict()),
            remedy.format(least=MIN_SIDE, most=MAX_SIDE, limit=MAX_PIXELS // 10**6),
        )
    return size


def _checked_draws(draws: Any) -> int:
    if is_whole(draws, at_least=1) and draws < MAX_FRAMES:
        return int(draws)
    raise KnnError(
        _("A sample cannot be drawn again {times!r} times.").format(times=draws),
        _("Give a whole number from 1 to {limit:,}.").format(limit=MAX_FRAMES - 1),
    )


def _checked_pace(pace: object) -> float:
    if isinstance(pace, Real) and MIN_PACE <= float(pace) <= MAX_PACE:
        return float(pace)
    raise KnnError(
        _("The pace cannot be {pace!r}.").format(pace=pace),
        _("Give the seconds for each frame, from {low:g} to {high:g}.").format(
            low=MIN_PACE, high=MAX_PACE
        ),
    )
