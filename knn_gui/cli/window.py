"""`knn-gui [SOURCE]`: the window."""

import gc
from typing import Any

import click

from knn_gui.cli import options
from knn_gui.cli.command import PROGRAM, command
from knn_gui.messages import N_


@command(
    N_("See how k-nearest-neighbours classification works. With no command, open the window."),
    example="sample:iris -k 7",
)
@click.argument("source", required=False)
@options.query_option
@options.k_option
@options.setting_options
@options.all_vote_option
@options.plane_option
@options.compare_option
@options.source_options
@click.version_option(
    package_name=PROGRAM, message=f"{PROGRAM} %(version)s", help=N_("Show the version.")
)
def window(source: str | None, **given: Any) -> int:
    from knn_gui.cli.choices import Choices
    from knn_gui.files.samples import OPENING_SAMPLE
    from knn_gui.files.source_kinds import SAMPLE_PREFIX

    usual = Choices(SAMPLE_PREFIX + OPENING_SAMPLE)
    choices = Choices(usual.source if source is None else source, **given)
    opened = None if source is None and choices == usual else choices.open(pictured=True)

    # Imports make only objects that last, and looking for garbage among them slows the start.
    gc.disable()
    try:
        from knn_gui.gui.app import run
    except ImportError as error:
        from knn_gui.gui.system.libraries import missing_library

        raise missing_library(error) from error
    finally:
        gc.freeze()
        gc.enable()

    return run(opened)
