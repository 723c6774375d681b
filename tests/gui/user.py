"""Works a real window with mouse and key events, and reads what it shows."""

from contextlib import contextmanager

import numpy as np
from PySide6.QtCore import QPoint, QPointF, Qt, QTimer
from PySide6.QtGui import QAction, QKeySequence, QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QComboBox, QLineEdit, QMessageBox, QTabBar, QWidget

from tests import oracle

LEFT, MIDDLE, RIGHT = Qt.LeftButton, Qt.MiddleButton, Qt.RightButton
PATIENCE = 120_000
"""Long enough for the kernels' first compilation on a busy machine."""


class User:
    def __init__(self, qtbot, window):
        self.qtbot, self.window, self.state = qtbot, window, window.state
        window.resize(1280, 760)
        self.focus()

    def focus(self):
        self.window.activateWindow()
        self.qtbot.waitUntil(self.window.isActiveWindow)
        self.canvas.setFocus()

    def leave(self):
        for box in self.window.findChildren(QMessageBox):
            box.reject()
        self.state.document.load(self.state.document.lesson, "")
        self.window.close()
        self.window.deleteLater()

    # Looking

    @property
    def scene(self):
        return self.state.scene

    @property
    def canvas(self):
        return self.window.contents.canvas

    @property
    def verdict(self):
        return self.text("verdict")

    def part(self, name):
        """A widget by its object name; of several, the one that is shown."""
        found = self.window.findChildren(QWidget, name)
        return next((widget for widget in found if widget.isVisible()), found[0])

    def text(self, name):
        return self.part(name).text()

    def table(self, name):
        model = self.part(name).model()
        rows, columns = range(model.rowCount()), range(model.columnCount())
        return [[model.index(row, column).data() for column in columns] for row in rows]

    def limits(self):
        axes = self.canvas.figure.axes[0]
        return *axes.get_xlim(), *axes.get_ylim()

    def pixels(self):
        self.canvas.repaint()
        return np.array(self.canvas.buffer_rgba())[..., :3]

    def colour_at(self, x, y):
        spot = self.spot(x, y)
        return "#" + bytes(self.pixels()[spot.y(), spot.x()]).hex()

    def message(self):
        """Reads and closes the message box."""
        (box,) = [box for box in self.window.findChildren(QMessageBox) if box.isVisible()]
        text = f"{box.text()} {box.informativeText()}"
        box.accept()
        self.focus()
        return text

    def settle(self):
        """Wait until all that is shown is exact."""

        def is_settled():
            for canvas in (*self.window.contents.panes.canvases, self.part("error_curve")):
                canvas.repaint()
            return self.state.scheduler.is_idle

        self.qtbot.waitUntil(is_settled, timeout=PATIENCE)

    def brute_force(self):
        scene = self.scene
        voting = list(scene.voting)
        query = scene.queries[scene.active, voting]
        data = scene.training_data
        return oracle.classify(data.points[:, voting], data.codes, query, scene.settings)

    # The mouse

    def spot(self, x, y):
        across, up = self.canvas.figure.axes[0].transData.transform((x, y))
        ratio = self.canvas.device_pixel_ratio
        return QPoint(round(across / ratio), round(self.canvas.height() - up / ratio))

    def click(self, x, y, button=LEFT, modifiers=Qt.NoModifier):
        QTest.mouseClick(self.canvas, button, modifiers, self.spot(x, y))

    def hover(self, x, y):
        self.slide(self.canvas, self.spot(x, y))

    def slide(self, widget, spot):
        # Sent to the window, a move reaches the widget whether or not a button is down.
        QTest.mouseMove(self.window.windowHandle(), widget.mapTo(self.window, spot))

    def drag(self, *places, button=LEFT):
        with self.dragging(places[0], button) as move:
            for spot in [self.spot(*place) for place in places[1:]]:
                move(spot)

    @contextmanager
    def dragging(self, start, button=LEFT, widget=None):
        widget = widget or self.canvas
        spots = [start if isinstance(start, QPoint) else self.spot(*start)]

        def move(to):
            spots.append(to if isinstance(to, QPoint) else self.spot(*to))
            QTest.mouseMove(widget, spots[-1])

        QTest.mousePress(widget, button, Qt.NoModifier, spots[0])
        yield move
        QTest.mouseRelease(widget, button, Qt.NoModifier, spots[-1])

    def wheel(self, x, y, notches):
        spot, turn = QPointF(self.spot(x, y)), QPoint(0, 120 * notches)
        event = QWheelEvent(
            spot, spot, QPoint(), turn, Qt.NoButton, Qt.NoModifier, Qt.NoScrollPhase, False
        )
        QApplication.sendEvent(self.canvas, event)

    def press(self, name):
        QTest.mouseClick(self.part(name), LEFT)

    def tab(self, title):
        bar = self.part("tabs").findChild(QTabBar)
        index = [bar.tabText(i) for i in range(bar.count())].index(title)
        QTest.mouseClick(bar, LEFT, pos=bar.tabRect(index).center())
        QApplication.processEvents()

    def click_cell(self, name, row, column):
        table = self.part(name)
        spot = table.visualRect(table.model().index(row, column)).center()
        QTest.mouseClick(table.viewport(), LEFT, pos=spot)

    # Keys, menus and dialogs

    def keys(self, *keys):
        for key in keys:
            combination = QKeySequence(key)[0]
            target = QApplication.focusWidget() or self.canvas
            QTest.keyClick(target, combination.key(), combination.keyboardModifiers())

    def type(self, text):
        QApplication.focusWidget().selectAll()
        QTest.keyClicks(QApplication.focusWidget(), text)
        self.keys("Return")
        QApplication.processEvents()

    def type_in_cell(self, name, row, column, text):
        self.click_cell(name, row, column)
        self.part(name).setFocus()
        self.keys("F2")
        self.type(text)

    def choose(self, name, text):
        box = self.part(name)
        assert isinstance(box, QComboBox) and box.findText(text) >= 0
        box.setCurrentText(text)

    def action(self, name):
        return self.window.findChildren(QAction, name)[-1]

    def menu(self, name):
        assert self.action(name).isEnabled()
        self.action(name).trigger()

    @contextmanager
    def answering(self, *replies):
        """Each reply is called with the next dialog that opens, and must close it."""
        waiting, faults, busy = list(replies), [], []

        def look():
            dialog = QApplication.activeModalWidget()
            if dialog is None or dialog in busy or dialog.objectName() == "progress":
                return
            busy.append(dialog)
            try:
                assert waiting, f"An unexpected dialog: {dialog.windowTitle()}"
                waiting.pop(0)(dialog)
            except Exception as fault:
                faults.append(fault)
                dialog.reject()

        timer = QTimer(interval=5)
        timer.timeout.connect(lambda: QTimer.singleShot(0, look))
        timer.start()
        try:
            yield
            self.qtbot.waitUntil(lambda: not waiting or bool(faults))
        finally:
            timer.stop()
        if faults:
            raise faults[0]
        if QApplication.activeModalWidget() is None and self.window.isVisible():
            self.focus()

    def save_as(self, path):
        with self.answering(file_named(path)):
            self.menu("save_as")

    def open(self, path, *replies):
        with self.answering(file_named(path), *replies):
            self.keys("Ctrl+O")


def file_named(path):
    def reply(dialog):
        dialog.findChild(QLineEdit, "fileNameEdit").setText(str(path))
        dialog.accept()

    return reply


def button(text):
    def reply(box):
        (chosen,) = [each for each in box.buttons() if text in each.text().replace("&", "")]
        QTest.mouseClick(chosen, LEFT)

    return reply


def typing(*texts):
    def reply(dialog):
        for field, text in zip(dialog.findChildren(QLineEdit), texts, strict=True):
            field.setText(text)
        QTest.keyClick(dialog, Qt.Key_Return)

    return reply
