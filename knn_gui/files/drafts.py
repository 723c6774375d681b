"""The hidden file that is written before it takes a file's place, and clearing away dead ones.

A draft is named after the process that writes it, since one that is killed cannot tidy up.
"""

import os
import platform
import re
import secrets
import time
import zlib
from contextlib import suppress
from pathlib import Path

_ENDING = ".knn-gui.tmp"
_DRAFT = re.compile(rf"\..*\.([0-9a-f]{{8}})-(\d{{1,9}})-[0-9a-f]{{8}}{re.escape(_ENDING)}")
_A_DAY = 24 * 60 * 60
"""A draft untouched for this long is dead, even if its machine cannot be asked."""


def draft_for(target: Path) -> Path:
    writer = f"{_machine()}-{os.getpid()}-{secrets.token_hex(4)}"
    return target.with_name(f".{target.name[:40]}.{writer}{_ENDING}")


def delete_dead_drafts(folder: Path) -> None:
    names: list[str] = []
    with suppress(OSError):
        # Unlike Path's, this listing is quick enough for a folder of many thousands.
        names = [name for name in os.listdir(folder) if name.endswith(_ENDING)]  # noqa: PTH208
    for match in filter(None, map(_DRAFT.fullmatch, names)):
        with suppress(OSError):
            if _is_dead(folder / match[0], machine=match[1], process=int(match[2])):
                (folder / match[0]).unlink()


def _is_dead(draft: Path, machine: str, process: int) -> bool:
    import psutil

    if machine == _machine() and not psutil.pid_exists(process):
        return True
    return draft.stat().st_mtime < time.time() - _A_DAY


def _machine() -> str:
    return f"{zlib.crc32(platform.node().encode(errors='replace')):08x}"
