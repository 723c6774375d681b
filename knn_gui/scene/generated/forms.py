"""The figures on which classes lie before noise is added. Each can be sampled, and has a density.

A density is that of a class's points once Gaussian noise is added, with the standard deviation
`blur`. It is given as its logarithm, which still tells classes apart far from every point.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Protocol

import numpy as np

from knn_gui.core.arrays import Floats, Rows
from knn_gui.core.fast.threads import blocks

_CELLS = 1 << 16
_LEAST_BEADS, _MOST_BEADS = 48, 2048
_SHARPEST_RIM = 1e-3
_RIM = np.linspace(-7, 25, 257)
"""Where a disc's density is worked out: in standard deviations outside its rim."""


class Chance(Protocol):
    """The part of NumPy's Generator that sampling needs."""

    def random(self, size: int | tuple[int, int], /) -> Floats: ...

    def integers(self, high: Any, /) -> Any: ...

    def standard_normal(self, size: tuple[int, int], /) -> Floats: ...


class Form(Protocol):
    def sample(self, codes: Rows, chance: Chance) -> Floats:
        """A place for each point, on the figure of its class."""

    def log_density(self, places: Floats, code: int, blur: float) -> Floats: ...


@dataclass(frozen=True)
class Spots:
    centres: Floats
    """Shape (classes, spots, 2)."""

    def sample(self, codes: Rows, chance: Chance) -> Floats:
        spots = chance.integers(np.full(len(codes), self.centres.shape[1]))
        return np.asarray(self.centres[codes, spots])

    def log_density(self, places: Floats, code: int, blur: float) -> Floats:
        return _log_gaussians(places, self.centres[code], blur)


@dataclass(frozen=True)
class Curves:
    trace: Callable[[Rows, Floats], Floats]
    """The place on each class's curve, at a share of its points from 0 to 1."""

    def sample(self, codes: Rows, chance: Chance) -> Floats:
        return self.trace(codes, chance.random(len(codes)))

    def log_density(self, places: Floats, code: int, blur: float) -> Floats:
        """Gaussians that lie closer together than their width add up to a smooth ridge."""
        length = _LEAST_BEADS * np.hypot(*np.diff(self._beads(code, _LEAST_BEADS), axis=0).T).max()
        count = min(max(math.ceil(length / blur), _LEAST_BEADS), _MOST_BEADS)
        return _log_gaussians(places, self._beads(code, count), max(blur, length / count / 2))

    def _beads(self, code: int, count: int) -> Floats:
        return self.trace(np.full(count, code), (np.arange(count, dtype=np.float64) + 0.5) / count)


@dataclass(frozen=True)
class Rings:
    """Round the origin."""

    radii: Floats

    def sample(self, codes: Rows, chance: Chance) -> Floats:
        return polar(self.radii[codes], math.tau * chance.random(len(codes)))

    def log_density(self, places: Floats, code: int, blur: float) -> Floats:
        from scipy.special import i0e

        out, radius = np.hypot(*places.T) / blur, self.radii[code] / blur
        return np.asarray(
            np.log(i0e(out * radius) / (math.tau * blur**2)) - (out - radius) ** 2 / 2
        )


@dataclass(frozen=True)
class Discs:
    centres: Floats
    radii: Floats

    def sample(self, codes: Rows, chance: Chance) -> Floats:
        out = self.radii[codes] * np.sqrt(chance.random(len(codes)))
        return np.asarray(self.centres[codes] + polar(out, math.tau * chance.random(len(codes))))

    def log_density(self, places: Floats, code: int, blur: float) -> Floats:
        """The chance that noise leads from a place into the disc is a noncentral chi-square's."""
        from scipy.special import chndtr

        area = math.pi * self.radii[code] ** 2
        blur = max(blur, _SHARPEST_RIM * self.radii[code])
        radius = self.radii[code] / blur
        beyond = np.hypot(*(places - self.centres[code]).T) / blur - radius
        inside = chndtr(radius**2, 2, (radius + _RIM) ** 2)
        # Without a Gaussian's own fall, what is left changes slowly enough to interpolate.
        rims, inside = _RIM[inside > 0], inside[inside > 0]
        rest = np.interp(beyond, rims, np.log(inside / area) + rims.clip(0) ** 2 / 2)
        return np.asarray(rest - beyond.clip(0) ** 2 / 2)


@dataclass(frozen=True)
class Squares:
    corners: Floats
    """The lower left of each."""
    owners: Rows
    side: float

    def sample(self, codes: Rows, chance: Chance) -> Floats:
        owned = np.bincount(self.owners)
        firsts = owned.cumsum() - owned
        chosen = firsts[codes] + chance.integers(owned[codes])
        squares = np.argsort(self.owners, kind="stable")[chosen]
        return np.asarray(self.corners[squares] + self.side * chance.random((len(codes), 2)))

    def log_density(self, places: Floats, code: int, blur: float) -> Floats:
        from scipy.special import log_ndtr

        def log_chance_of_landing(corner: Floats) -> Floats:
            away = abs(places - corner - self.side / 2)
            near, far = (log_ndtr((edge * self.side - away) / blur) for edge in (0.5, -0.5))
            return np.asarray((near + np.log1p(-np.exp(far - near))).sum(axis=1))

        own = self.corners[self.owners == code]
        total = np.logaddexp.reduce([log_chance_of_landing(corner) for corner in own])
        return np.asarray(total - math.log(len(own) * self.side**2))


def polar(radius: float | Floats, angle: Floats) -> Floats:
    return np.column_stack([radius * np.cos(angle), radius * np.sin(angle)])


def _log_gaussians(places: Floats, centres: Floats, blur: float) -> Floats:
    """The density of equally likely Gaussians."""
    logs = np.empty(len(places))
    (x, y), (across, up) = places.T / blur, centres.T[:, :, None] / blur
    for part in blocks(len(places), _CELLS // len(centres)):
        squares = (x[part] - across) ** 2 + (y[part] - up) ** 2
        least = squares.min(axis=0)
        falls = ((least - squares) / 2).clip(-80).astype(np.float32)
        logs[part] = np.log(np.exp(falls).sum(axis=0)) - least / 2
    return logs - math.log(len(centres) * math.tau * blur**2)
