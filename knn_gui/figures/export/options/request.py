"""The format, subject, preset and size of a figure, and what it compares or sweeps."""

import math
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from numbers import Integral, Real
from pathlib import Path
from typing import Any, Self

from knn_gui.core.limits import MAX_FRAMES, MAX_PIXELS
from knn_gui.core.settings import Settings, checked_k, choice, k_values
from knn_gui.figures.style import Size
from knn_gui.figures.theme import DARK, GREYSCALE, LIGHT, Theme
from knn_gui.files.disk import PathLike
from knn_gui.messages import KnnError, _
from knn_gui.messages.text import comma_items

COMPARABLE = ("k", "metric", "weights", "scaling")
MAX_PANELS = 12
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

    @property
    def is_the_test(self) -> bool:
        """Whether it shows the test alone, and so no query and no plane."""
        return self in (Subject.CURVE, Subject.CONFUSION, Subject.MISTAKES)

    @property
    def usual_pace(self) -> float:
        return 2.5 if self is Subject.STEPS else 0.5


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
class Comparison:
    setting: str
    values: tuple[Any, ...]

    @classmethod
    def of(cls, given: str | Mapping[str, Iterable[Any]]) -> Self:
        """From "k=1,15,101" or {"k": [1, 15, 101]}."""
        if isinstance(given, str):
            name, _equals, text = given.partition("=")
            given = {name.strip().lower(): text}
        if not isinstance(given, Mapping) or len(given) != 1 or not set(given) <= set(COMPARABLE):
            raise KnnError(
                _("A comparison is over one of: {settings}.").format(
                    settings=", ".join(COMPARABLE)
                ),
                _("Write it like k=1,15,101 or scaling=none,minmax."),
            )
        ((setting, wanted),) = given.items()
        if setting == "k":
            values: Sequence[Any] = checked_ks(wanted)
        else:
            names = comma_items(wanted) if isinstance(wanted, str) else wanted
            usual = getattr(Settings(), setting)
            values = [
                choice(type(usual), setting, str(name).strip(), usual) for name in _several(names)
            ]
        if not 2 <= len(set(values)) == len(values) <= MAX_PANELS:
            raise KnnError(
                _("A comparison needs from 2 to {limit} values, all different.").format(
                    limit=MAX_PANELS
                ),
                _("Write it like k=1,15,101 or scaling=none,minmax."),
            )
        return cls(setting, tuple(values))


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
        if self.pace is not None and not self.is_animated:
            raise KnnError(
                _("Only an animation has a pace."),
                _("Leave out the pace, or make a GIF of a sweep or of the steps."),
            )
        if self.transparent and is_gif:
            raise KnnError(
                _("A GIF cannot have a transparent background."),
                _("Choose PNG, SVG or PDF, or keep the background."),
            )

    @property
    def is_animated(self) -> bool:
        return self.format is Format.GIF and (bool(self.sweep) or self.subject is Subject.STEPS)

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
    ) -> Self:
        """From a user's own words and numbers, as `render` takes them."""
        return cls(
            format,
            choice(Subject, "figure", figure, Subject.PICTURE),
            None if size is None else checked_size(size),
            choice(Preset, "preset", preset, Preset.PAPER),
            bool(transparent),
            None if compare is None else Comparison.of(compare),
            () if sweep is None else checked_ks(sweep),
            None if pace is None else _checked_pace(pace),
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


def checked_ks(given: str | Iterable[int]) -> tuple[int, ...]:
    """The values of k for panels or frames, from "1..25", "1,3,7" or any whole numbers."""
    ks: list[int] = []
    for k in _several(k_values(given) if isinstance(given, str) else given):
        ks.append(checked_k(k))
        if len(ks) > MAX_FRAMES:
            raise KnnError(
                _("There are more values of k than the limit of {limit} frames.").format(
                    limit=MAX_FRAMES
                ),
                _("Give fewer values."),
            )
    if not ks:
        raise KnnError(_("No k is given."), _("Give values such as 1..25 or 1,3,7."))
    return tuple(ks)


def _several(given: object) -> Iterable[object]:
    return given if isinstance(given, Iterable) else [given]


def _checked_pace(pace: object) -> float:
    if isinstance(pace, Real) and MIN_PACE <= float(pace) <= MAX_PACE:
        return float(pace)
    raise KnnError(
        _("The pace cannot be {pace!r}.").format(pace=pace),
        _("Give the seconds for each frame, from {low:g} to {high:g}.").format(
            low=MIN_PACE, high=MAX_PACE
        ),
    )
