"""The library, alone and in the whole project, as the manual installs it."""

import os
import re
import subprocess
import sys
import tomllib
from pathlib import Path

import platformdirs
import pytest

from tests.support.servers import environment
from tests.support.visitors import Visitor

ROOT = Path(__file__).parents[2]


def megabytes(folder):
    return sum(file.stat().st_size for file in folder.rglob("*") if file.is_file()) / 1e6


def test_the_library_has_the_projects_version_and_ranges():
    whole, library = (
        tomllib.loads((ROOT / at / "pyproject.toml").read_text())["project"] for at in (".", "library")
    )
    assert (library["name"], library["version"]) == (whole["name"], f"{whole['version']}+library")
    assert set(library["dependencies"]) < set(whole["dependencies"])
    assert library["optional-dependencies"]["gym"] == whole["optional-dependencies"]["gym"]


@pytest.fixture
def shell(tmp_path, shared_site):
    """Runs a script in a folder away from the checkout, and gives what it printed."""
    variables = environment(
        REPO=f"file://localhost{ROOT}",
        URL=shared_site("sqlite").url,
        PATH=f"{Path(sys.executable).resolve().parent}:{os.environ['PATH']}",
        PYTHONPATH="",
        PIP_CONSTRAINT=str(ROOT / "constraints.txt"),
        XDG_CONFIG_HOME=str(tmp_path / "config"),
        XDG_CACHE_HOME=str(tmp_path / "cache"),
        # The compiled kernels stay where they are.
        NUMBA_CACHE_DIR=os.environ.get("NUMBA_CACHE_DIR") or platformdirs.user_cache_dir("spider-daily"),
    )
    (tmp_path / "app.py").write_text("raise SystemExit('the wrong app')")

    def run(script):
        done = subprocess.run(
            ["bash", "-ec", script], cwd=tmp_path, env=variables, capture_output=True, text=True
        )
        assert done.returncode == 0, done.stderr
        return done.stdout

    return run


def blocks(language, page):
    return re.findall(rf"```{language}\n(.*?)```", (ROOT / "docs" / page).read_text(), re.DOTALL)


@pytest.mark.install
def test_the_manual_goes_from_nothing_to_a_mended_bot_on_a_dailys_board(tmp_path, shared_site, shell):
    site = shared_site("sqlite")
    for source in blocks("python", "bots.md"):
        (tmp_path / source.split()[1]).write_text(source)
    said = shell("\n".join(blocks("sh", "bots.md")))
    for line in "".join(blocks("text", "bots.md")).splitlines():
        assert re.search(f"^{'.*'.join(map(re.escape, line.split('…')))}$", said, re.MULTILINE), (line, said)
    assert Visitor(site).ranking(site.daily("black-widow-4"), kind="bot") == ["Tidy Bot"]


@pytest.mark.install
def test_the_library_alone_is_light_runs_its_examples_and_says_what_the_coach_needs(tmp_path, shell):
    alone, with_gym, _ = re.findall(r"`(pip install .*?)`", (ROOT / "docs/library.md").read_text())
    shell(f"python3 -m venv .venv; .venv/bin/{alone}")
    (packages,) = tmp_path.glob(".venv/lib/*/site-packages")
    assert not {"app", "fastapi", "numba", "numpy"} & {folder.name for folder in packages.iterdir()}
    assert megabytes(packages) - megabytes(packages / "pip") < 40

    shell(".venv/bin/spider-daily evaluate 1 --deals 1 --save .")
    assert "The end: " in shell(".venv/bin/spider-daily watch spider-4-benchmark-0.json")
    for command in ("evaluate 1 --explain", "report spider-4-benchmark-0.json"):
        assert 'pip install "git+$REPO"' in shell(f"! .venv/bin/spider-daily {command} 2>&1")

    examples = "\n".join(blocks("python", "library.md"))
    (tmp_path / "examples.py").write_text(examples)
    shell(f".venv/bin/{with_gym}")
    assert shell(".venv/bin/python examples.py").splitlines() == re.findall(r"# → (.*)", examples)
