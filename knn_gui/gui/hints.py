"""Words on the canvas: what to do when it is empty, and why its geometry is not to be trusted."""

from knn_gui.figures.pen import Pen
from knn_gui.figures.picture import Picture
from knn_gui.messages import _
from knn_gui.scene.wording import geometry_note


def draw_hints(pen: Pen, picture: Picture) -> None:
    scene, theme = picture.scene, picture.theme
    width = pen.corners[1, 0] - pen.corners[0, 0]

    def fitted(text: str, size: float, bold: bool = False) -> float:
        return size * min(1.0, 0.96 * width / pen.text_width(text, size, bold))

    if len(scene.data) == 0:
        x, y = pen.corners.mean(axis=0)
        lines = (
            (_("Add some points"), 17, theme.ink, 26),
            (
                _("Choose a class above, then click with Point or drag with Brush."),
                10.5,
                theme.muted,
                0,
            ),
            (
                _("Or drop a table here, or open a sample from the Data menu."),
                10.5,
                theme.muted,
                -18,
            ),
        )
        for text, size, colour, rise in lines:
            bold = colour == theme.ink
            pen.text((x, y + rise * pen.unit), text, fitted(text, size, bold), colour, bold=bold)
        return
    # A stretched neighbourhood needs no excuse while none is drawn.
    applies = not picture.plane.hides_nothing or (picture.is_decided and picture.analysis.vote)
    if applies and scene.view and (note := geometry_note(picture.plane, scene.view.unit_ratio)):
        right, top = pen.corners[1]
        pen.unclipped().text(
            (right, top + 8 * pen.unit), note, fitted(note, 8.5), theme.muted, align=1
        )
