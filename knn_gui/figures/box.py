"""A rectangle that is laid out by hand, measured from the top left."""

from dataclasses import dataclass, replace
from typing import Self


class DoesNotFit(Exception):
    """The parts of a figure do not fit, and need a smaller scale."""


@dataclass(frozen=True)
class Box:
    left: float
    top: float
    width: float
    height: float

    @property
    def right(self) -> float:
        return self.left + self.width

    @property
    def bottom(self) -> float:
        return self.top + self.height

    @property
    def centre_x(self) -> float:
        return self.left + self.width / 2

    @property
    def centre_y(self) -> float:
        return self.top + self.height / 2

    def inset(self, left: float = 0, top: float = 0, right: float = 0, bottom: float = 0) -> Self:
        width, height = self.width - left - right, self.height - top - bottom
        return replace(self, left=self.left + left, top=self.top + top, width=width, height=height)

    def at_least(self, width: float, height: float) -> Self:
        if self.width < width or self.height < height:
            raise DoesNotFit
        return self
