"""The scripts that need no browser, and the Python rules on the same games as the browser's."""

import json
import shutil
import subprocess
from pathlib import Path

import pytest

from spider_daily.rules.seeds import layout_for
from tests.scripts.games import FILE, Game

FIXTURES = json.loads(FILE.read_text(encoding="utf-8"))


def test_the_python_rules_play_the_fixture_games():
    for fixture in FIXTURES["games"]:
        game = Game(fixture["mode"], fixture["layout"], fixture["start"])
        assert [[action, game.outcome_of(action)] for action, _ in fixture["steps"]] == fixture["steps"]
    assert {seed: layout_for(seed, 4).text for seed in FIXTURES["seeds"]} == FIXTURES["seeds"]


@pytest.mark.parametrize("file", sorted(Path(__file__).parent.glob("*.test.js")), ids=lambda file: file.name)
def test_in_node(file):
    if not shutil.which("node"):
        pytest.skip("These need Node.js 20 or newer.")
    run = subprocess.run(["node", file], capture_output=True, text=True)
    assert run.returncode == 0, run.stdout + run.stderr
