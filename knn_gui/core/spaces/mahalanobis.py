"""Mahalanobis distance: Euclidean distance, once the training rows are made a round cloud.

A difference counts for little along a direction in which the rows spread widely, whatever the
features' units and however they go together. So scaling makes no difference to it.
"""

import numpy as np

from knn_gui.core.arrays import Floats
from knn_gui.core.scaling import Scaler, centred_blocks
from knn_gui.core.spaces.space import Mapped, Operation, shares_of
from knn_gui.messages import N_, KnnError, _, ngettext

NO_SPREAD = 1e-10
"""An eigenvalue of the correlation matrix below this share of the largest is rounding."""
_LEAST_DEVIATION = 1e-100


class Mahalanobis(Mapped):
    title, phrase = N_("Mahalanobis"), N_("Mahalanobis distance")
    ignores_units = True

    def __init__(self, points: Floats, scaler: Scaler, p: float) -> None:
        super().__init__(points, scaler, p)
        self.check_size(*points.shape)
        self._centre = points[0]
        scatter = sum(block.T @ block for block in centred_blocks(points))
        covariance = np.asarray(scatter) / (len(points) - 1)
        deviations = np.sqrt(covariance.diagonal())
        deviations[deviations < _LEAST_DEVIATION] = np.inf
        values, vectors = np.linalg.eigh(covariance / deviations / deviations[:, None])
        kept = values > NO_SPREAD * values.max()
        self.left_out = int(np.count_nonzero(~kept))
        """How many directions have no spread, and so do not count."""
        # The symmetric root leaves each column nearest to its own feature, for `feature_parts`.
        root = vectors[:, kept] / np.sqrt(values[kept]) @ vectors[:, kept].T
        self.whitening: Floats = root / deviations[:, None]
        """A difference times this matrix is as long as the distance."""

    @classmethod
    def check_size(cls, rows: int, features: int) -> None:
        """With one row fewer, every point would be equally far from every other."""
        if rows < features + 2:
            headline = _(
                "Mahalanobis distance needs two more training rows than features: "
                "{needed:,}, not {rows:,}."
            )
            raise KnnError(
                headline.format(needed=features + 2, rows=rows),
                _("Use more points or fewer features, or choose another distance."),
            )

    @property
    def note(self) -> str | None:
        sentence = ngettext(
            "Mahalanobis distance leaves out {count} direction in which the points do not spread.",
            "Mahalanobis distance leaves out {count} directions in which the points do not spread.",
            self.left_out,
        )
        return sentence.format(count=self.left_out) if self.left_out else None

    def straightened(self, differences: Floats) -> Floats:
        flat = differences.reshape(-1, len(self.whitening)) @ self.whitening
        return flat.reshape(differences.shape)

    def places(self, rows: Floats) -> Floats:
        return self.straightened(rows - self._centre)

    def least_distance(self, lengths: Floats, queries: Floats) -> Floats:
        sizes = (np.abs(queries - self._centre) @ np.abs(self.whitening)).sum(axis=1)
        return np.asarray(lengths * (1 - 1e-9) - 1e-14 * sizes)

    def distances(self, queries: Floats, points: Floats) -> Floats:
        return np.asarray(np.linalg.norm(self.straightened(queries[:, None] - points), axis=-1))

    def feature_parts(self, query: Floats, points: Floats) -> Floats:
        return shares_of(self.straightened(query - points) ** 2)

    @property
    def inverse_code(self) -> list[str]:
        """NumPy that defines `inverse`, the inverse of the covariance of `X`."""
        lines = ["cov = np.cov(X, rowvar=False)"]
        if len(self.whitening) == 1:
            lines = ["cov = np.cov(X, rowvar=False).reshape(1, 1)"]
        if not self.left_out:
            return [*lines, "inverse = np.linalg.inv(cov)"]
        return [
            *lines,
            "# " + _("Directions with no spread are left out."),
            "spread = np.sqrt(cov.diagonal())",
            "spread[np.ptp(X, axis=0) == 0] = np.inf",
            "both = np.outer(spread, spread)",
            f"inverse = np.linalg.pinv(cov / both, {NO_SPREAD:g}) / both",
        ]

    def operations(self, query: Floats, points: Floats) -> list[Operation]:
        subtract = self.subtraction(query, points)
        whitened = self.straightened(self.scaler.within_range(query) - points)
        weighted = whitened @ self.whitening.T * self.scaler.divisor
        sums = (whitened**2).sum(axis=1)
        weigh = _(
            "Multiply the differences by the inverse of the covariance, so that those along "
            "which the points spread widely count for less."
        )
        add = _("Multiply each difference by its weighted self, and add up each row.")
        root = _("The square root of each sum is the Mahalanobis distance.")
        weighing = "\n".join([*self.inverse_code, "weighted = diff @ inverse"])
        return [
            subtract,
            Operation("covariance", _("Allow for the spread"), weigh, weighing, weighted, "w {}"),
            Operation(
                "combine", _("Sum"), add, "sums = (weighted * diff).sum(axis=1)", sums, _("sum")
            ),
            Operation("root", _("Take the root"), root, "distances = abs(sums) ** 0.5", sums**0.5),
        ]
