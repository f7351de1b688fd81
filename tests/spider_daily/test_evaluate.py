import json

import pytest

from spider_daily import Game
from spider_daily.evaluation.loading import Unloadable, locate
from spider_daily.evaluation.outcomes import SEEDS, deal
from spider_daily.rules.modes import MODES
from spider_daily.rules.seeds import layout_for
from spider_daily.strategies import level_1, level_2
from spider_engine.expert.house import play_house
from spider_engine.expert.player import Expert
from spider_engine.expert.strategy import level_3
from tests.support.visitors import Visitor

FAULTY = """
import os, sys, time
from spider_daily import Game

def hang():
    while True:
        time.sleep(1)

FAULTS = [lambda: 1 / 0, lambda: "0>0:1", lambda: ["deal", "undo"], hang, lambda: os._exit(3), sys.exit, lambda: 7]
AFTER_A_DEAL = {Game(seed=f"benchmark-{n}", suits=1).play("deal").position: each for n, each in enumerate(FAULTS)}

def choose(view):
    print("chatter")
    return AFTER_A_DEAL.get(view.position, lambda: level_1(view))() if view.moves else "deal"
"""


def test_the_published_list_never_changes():
    assert (SEEDS[0], SEEDS[-1], len(set(SEEDS))) == ("benchmark-0", "benchmark-999", 1000)


@pytest.mark.parametrize(
    ("level", "strategy"), [(1, level_1), (2, level_2), pytest.param(3, level_3, marks=pytest.mark.slow)]
)
def test_a_house_player_plays_the_same_games_as_on_a_server_and_in_its_benchmark(
    level, strategy, monkeypatch
):
    # Smaller searches, since both sides make the same ones.
    monkeypatch.setattr("spider_daily.strategies.lookahead.MOVES_TRIED", 100)
    monkeypatch.setattr("spider_engine.expert.sampling.BUDGET", 50)
    for mode, seed in ((MODES["spider-4"], SEEDS[0]), (MODES["black-widow-2"], SEEDS[1])):
        played = play_house(Expert(), mode, layout_for(seed, mode.suits), level)
        assert tuple(deal(mode, seed).play_out(strategy).history) == played


def test_each_fault_loses_its_own_deal_with_its_reason_and_its_record(command, tmp_path, shared_site):
    options = ["--suits", "1", "--deals", "8", "--seconds", "2", "--json", "--save-lost", "lost"]
    run = command(FAULTY, "evaluate", "app:choose", *options)
    *faulty, sound = json.loads(run.stdout)["games"]
    reasons = [
        "raised: ZeroDiv",
        "illegal: Action 2 (0>0:1)",
        "looped: ",
        "hung: ",
        "crashed: ",
        "raised: SystemExit",
    ]
    for game, reason in zip(faulty, [*reasons, "illegal: '7' is not an action"], strict=True):
        assert game["fault"].startswith(reason)
        assert f"lost {game['seed']}, {reason}" in run.stderr
        assert not game["won"]
    assert (run.returncode, sound["fault"], sound["moves"] > 20) == (0, None, True)
    assert 'app.py", line 10' in faulty[0]["traceback"]
    hung = (tmp_path / "lost/spider-1-benchmark-3.json").read_bytes()
    opened = Visitor(shared_site("sqlite")).register().call("POST", "/games/import", status=201, content=hung)
    assert opened["stock_rows"] == 4
    assert Game.from_record(tmp_path / "lost/spider-1-benchmark-4.json").history == ["deal"]


def test_other_deals_serve_for_tuning_and_earlier_records_are_told_apart(command):
    arguments = ("choose = lambda view: (0, 1, 1)", "evaluate", "app:choose", "--json", "--save-lost", "lost")
    command(*arguments, "--deals", "1")
    run = command(*arguments, "--deals", "2", "--seed-prefix", "tune", "--jobs", "1")
    games = json.loads(run.stdout)["games"]
    assert [(game["seed"], game["fault"][-13:]) for game in games] == [
        (f"tune-{n}", "Move(0, 1, 1)") for n in (0, 1)
    ]
    assert "2, beside 1 from earlier runs" in run.stderr


@pytest.mark.slow
def test_a_strategy_may_hand_its_view_to_a_process_of_its_own(command):
    source = """
import multiprocessing
def choose(view):
    if not view.moves:
        with multiprocessing.Pool(1) as pool:
            return pool.apply_async(level_1, [view]).get(60)
"""
    run = command(source, "evaluate", "app:choose", "--deals", "1", "--json", "--seconds", "90")
    assert [(game["moves"], game["fault"]) for game in json.loads(run.stdout)["games"]] == [(1, None)]


def test_a_house_player_is_compared_on_the_same_deals_and_plays_each_only_once(command):
    arguments = (
        "def choose(view): return None",
        "evaluate",
        "app.py:choose",
        "--suits",
        "1",
        "--against",
        "1",
        "--jobs",
        "1",
    )
    first = json.loads(command(*arguments, "--deals", "12", "--json").stdout)
    wins = sum(Game(seed=seed, suits=1).play_out(level_1).won for seed in SEEDS[:12])
    assert (first["wins"], first["against"]["wins"]) == (0, wins)
    assert first["against"]["comparison"]["difference"] == -wins / 12
    again = json.loads(command(*arguments, "--deals", "14", "--json").stdout)
    assert again["against"]["games"][:12] == first["against"]["games"]


@pytest.mark.slow
def test_a_random_strategy_scores_the_same_on_any_number_of_cores(command):
    source = "import random\ndef choose(view): return random.choice(view.legal_actions) if view.moves < 30 else None"
    games = [
        json.loads(
            command(source, "evaluate", "app:choose", "--deals", "6", "--json", "--jobs", jobs).stdout
        )["games"]
        for jobs in "13"
    ]
    assert [game["hidden"] for game in games[0]] == [game["hidden"] for game in games[1]]


@pytest.mark.slow
def test_the_strongest_house_player_plays_beside_a_users_own_app(command):
    arguments = ("evaluate", "3", "--against", "app:level_1", "--suits", "1", "--seed", "benchmark-1")
    moves = Game(seed="benchmark-1", suits=1).play_out(level_3).moves
    run = command("", *arguments)
    assert f"moves     {moves} a game" in run.stdout, run.stderr
    assert "house player 3 against app:level_1" in run.stdout


def test_debug_stops_at_a_breakpoint_and_plays_the_game_that_a_worker_plays(command, tmp_path):
    source = """
def choose(view):
    if view.moves == 12:
        breakpoint()
    return next(iter(set(map(str, view.legal_actions))))
"""
    arguments = ("evaluate", "app:choose", "--seed", "spider", "--json")
    (in_a_worker,) = json.loads(command(source, *arguments, "--save", "games").stdout)["games"]
    assert "breakpoint() needs `evaluate --debug`" in in_a_worker["fault"]
    debugged = command(source, *arguments, "--debug", typed="p view.history\nquit\ny\n")
    history = Game.from_record(tmp_path / "games/spider-4-spider.json").history
    assert (debugged.returncode, debugged.stdout, repr(history) in debugged.stderr) == (1, "", True)


def test_without_the_whole_project_level_3_says_what_to_install(monkeypatch):
    monkeypatch.setattr("spider_daily.evaluation.loading.entry_points", lambda **_: [])
    with pytest.raises(Unloadable, match="comes with the whole project"):
        locate("3")


@pytest.mark.parametrize(
    ("source", "arguments", "said"),
    [
        ("", ["app"], "such as bot:choose"),
        ("", ["nothing:choose"], "there is no module nothing"),
        ("", ["app:level_1", "--against", "app:choose"], "app.py has no function choose"),
        ("import nothing", ["app:choose"], "No module named 'nothing'"),
        ("import os; os._exit(4)", ["app:choose"], "ended with code 4"),
    ],
)
@pytest.mark.slow
def test_a_strategy_that_cannot_be_loaded_stops_the_run_with_the_cause(command, source, arguments, said):
    run = command(source, "evaluate", *arguments, "--jobs", "1")
    assert (run.returncode, run.stdout, run.stderr.count(said)) == (1, "", 1), run.stderr
