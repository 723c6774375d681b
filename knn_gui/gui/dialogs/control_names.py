"""Messages name the command line's options. The window says its own controls in their place."""

import re

from knn_gui.messages import N_, _

CONTROLS = {
    "--label": (N_("Label"),),
    "--labels": (N_("Labels file"),),
    "--test-labels": (N_("Labels file"),),
    "--features": (N_("Features"),),
    "--categories": (N_("Features"),),
    "--names": (N_("Names"),),
    "--test-column": (N_("Test rows"),),
    "--sheet": (N_("Sheet"),),
    "--separator": (N_("Separator"),),
    "--encoding": (N_("Encoding"),),
    "--header": (N_("Header row"), N_("Yes")),
    "--no-header": (N_("Header row"), N_("No")),
    "--totals": (N_("Rows of totals"), N_("Leave out")),
    "--no-totals": (N_("Rows of totals"), N_("Keep")),
    "--decimal": (N_("Decimal mark"),),
    "--decimal point": (N_("Decimal mark"), N_("Point, as in 1.5")),
    "--decimal comma": (N_("Decimal mark"), N_("Comma, as in 1,5")),
    "--image": (N_("Data"), N_("Images"), N_("Show rows as images")),
}
"""The way to each: a control and its value, or a path through the menus."""

_OPTION = re.compile(r"(?<![“\w-])--[a-z-]+(?: point| comma)?", re.ASCII)


def with_controls(text: str) -> str:
    """
    >>> with_controls("Choose --no-header, or set --separator.")
    'Choose “Header row > No”, or set “Separator”.'
    """

    def control(option: re.Match[str]) -> str:
        way = CONTROLS.get(option[0])
        return f"“{' > '.join(map(_, way))}”" if way else option[0]

    return _OPTION.sub(control, text)
