"""The colours and the size of marks that a picture is drawn in."""

from dataclasses import dataclass
from functools import lru_cache

from matplotlib.colors import to_hex, to_rgb

from knn_gui.scene.dataset import Dataset

BAYES_WIDTH, BAYES_DASHES = 1.7, (5.5, 3.0)
GHOST_WIDTH, GHOST_OPACITY = 0.6, 0.3

# None is white, which would look like a held-out point or an undecided query.
_GREYS = ("#1a1a1a", "#c4c4c4", "#787878", "#4a4a4a", "#a0a0a0")
_DARKEST_GREY_TINT = "#b4b4b4"


@dataclass(frozen=True)
class Theme:
    paper: str = "#ffffff"
    ink: str = "#1c2330"
    muted: str = "#5d6879"
    rule: str = "#c3cad5"
    """Frames and other lines that should not draw the eye."""
    boundary: str = "#5d6879"
    accent: str = "#2a76d2"
    alarm: str = "#c81e3a"
    truth: str = "#8236b3"
    """What is known only of generated data: the Bayes boundary and the true error."""
    tint: float = 0.16
    """How much of a class's colour its region takes."""
    scale: float = 1.0
    """The size of text, markers and lines."""
    greyscale: bool = False

    @property
    def is_dark(self) -> bool:
        return luminance(self.paper) < 0.4

    def fills(self, data: Dataset) -> list[str]:
        """What each class's marker is filled with."""
        if self.greyscale:
            return [_GREYS[code % len(_GREYS)] for code in range(len(data.classes))]
        return [_visible(point_class.colour, self.is_dark) for point_class in data.classes]

    def strokes(self, data: Dataset) -> list[str]:
        """The colour of each class's lines, which must show even where its fill is white."""
        return [self.ink] * len(data.classes) if self.greyscale else self.fills(data)

    def tints(self, data: Dataset) -> list[str]:
        """The colour of each class's region."""
        if self.greyscale:
            return _grey_tints(len(data.classes))
        return [mixed(self.paper, fill, self.tint) for fill in self.fills(data)]

    def lettering(self, colour: str) -> str:
        """A class's colour, moved towards the ink until text in it is easy to read."""
        contrast = abs(luminance(colour) - luminance(self.paper))
        return mixed(colour, self.ink, min(max(0.0, (0.58 - contrast) * 1.3), 1.0))


@lru_cache(maxsize=4096)
def mixed(first: str, second: str, share: float) -> str:
    """`first` with a `share` of `second`."""
    red, green, blue = (
        a + (b - a) * share for a, b in zip(to_rgb(first), to_rgb(second), strict=True)
    )
    return to_hex((red, green, blue))


@lru_cache(maxsize=1024)
def luminance(colour: str) -> float:
    red, green, blue = to_rgb(colour)
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def _grey_tints(count: int) -> list[str]:
    """Evenly spread, with dark and light in turn, so that classes next in order differ most."""
    order = [(count // 2 if code % 2 else count) - 1 - code // 2 for code in range(count)]
    return [mixed("#ffffff", _DARKEST_GREY_TINT, step / max(count - 1, 2)) for step in order]


def _visible(colour: str, on_dark: bool) -> str:
    """The colour, unless it would vanish into the paper."""
    if on_dark:
        return mixed(colour, "#ffffff", max(0.0, 0.56 - luminance(colour)))
    return mixed(colour, "#000000", max(0.0, luminance(colour) - 0.8))


LIGHT = Theme()
DARK = Theme(
    paper="#191d24",
    ink="#eef1f6",
    muted="#a3adbd",
    rule="#414a58",
    boundary="#a3adbd",
    accent="#6cb0ff",
    alarm="#ff6b81",
    truth="#bd7bff",
    tint=0.22,
)
GREYSCALE = Theme(
    ink="#000000",
    muted="#404040",
    rule="#808080",
    boundary="#303030",
    accent="#000000",
    alarm="#000000",
    truth="#000000",
    greyscale=True,
)
