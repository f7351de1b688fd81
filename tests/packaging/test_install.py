"""The project as others install it: away from the checkout, with no development packages beside it."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from app.core.paths import STATIC
from app.web.pages.assets import ready_made
from tests.support.servers import ServerProcess
from tests.support.visitors import Visitor

pytestmark = pytest.mark.install
ROOT = Path(__file__).parents[2]


def run(*command, **options):
    subprocess.run(command, check=True, **options)


def install(folder, *requirements):
    run(sys.executable, "-m", "venv", "--without-pip", folder / "venv")
    for each in requirements:
        run(
            sys.executable,
            "-m",
            "pip",
            "--python",
            folder / "venv/bin/python",
            "install",
            "--no-compile",
            "--quiet",
            "--constraint",
            ROOT / "constraints.txt",
            each,
        )
    return [folder / "venv/bin/spider-daily"]


def assert_migrates_and_serves(server):
    me = Visitor(server).register()
    contest = server.wait_for_dailies()[0]["id"]
    me.win(contest)
    assert me.name in me.fetch("GET", f"/contests/{contest}").text
    for page in ("/", "/play", "/docs"):
        for address in re.findall(r'"(/static/[^"]+)"', me.fetch("GET", page).raise_for_status().text):
            me.fetch("GET", address).raise_for_status()
    digest = re.search(r"/static/(\w+)/", me.fetch("GET", "/").text)[1]
    for file in filter(Path.is_file, STATIC.rglob("*")):
        # A compressed script has lost its JSDoc, and a stylesheet comes with the files that it imports.
        address = f"/static/{digest}/{file.relative_to(STATIC)}"
        _, expected = ready_made(file.relative_to(STATIC).as_posix(), compressed=False)
        assert me.fetch("GET", address, headers={"Accept-Encoding": "identity"}).content == expected


def test_a_built_wheel_serves(tmp_path):
    run(sys.executable, "-m", "pip", "wheel", "--quiet", "--no-deps", "--wheel-dir", tmp_path, ROOT)
    command = install(tmp_path, next(tmp_path.glob("*.whl")))
    with ServerProcess(tmp_path, command=command) as server:
        assert_migrates_and_serves(server)
    refusal = subprocess.run(
        [*command, "prune"], env={"SPIDER_DATABASE_URL": "postgres://127.0.0.1/x"}, capture_output=True
    )
    assert b"needs the `postgres` extra" in refusal.stderr


def test_a_git_address_takes_the_librarys_place_and_serves(tmp_path):
    command = install(tmp_path, ROOT / "library", f"git+{ROOT.as_uri()}")
    assert len(list(tmp_path.glob("venv/lib/*/site-packages/spider_daily-*.dist-info"))) == 1
    with ServerProcess(tmp_path, command=command) as server:
        assert_migrates_and_serves(server)


def test_the_dockerfiles_own_commands_install_start_and_pass_its_health_check(tmp_path):
    """Not the image itself: its commands, run here with its folders moved and only the files that it copies."""
    recipe = (ROOT / "Dockerfile").read_text()
    for folder in ("/src", "/opt/spider", "/data"):
        recipe = re.sub(f"{folder}\\b", f"{tmp_path}{folder}", recipe)
    (tmp_path / "src").mkdir()
    (tmp_path / "data").mkdir()
    for name in re.findall(r"^!(.+)", (ROOT / ".dockerignore").read_text(), re.MULTILINE):
        (shutil.copytree if (ROOT / name).is_dir() else shutil.copy)(ROOT / name, tmp_path / "src" / name)
    path = f"{Path(sys.executable).parent}:{os.environ['PATH']}"
    run(
        "sh",
        "-c",
        re.search(r"^RUN (python .*)", recipe, re.MULTILINE)[1],
        env=os.environ | {"PATH": path, "PIP_COMPILE": "0"},
    )
    shutil.rmtree(tmp_path / "src")

    settings = dict(re.findall(r"^ENV (\w+)=(.*)", recipe.replace("$PATH", os.environ["PATH"]), re.MULTILINE))
    server = ServerProcess(tmp_path, settings.pop("SPIDER_DATABASE_URL"), **settings)
    recipe = recipe.replace("8000", str(server.port)).replace("0.0.0.0", "127.0.0.1")
    health_check, server.arguments = map(json.loads, re.findall(r"CMD (\[.*\])", recipe))
    assert subprocess.run(health_check, env=settings, capture_output=True).returncode == 1
    with server:
        run(*health_check, env=settings)
        assert_migrates_and_serves(server)
