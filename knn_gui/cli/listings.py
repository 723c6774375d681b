"""`knn-gui samples` and `knn-gui lessons`."""

from knn_gui.cli.command import COMMANDS, command
from knn_gui.cli.terminal import say, table_lines
from knn_gui.messages import _


@command(COMMANDS["samples"])
def samples() -> None:
    from knn_gui.files.samples import SAMPLES
    from knn_gui.files.source_kinds import SAMPLE_PREFIX

    rows = [(SAMPLE_PREFIX + name, sample.description) for name, sample in SAMPLES.items()]
    credits = [(name, sample.credit) for name, sample in SAMPLES.items() if sample.is_borrowed]
    say([*_listing(rows), "", _("Credit:"), *_listing(credits)])


@command(COMMANDS["lessons"])
def lessons() -> None:
    from knn_gui.files.source_kinds import LESSON_PREFIX
    from knn_gui.files.sources import lesson_names, lesson_title

    say(_listing([(LESSON_PREFIX + name, lesson_title(name)) for name in lesson_names()]))


def _listing(entries: list[tuple[str, str]]) -> list[str]:
    from knn_gui.scene.table import Row, Table

    return table_lines(Table(("", ""), tuple(map(Row, entries)), word_columns=(0, 1)))
