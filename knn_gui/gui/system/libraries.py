"""The message for a missing system library. This imports no Qt, which may be what fails."""

from knn_gui.messages import KnnError, _


def missing_library(reason: Exception) -> KnnError:
    return KnnError(
        _("A system library that Qt needs is missing: {reason}").format(reason=reason),
        _("Install the package that holds it. On Debian and Ubuntu, scripts/run lists them."),
    )
