"""The View menu: where the picture looks, what it shows, and in which language."""

from collections.abc import Callable
from functools import partial

from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QMenu, QTableView, QTabWidget, QWidget

from knn_gui.figures.fonts import font_advice
from knn_gui.gui.canvas.pointer import Pointer
from knn_gui.gui.commands.base import Commands
from knn_gui.gui.commands.panes import PaneCommands
from knn_gui.gui.commands.planes import PlaneCommands
from knn_gui.gui.state.shared import SharedState
from knn_gui.gui.storage import preferences
from knn_gui.messages import LANGUAGES, _, language, set_language
from knn_gui.scene.maps import MAX_VORONOI_POINTS, has_voronoi
from knn_gui.scene.scene import Layer
from knn_gui.scene.wording import LAYER_NAMES

_ZOOM_A_STEP = 1.4
_PARTS_OF_THE_VOTE = Layer.POINTS, Layer.QUERIES, Layer.NEIGHBOURS, Layer.NEIGHBOURHOOD, Layer.RANKS


class ViewCommands(Commands):
    def __init__(self, home: QWidget, state: SharedState, menu: QMenu, pointer: Pointer) -> None:
        super().__init__(home, state, menu)
        self.fit = self.add(
            "fit",
            _("&Fit"),
            partial(state.look, view=None),
            _("Bring every point and query into view."),
            keys=("Ctrl+0", "0"),
            icon="fit",
        )
        self.add(
            "zoom_in",
            _("Zoom &in"),
            partial(pointer.zoom, _ZOOM_A_STEP),
            keys=(QKeySequence.StandardKey.ZoomIn, "Ctrl+="),
        )
        self.add(
            "zoom_out",
            _("Zoom &out"),
            partial(pointer.zoom, 1 / _ZOOM_A_STEP),
            keys=QKeySequence.StandardKey.ZoomOut,
        )
        self.planes = PlaneCommands(home, state, menu.addMenu(_("Plan&e")))
        PaneCommands(home, state, menu.addMenu(_("Side &by side")))
        menu.addSeparator()
        self._layer(
            Layer.REGIONS,
            "D",
            _("Tint each place by the class that wins there."),
            lambda: state.scene.axes,
        )
        self._layer(
            Layer.SHADING,
            "Shift+D",
            _("Deepen the tint where the winner has more of the vote."),
            lambda: state.scene.axes and Layer.REGIONS in state.scene.layers,
        )
        self._layer(
            Layer.VORONOI,
            "V",
            _(
                "Each point’s cell at k = 1, for Euclidean distance and up to {limit:,} points."
            ).format(limit=MAX_VORONOI_POINTS),
            lambda: has_voronoi(state.analysis),
        )
        self._layer(Layer.GRID, "G")
        self._layer(Layer.ERRORS, "M", _("Ring each point that the test gets wrong."))
        self._layer(
            Layer.TRUTH,
            "T",
            _("Of generated data: the best boundary, and the error on endless new points."),
            lambda: state.scene.data.recipe,
        )
        menu.addSeparator()
        for layer in _PARTS_OF_THE_VOTE:
            self._layer(layer)
        self._layer(Layer.NAMES, enabled=lambda: state.scene.has_names)
        self._layer(Layer.CURVE, "C", _("Make the error curve large, also in Present and figures."))
        self._layer(
            Layer.DISTANCES, "H", _("Chart how far all points are from the query, by class.")
        )
        menu.addSeparator()
        self._tabs = menu.addMenu(_("&Tabs"))
        # Whoever looks for this menu may not read the language in use.
        languages = menu.addMenu("&Language / 语言")
        for code, name in LANGUAGES.items():
            is_spoken = partial(lambda code: language() == code, code)
            self.add(
                f"language_{code}",
                name,
                partial(self._speak, code),
                checked=is_spoken,
                menu=languages,
            )

    def add_tabs(self, tabs: QTabWidget) -> None:
        """Left and Right belong to k, so the tabs need keys of their own."""

        def go_to(index: int) -> None:
            if not self.state.mode.presenting:  # The large curve stands in their place.
                self.state.show_layer(Layer.CURVE, False)
            tabs.setCurrentIndex(index)
            for table in tabs.currentWidget().findChildren(QTableView):
                table.setFocus()

        for index in range(tabs.count()):
            title, keys = tabs.tabText(index), f"Ctrl+{index + 1}"
            self.add(f"tab_{index}", title, partial(go_to, index), keys=keys, menu=self._tabs)

    def _layer(
        self,
        layer: Layer,
        key: str = "",
        hint: str = "",
        enabled: Callable[[], object] | None = None,
    ) -> None:
        def is_shown() -> bool:
            return layer in self.state.scene.layers

        self.add(
            f"show_{layer}",
            _(LAYER_NAMES[layer]),
            lambda: self.state.show_layer(layer, not is_shown()),
            hint,
            keys=key or (),
            enabled=enabled,
            checked=is_shown,
        )

    def _speak(self, code: str) -> None:
        preferences.remember_language(code)
        set_language(code)
        advice = font_advice([LANGUAGES[code]])
        self.state.tell((advice,) if advice else ())
