"""The real compiler and cache on tiny kernels, each importing of which stands for a start of the engine."""

import os
import subprocess
import sys
import time
from importlib import import_module
from pathlib import Path

import pytest

from spider_engine import code_cache

NO_HOME = Path(os.devnull, "home")
CALLEE = """
from spider_engine.compiler import inner

@inner
def answer() -> int:
    return {}
"""
CALLER = """
from spider_engine.compiler import kernel
from .callee import answer

@kernel
def ask() -> int:
    return answer()
"""
COMPILED, LOADED = False, True
DAMAGE = {
    "empty": lambda content: b"",
    "cut off": lambda content: content[: len(content) // 2],
    "garbage": lambda content: content[::-1],
    "zeros inside": lambda content: content[:600] + bytes(400) + content[1000:],
}


def write_kernels(folder, answer):
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "callee.py").write_text(CALLEE.format(answer))
    (folder / "caller.py").write_text(CALLER)


@pytest.fixture
def kernels(tmp_path, monkeypatch):
    folder = tmp_path / "install" / "tiny_kernels"
    write_kernels(folder, 1)
    monkeypatch.syspath_prepend(folder.parent)
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    monkeypatch.setenv("HOME", str(tmp_path / "home"))
    for variable in ("XDG_CACHE_HOME", "NUMBA_CACHE_DIR"):
        monkeypatch.delenv(variable, raising=False)
    return folder


@pytest.fixture
def cache(kernels, tmp_path, monkeypatch):
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path / "cache"))
    return tmp_path / "cache"


def start():
    """The kernel's answer, and whether it and its callee both came from the cache."""
    code_cache._folder_for.cache_clear()
    try:
        caller = import_module("tiny_kernels.caller")
    finally:
        for name in ("tiny_kernels", "tiny_kernels.caller", "tiny_kernels.callee"):
            sys.modules.pop(name, None)
    return caller.ask(), bool(caller.ask.stats.cache_hits and caller.answer.stats.cache_hits)


def files_in(cache):
    files = sorted(path for path in cache.rglob("*") if path.is_file())
    assert files
    return files


def test_the_cache_lies_outside_the_install_and_notices_a_change_in_another_file(
    kernels, tmp_path, monkeypatch
):
    assert start() == (1, COMPILED)
    [cache] = (tmp_path / "home").rglob("spider-daily")
    with monkeypatch.context() as patch:
        patch.setenv("HOME", str(NO_HOME))
        patch.setenv("NUMBA_CACHE_DIR", str(cache))
        assert start() == (1, LOADED)
    write_kernels(kernels, 2)
    assert start() == (2, COMPILED)
    assert {path.suffix for path in kernels.rglob("*")} == {".py"}


def test_without_a_home_kernels_are_compiled_without_a_cache(kernels, monkeypatch):
    monkeypatch.setenv("HOME", str(NO_HOME))
    assert start() == (1, COMPILED)
    assert {path.suffix for path in kernels.rglob("*")} == {".py"}


def test_a_change_in_another_folder_of_kernels_keeps_the_cache(kernels):
    write_kernels(kernels.with_name("others"), 1)
    assert start() == (1, COMPILED)
    write_kernels(kernels.with_name("others"), 2)
    assert start() == (1, LOADED)


def test_another_version_of_numba_compiles_again(cache, monkeypatch):
    start()
    monkeypatch.setattr("numba.__version__", "0.1")
    assert start() == (1, COMPILED)


@pytest.mark.parametrize("damage", DAMAGE.values(), ids=list(DAMAGE))
def test_a_damaged_file_is_compiled_again_and_replaced(cache, damage):
    start()
    for file in files_in(cache):
        file.write_bytes(damage(file.read_bytes()))
        assert [start(), start()] == [(1, COMPILED), (1, LOADED)]


def test_processes_that_start_at_once_on_a_damaged_cache_all_work(kernels, cache):
    start()
    for file in files_in(cache):
        os.truncate(file, 100)
    command = [sys.executable, "-B", "-c", "from tiny_kernels.caller import ask; print(ask())"]
    processes = [
        subprocess.Popen(command, cwd=kernels.parent, stdout=subprocess.PIPE, text=True) for _ in "ab"
    ]
    assert [process.communicate()[0] for process in processes] == ["1\n", "1\n"]
    assert [start()[0], start()] == [1, (1, LOADED)]


def test_a_disk_that_fills_in_the_middle_of_saving_stops_nothing(kernels, cache):
    # In a process of its own, as the limit would also fail the writes of a site that runs in this one.
    script = """
import resource
resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000))
from tiny_kernels.caller import ask
print(ask(), bool(ask.stats.cache_hits))
"""
    command = [sys.executable, "-B", "-c", script]
    on_a_full_disk = subprocess.run(command, cwd=kernels.parent, capture_output=True, text=True)
    assert (on_a_full_disk.returncode, on_a_full_disk.stdout) == (0, f"1 {COMPILED}\n"), on_a_full_disk.stderr
    assert {file.stat().st_size for file in files_in(cache)} == {1000}
    assert [start(), start()] == [(1, COMPILED), (1, LOADED)]


def test_a_file_that_can_be_neither_read_nor_written_stops_nothing(cache):
    start()
    for file in files_in(cache):
        file.unlink()
        file.mkdir()
    assert start() == (1, COMPILED)


def test_new_sources_delete_only_our_own_folders_that_have_long_been_unused(kernels, cache):
    start()
    [in_use] = cache.iterdir()
    unused, foreign = cache / "kernels-0123456789abcdef", cache / "kernels-of-another-program"
    long_ago = time.time() - (code_cache.UNUSED_DAYS + 1) * 24 * 3600
    for folder in (in_use, unused, foreign):
        folder.mkdir(exist_ok=True)
        (folder / "code.nbc").touch()
        os.utime(folder, (long_ago, long_ago))
    start()
    assert unused.exists()
    write_kernels(kernels, 2)
    start()
    assert [folder.exists() for folder in (in_use, unused, foreign)] == [True, False, True]
