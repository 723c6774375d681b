import errno
import os
import stat
import subprocess
import sys
import threading

import pytest

from knn_gui.core import limits
from knn_gui.files.disk import atomic_write, check_not_input, read_view
from knn_gui.messages import Cancelled, KnnError

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX modes, links and pipes")


@pytest.fixture
def old(tmp_path):
    path = tmp_path / "work.txt"
    path.write_bytes(b"old")
    return path


def write(path):
    with atomic_write(path) as file:
        file.write(b"new")


def assert_untouched(old):
    assert old.read_bytes() == b"old"
    assert list(old.parent.iterdir()) == [old]


def test_the_old_file_stands_until_the_new_one_is_whole(old):
    with atomic_write(old) as file:
        file.write(b"new")
        file.flush()
        assert old.read_bytes() == b"old"
    assert old.read_bytes() == b"new"
    assert list(old.parent.iterdir()) == [old]


@pytest.mark.parametrize("interruption", [Cancelled, KeyboardInterrupt, RuntimeError])
def test_an_interrupted_write_leaves_no_trace(old, interruption):
    with pytest.raises(interruption), atomic_write(old) as file:
        file.write(b"half")
        raise interruption
    assert_untouched(old)


def test_the_next_write_clears_away_the_draft_of_a_killed_process_only(old):
    script = f"""
from knn_gui.files.disk import atomic_write
with atomic_write({str(old)!r}):
    print(flush=True)
    input()
"""
    other, theirs = old.with_name("other.txt"), old.with_name(".work.txt.1234abcd.tmp")
    theirs.touch()
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", script], **pipes) as writer:
        writer.stdout.readline()
        write(other)
        assert len(list(old.parent.iterdir())) == 4
        writer.kill()
    write(other)
    assert set(old.parent.iterdir()) == {old, other, theirs} and old.read_bytes() == b"old"


def test_a_full_disk(old, monkeypatch):
    def no_space(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", no_space)
    with pytest.raises(KnnError, match="disk is full"):
        write(old)
    assert_untouched(old)


def test_a_read_only_file_is_not_replaced(old):
    old.chmod(0o444)
    with pytest.raises(KnnError, match="read-only"):
        write(old)
    assert_untouched(old)


def test_bad_places_to_write(tmp_path):
    with pytest.raises(KnnError, match="does not exist"):
        write(tmp_path / "nowhere" / "work.txt")
    with pytest.raises(KnnError, match="is a folder"):
        write(tmp_path)
    with pytest.raises(KnnError, match="could not be written"):
        write(tmp_path / ("long" * 100))
    assert not list(tmp_path.iterdir())


def test_a_name_of_the_greatest_length(tmp_path):
    write(tmp_path / ("猫" * 85))
    assert read_view(tmp_path / ("猫" * 85)) == b"new"


@posix_only
def test_permissions_are_kept_and_links_are_followed(old):
    old.chmod(0o640)
    link = old.with_name("link")
    link.symlink_to(old)
    write(link)
    assert (link.is_symlink(), old.read_bytes()) == (True, b"new")
    assert stat.S_IMODE(old.stat().st_mode) == 0o640


@posix_only
def test_a_pipe_is_written_and_read_in_place(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    writer = threading.Thread(target=write, args=[tmp_path / "pipe"])
    writer.start()
    assert read_view(tmp_path / "pipe") == b"new"
    writer.join()


def test_bad_places_to_read(old, monkeypatch):
    with pytest.raises(KnnError, match="There is no file"):
        read_view(old.with_name("other"))
    with pytest.raises(KnnError, match="is a folder"):
        read_view(old.parent)
    monkeypatch.setattr(limits, "MAX_FILE_BYTES", 2)
    with pytest.raises(KnnError, match="limit"):
        read_view(old)


@posix_only
def test_an_output_is_never_its_own_input(old):
    old.with_name("soft").symlink_to(old)
    old.with_name("hard").hardlink_to(old)
    for name in ("work.txt", "soft", "hard", f"../{old.parent.name}/work.txt"):
        with pytest.raises(KnnError, match="would overwrite the input"):
            check_not_input(old.parent / name, None, "sample:iris", old)
    check_not_input(old.with_name("new"), old)
