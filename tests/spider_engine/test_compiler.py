"""The real `compiler.py` with two tiny kernels, in a copy, so that compiling takes a moment only."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from spider_engine import compiler

NO_HOME = Path(os.devnull, "home")
CALLEE = """
from compiler import inner

@inner
def answer() -> int:
    return {}
"""
CALLER = """
from kernels.callee import answer
from compiler import kernel

@kernel
def ask() -> int:
    return answer()
"""


@pytest.fixture
def kernels(tmp_path):
    folder = tmp_path / "install" / "kernels"
    folder.mkdir(parents=True)
    shutil.copy(compiler.__file__, folder.parent)
    (folder / "callee.py").write_text(CALLEE.format(1))
    (folder / "caller.py").write_text(CALLER)
    return folder


def run(kernels, **settings):
    """The kernel's answer, and how many compilations the cache saved."""
    script = "from kernels.caller import ask; print(ask(), len(ask.stats.cache_hits))"
    inherited = {name: value for name, value in os.environ.items() if "CACHE" not in name}
    environment = inherited | {name: str(value) for name, value in settings.items()}
    command = [sys.executable, "-B", "-c", script]
    return subprocess.check_output(command, cwd=kernels.parent, env=environment, text=True).split()


@pytest.mark.slow
def test_the_cache_lies_outside_the_install_and_notices_a_change_in_another_file(kernels, tmp_path):
    home = tmp_path / "home"
    assert run(kernels, HOME=home) == ["1", "0"]
    [cache] = home.rglob("spider-daily")
    assert run(kernels, HOME=NO_HOME, NUMBA_CACHE_DIR=cache) == ["1", "1"]
    (kernels / "callee.py").write_text(CALLEE.format(2))
    assert run(kernels, HOME=home) == ["2", "0"]
    assert {path.suffix for path in kernels.rglob("*")} == {".py"}


def test_without_a_home_kernels_are_compiled_without_a_cache(kernels):
    assert run(kernels, HOME=NO_HOME) == ["1", "0"]
    assert {path.suffix for path in kernels.rglob("*")} == {".py"}


@pytest.mark.slow
def test_a_change_in_another_folder_of_kernels_keeps_the_cache(kernels, tmp_path):
    others = shutil.copytree(kernels, kernels.with_name("others"))
    assert run(kernels, HOME=tmp_path) == ["1", "0"]
    (others / "callee.py").write_text(CALLEE.format(2))
    assert run(kernels, HOME=tmp_path) == ["1", "1"]
