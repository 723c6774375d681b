"""See how k-nearest-neighbours classification works.

The public names are imported when first used, so that the command starts at once and nothing but
`show` loads Qt.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from knn_gui.core.classifier import KNNClassifier
    from knn_gui.core.evaluation import error_curve
    from knn_gui.figures.export import draw, render
    from knn_gui.files.scene_file import save
    from knn_gui.files.sources import load
    from knn_gui.gui.app import show
    from knn_gui.messages import KnnError
    from knn_gui.scene.generated.scenes import generate
    from knn_gui.scene.generated.true_error import true_error
    from knn_gui.scene.scene import Scene

__all__ = [
    "KNNClassifier",
    "KnnError",
    "Scene",
    "draw",
    "error_curve",
    "generate",
    "load",
    "render",
    "save",
    "show",
    "true_error",
]

_HOMES = {
    "KNNClassifier": "core.classifier",
    "KnnError": "messages",
    "Scene": "scene.scene",
    "draw": "figures.export",
    "error_curve": "core.evaluation",
    "generate": "scene.generated.scenes",
    "load": "files.sources",
    "render": "figures.export",
    "save": "files.scene_file",
    "show": "gui.app",
    "true_error": "scene.generated.true_error",
}

# Hidden from type checkers, which would otherwise accept any name at all.
if not TYPE_CHECKING:

    def __getattr__(name):
        if name not in _HOMES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)

    def __dir__():
        return sorted({*globals(), *__all__})
