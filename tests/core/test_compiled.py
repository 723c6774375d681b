import os
import subprocess
import sys

import pytest

KERNELS = """
from knn_gui.core.fast.compiled import kernel
from rules import rule

@kernel
def apply(x):
    return rule(x)

def rehearse():
    apply(0)
"""
PROGRAM = """
from numba.core import event
from knn_gui.core.fast.compiled import load_kernels
from kernels import apply, rehearse

waits = []
with event.install_recorder("numba:compile") as compiles:
    load_kernels([apply], rehearse, waits.append)
print("here" if compiles.buffer else "child" if waits else "cached", apply(1))
"""


@pytest.fixture
def run(tmp_path):
    (tmp_path / "program.py").write_text(PROGRAM)
    (tmp_path / "kernels.py").write_text(KERNELS)

    def run(rule, **environment):
        (tmp_path / "rules.py").write_text(f"def rule(x):\n    return {rule}\n")
        return subprocess.check_output(
            [sys.executable, "-B", "program.py"],
            cwd=tmp_path,
            env=os.environ | environment,
            text=True,
        ).split()

    return run


def test_a_child_fills_the_cache_which_is_used_until_a_rule_in_another_file_changes(run):
    assert run("x + 1") == ["child", "2"]
    assert run("x + 1") == ["cached", "2"]
    assert run("x + 2") == ["child", "3"]


@pytest.mark.skipif(sys.platform != "linux", reason="the user's cache folder is set the XDG way")
def test_kernels_run_where_no_cache_can_be_written(run, tmp_path):
    # A file in the way stops even root from making the folder.
    blocked = tmp_path / "__pycache__"
    blocked.touch()
    assert run("x + 1", XDG_CACHE_HOME=str(blocked), NUMBA_CACHE_DIR="") == ["here", "2"]


@pytest.mark.parametrize("suffix", ["nbc", "nbi"])
@pytest.mark.parametrize("share", [0, 0.5])
def test_a_cache_file_that_was_cut_short_is_compiled_again(run, tmp_path, suffix, share):
    run("x + 1", NUMBA_CACHE_DIR=str(tmp_path / "cache"))
    [file] = tmp_path.rglob(f"*.{suffix}")
    file.write_bytes(file.read_bytes()[: int(file.stat().st_size * share)])
    assert run("x + 1", NUMBA_CACHE_DIR=str(tmp_path / "cache")) == ["child", "2"]
    assert run("x + 1", NUMBA_CACHE_DIR=str(tmp_path / "cache")) == ["cached", "2"]
