"""Where a scene is drawn. A kind of plane is a subclass of `Plane`, listed in `PLANES`."""

from knn_gui.scene.planes import close_up, components, features
from knn_gui.scene.planes.basis import Basis, PlaneKind
from knn_gui.scene.planes.plane import Plane

__all__ = ["PLANES", "Basis", "Plane", "PlaneKind"]

PLANES: dict[PlaneKind, type[Plane]] = {
    PlaneKind.PAIR: features.Pair,
    PlaneKind.COMPONENTS: components.Components,
    PlaneKind.CLOSE_UP: close_up.CloseUp,
}
