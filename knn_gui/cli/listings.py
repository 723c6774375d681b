"""`knn-gui samples` and `knn-gui lessons`."""

from knn_gui.cli.command import COMMANDS, command
from knn_gui.cli.terminal import aligned, say
from knn_gui.messages import _


@command(COMMANDS["samples"])
def samples() -> None:
    from knn_gui.files.samples import SAMPLES
    from knn_gui.files.sources import SAMPLE_PREFIX

    rows = [(SAMPLE_PREFIX + name, sample.description) for name, sample in SAMPLES.items()]
    credits = [(name, sample.credit) for name, sample in SAMPLES.items() if sample.is_borrowed]
    say([*aligned(rows, left=(0, 1)), "", _("Credit:"), *aligned(credits, left=(0, 1))])


@command(COMMANDS["lessons"])
def lessons() -> None:
    from knn_gui.files.sources import LESSON_PREFIX, lesson_names, lesson_title

    rows = [(LESSON_PREFIX + name, lesson_title(name)) for name in lesson_names()]
    say(aligned(rows, left=(0, 1)))
