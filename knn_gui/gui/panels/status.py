"""The status bar: what the tool in hand does, and any work that is under way."""

from PySide6.QtWidgets import QProgressBar, QSizePolicy, QStatusBar

from knn_gui.gui.state.pane import LOADING
from knn_gui.gui.state.shared import SharedState, Tool
from knn_gui.gui.widgets.controls import link_button, named
from knn_gui.gui.widgets.labels import plain_label
from knn_gui.messages import N_, _, printable

_TOOL_HINTS = {
    Tool.QUERY: N_(
        "Click to classify · drag to move · right-click for more · ← → step k · wheel zooms"
    ),
    Tool.POINT: N_(
        "Click to add a point · drag to move · 1–9 choose its class · right-click for more"
    ),
    Tool.BRUSH: N_("Drag to paint points · 1–9 choose their class"),
    Tool.ERASE: N_("Click or drag over points and queries to erase them"),
}
_NOTICED_AFTER = 0.3
_MESSAGE_MILLISECONDS = 10_000


class StatusBar(QStatusBar):
    def __init__(self, state: SharedState) -> None:
        super().__init__(sizeGripEnabled=False)
        self._state = state
        self._hint = plain_label()
        self._hint.setContentsMargins(8, 0, 0, 0)
        self._hint.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self._work = plain_label(name="work_in_progress")
        self._bar = named(QProgressBar(textVisible=False), "work_progress", _("Progress"))
        self._bar.setFixedWidth(110)
        self._stop = link_button("stop_work", _("Stop"), state.scheduler.stop)
        self._resume = link_button("resume_work", _("Measure the error"), state.scheduler.resume)
        self.addWidget(self._hint, 1)
        for widget in (self._work, self._bar, self._stop, self._resume):
            self.addPermanentWidget(widget)
        self.setFixedHeight(self._stop.sizeHint().height() + 8)
        state.changed.connect(self.refresh)
        state.scheduler.progressed.connect(self.refresh)
        state.announced.connect(self._announce)
        self.refresh()

    def refresh(self) -> None:
        self._hint.setText(_(_TOOL_HINTS[self._state.mode.tool]))
        running = self._state.scheduler.progress(longer_than=_NOTICED_AFTER)
        told = [(job, done) for job, done in running if job.policy.activity]
        job, done = max(told, key=lambda pair: pair[0].policy.urgency, default=(None, 0.0))
        self._work.setText(_(job.policy.activity) if job else "")
        self._bar.setVisible(job is not None and job.policy is not LOADING)
        self._bar.setValue(round(100 * done))
        self._stop.setVisible(bool(job and job.policy.is_optional))
        self._resume.setVisible(job is None and self._state.scheduler.has_stopped)

    def _announce(self, message: str) -> None:
        self.showMessage(printable(message), _MESSAGE_MILLISECONDS)
