"""The distinct places among the points, so that a pile of duplicates is searched as one."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray

from knn_gui.core.arrays import Counts, Floats, Rows
from knn_gui.core.fast.threads import blocks
from knn_gui.core.knn import as_near
from knn_gui.core.limits import MAX_ROWS
from knn_gui.core.neighbours import Neighbours

ROW_BITS = (1 << MAX_ROWS.bit_length()) - 1
"""The low bits of a sort key, which hold the row."""
_SMALL_PILE = 4
_CELLS = 1 << 16


@dataclass(frozen=True, eq=False)
class Sites:
    """The rows at site `i` are `rows[starts[i]:][:sizes[i]]`, earliest first."""

    rows: Rows
    starts: Counts
    sizes: Counts

    @classmethod
    def of(cls, points: Floats, small_pile: int = _SMALL_PILE) -> Self | None:
        """The sites of the points, or None where no pile of duplicates is more than small."""
        keys = _fingerprints(points).view(np.int64)
        ascending = np.sort(keys)
        if not (ascending[small_pile:] == ascending[:-small_pile]).any():
            return None
        # With the row in its low bits, a plain sort is a stable one, and much quicker.
        keys = keys & ~ROW_BITS | np.arange(len(points))
        keys.sort()
        rows = (keys & ROW_BITS).astype(np.intp)
        new = np.ones(len(rows), bool)
        for part in blocks(len(rows) - 1, _CELLS // points.shape[1]):
            run = points.take(rows[part.start : part.stop + 1], axis=0).view(np.uint64)
            new[1:][part] = (run[1:] != run[:-1]).any(axis=1)
        starts = np.flatnonzero(new)
        return cls(rows, starts, np.diff(starts, append=len(rows)))

    def firsts(self) -> Rows:
        """For each row, the first at its site."""
        firsts = np.empty_like(self.rows)
        firsts[self.rows] = self.rows[self.starts].repeat(self.sizes)
        return firsts

    def earliest(self, count: int) -> Rows:
        """The first `count` rows at each site. No later row is ever among `count` neighbours."""
        return self.rows[_ranges(self.starts, np.minimum(self.sizes, count))]

    def reach(self, nearest: Neighbours, count: int) -> Floats:
        """How far out each line of sorted sites holds `count` rows; infinity if it never does."""
        enough = self.sizes[nearest.rows].cumsum(axis=1) >= count
        reach: Floats = np.where(enough, nearest.distances, np.inf).min(axis=1)
        return reach

    def unpacked(self, nearest: Neighbours, reach: Floats, count: int) -> Neighbours:
        """The rows at the sites within reach, on lines that are padded with infinite distances."""
        within = as_near(nearest.distances, reach[:, None])
        sizes = np.minimum(self.sizes[nearest.rows], count) * within
        widths = sizes.sum(axis=1)
        used = np.arange(widths.max()) < widths[:, None]
        distances, rows = np.full(used.shape, np.inf), np.full(used.shape, -1)
        distances[used] = nearest.distances[within].repeat(sizes[within])
        rows[used] = self.rows[_ranges(self.starts[nearest.rows[within]], sizes[within])]
        return Neighbours(distances, rows)


def _fingerprints(points: Floats) -> NDArray[np.uint64]:
    """A number for each row that equal rows share. A chance match only splits a site in two."""
    mixers = np.arange(1, points.shape[1] + 1, dtype=np.uint64) * np.uint64(0x9E3779B97F4A7C15)
    mixers = (mixers ^ mixers >> np.uint64(29)) * np.uint64(0xBF58476D1CE4E5B9) | np.uint64(1)
    keys = np.empty(len(points), np.uint64)
    for part in blocks(len(points), _CELLS // points.shape[1]):
        bits = points[part].view(np.uint64)
        keys[part] = (bits ^ bits >> np.uint64(32)) @ mixers
    return keys


def _ranges(starts: Counts, sizes: Counts) -> Counts:
    """The ranges of these starts and sizes, end to end."""
    shifts: Counts = starts - (sizes.cumsum() - sizes)
    return shifts.repeat(sizes) + np.arange(int(sizes.sum()))
