"""What is fitted when a plane is chosen, and then holds through edits."""

from dataclasses import dataclass
from enum import StrEnum

from knn_gui.core.arrays import Floats, frozen
from knn_gui.scene.dataset import same_fields


class PlaneKind(StrEnum):
    PAIR = "pair"
    COMPONENTS = "components"
    CLOSE_UP = "close-up"


@dataclass(frozen=True, eq=False)
class Basis:
    """The directions of a plane. Its arrays have a value for each of the scene's features."""

    kind: PlaneKind
    directions: Floats
    """For each axis, how much every feature changes with one unit along it."""
    centre: Floats | None = None
    """Unless the axes are features: the row that is drawn at (0, 0)."""
    units: Floats | None = None
    """And what each feature is divided by, for the directions to be perpendicular."""
    shares: tuple[float, ...] = ()
    """Of components: each one's share of the variance."""
    classes: tuple[str, ...] = ()
    """Of a close-up: the rival and the winner."""
    is_rough: bool = False
    """Whether it was fitted on a sample of the rows, to stand in until all have been used."""

    def __post_init__(self) -> None:
        frozen(self.directions)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Basis) and same_fields(self, other)
