"""Where a scene is drawn. A kind of plane is a subclass of `Plane`, listed in `PLANES`."""

from knn_gui.scene.planes import features
from knn_gui.scene.planes.plane import Plane

__all__ = ["PLANES", "Plane"]

PLANES: list[type[Plane]] = [features.Strip, features.Pair]
"""A scene is drawn on the first that suits it."""
