"""The scripts that need no browser, and the Python rules on the same games as the browser's."""

import gzip
import json

import pytest

from app.core.i18n.in_scripts import calls_in
from app.core.paths import STATIC
from app.web.pages import assets
from spider_daily.rules.seeds import layout_for
from tests.scripts.games import FILE, Game
from tests.scripts.node import SCRIPTS, run_in_node

FIXTURES = json.loads(FILE.read_text(encoding="utf-8"))


def test_the_python_rules_play_the_fixture_games():
    for fixture in FIXTURES["games"]:
        game = Game(fixture["mode"], fixture["layout"], fixture["start"])
        assert [[action, game.outcome_of(action)] for action, _ in fixture["steps"]] == fixture["steps"]
    assert {seed: layout_for(seed, 4).text for seed in FIXTURES["seeds"]} == FIXTURES["seeds"]


@pytest.mark.parametrize("file", sorted(SCRIPTS.glob("*.test.js")), ids=lambda file: file.name)
def test_in_node(file):
    run_in_node(file)


@pytest.fixture(scope="module")
def scripts():
    return {path: path.read_text(encoding="utf-8") for path in (STATIC / "js").rglob("*.js")}


def parsed(sources):
    if not (SCRIPTS.parents[1] / "node_modules").exists():
        pytest.skip("These need `npm ci`.")
    return json.loads(run_in_node(SCRIPTS / "parse.js", list(sources)))


@pytest.fixture(scope="module")
def parsed_scripts(scripts):
    return parsed(scripts.values())


def test_every_script_is_served_with_the_syntax_tree_of_its_source(scripts, parsed_scripts):
    names = (path.relative_to(STATIC).as_posix() for path in scripts)
    served = parsed(gzip.decompress(assets.ready_made(name, compressed=True)[1]).decode() for name in names)
    for path, source, minified in zip(scripts, parsed_scripts, served, strict=True):
        assert minified["tree"] == source["tree"], (
            f"The minifier changes {path}. Is a template inside another?"
        )


def test_babel_finds_every_message_that_a_parser_does(scripts, parsed_scripts):
    assert any(each["calls"] for each in parsed_scripts)
    for (path, script), each in zip(scripts.items(), parsed_scripts, strict=True):
        found = [[function, texts[0]] for function, texts in calls_in(script)]
        assert sorted(found) == sorted(each["calls"]), f"Babel misreads {path}. Is a message inside another?"
