"""The library without the server, as the manual installs it."""

import os
import re
import subprocess
import sys
import tomllib
from pathlib import Path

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


@pytest.mark.install
def test_the_manual_goes_from_nothing_to_a_dailys_board(tmp_path, shared_site):
    site, page = shared_site("sqlite"), (ROOT / "docs/bots.md").read_text()
    (tmp_path / "app.py").write_text("raise SystemExit('the wrong app')")
    for source, name in re.findall(r"```python\n(# (\S+)\n.*?)```", page, re.DOTALL):
        (tmp_path / name).write_text(source)
    variables = environment(
        REPO=f"file://localhost{ROOT}",
        URL=site.url,
        PATH=f"{Path(sys.executable).resolve().parent}:{os.environ['PATH']}",
        PIP_CONSTRAINT=str(ROOT / "constraints.txt"),
        XDG_CONFIG_HOME=str(tmp_path / "config"),
        XDG_CACHE_HOME=str(tmp_path / "cache"),
    )

    def run(script):
        done = subprocess.run(
            ["bash", "-ec", script], cwd=tmp_path, env=variables, capture_output=True, text=True
        )
        assert done.returncode == 0, done.stderr
        return done.stdout

    said = run("\n".join(re.findall(r"```sh\n(.*?)```", page, re.DOTALL)))
    for line in "".join(re.findall(r"```text\n(.*?)```", page, re.DOTALL)).splitlines():
        assert re.search(f"^{'.*'.join(map(re.escape, line.split('…')))}$", said, re.MULTILINE), (line, said)
    assert Visitor(site).ranking(site.daily("black-widow-4"), kind="bot") == ["Tidy Bot"]

    (packages,) = tmp_path.glob(".venv/lib/*/site-packages")
    assert not {"app", "fastapi", "numba", "numpy"} & {folder.name for folder in packages.iterdir()}
    assert megabytes(packages) - megabytes(packages / "pip") < 40

    reference = (ROOT / "docs/library.md").read_text()
    examples = "\n".join(re.findall(r"```python\n(.*?)```", reference, re.DOTALL))
    (tmp_path / "examples.py").write_text(examples)
    run(".venv/bin/" + re.search(r'`(pip install "spider-daily\[gym\].*?)`', reference)[1])
    assert run(".venv/bin/python examples.py").splitlines() == re.findall(r"# → (.*)", examples)
