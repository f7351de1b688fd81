"""`evaluate --explain` and `report`."""

import json

import pytest
from click.testing import CliRunner

from spider_daily import Game
from spider_daily.cli.main import main
from spider_daily.evaluation import coach_reporting, explaining
from spider_daily.evaluation.outcomes import Outcome
from spider_engine.expert.explaining import explain
from tests.support.deals import EASY, EASY_WIN

HASTY = "def choose(view): return 'deal' if view.moves < 2 else None"


def hasty(seed):
    return Game(seed=seed, suits=1).play("deal").play("deal")


def explained(*games):
    outcomes = [Outcome.of(game, 0) for game in games]
    return list(explaining.explain_games(explain, outcomes, jobs=1))


@pytest.mark.slow
def test_explain_names_the_costliest_decisions_their_principles_and_the_games_given_up(command):
    options = ("--suits", "1", "--deals", "2", "--jobs", "2", "--explain", "--json")
    found = json.loads(command(HASTY, "evaluate", "app:choose", *options).stdout)
    assert sorted(each["seed"] for each in found["gave_up"]) == ["benchmark-0", "benchmark-1"]
    for each in found["gave_up"]:
        game = hasty(each["seed"])
        assert (each["moves"], 0.5 < each["chance"] < 1) == (2, True)
        assert [game.play(action) for action in each["better"]]

    costs = [each["cost"] for each in found["costliest"]]
    assert costs == sorted(costs, reverse=True) != []
    worst, habit = found["costliest"][0], found["principles"][0]
    assert (worst["played"], worst["principle"]) == (["deal"], "turn_before_dealing")
    assert (habit["principle"], habit["games"]) == ("turn_before_dealing", 2)
    assert sum(each["cost"] for each in found["principles"]) == pytest.approx(sum(costs) / 2)


def test_a_win_is_not_given_up_and_a_fault_is_named():
    won = Game.from_record({**EASY, "actions": EASY_WIN})
    win, (outcome, explanation) = explained(won, hasty("benchmark-0"))
    assert "No game was given up while it could still be won." in coach_reporting.as_text([win])
    looped = explaining.Explained(Outcome("benchmark-0", False, 0, 44, 2, 0, 0, "looped: …"), explanation)
    text = "\n".join(coach_reporting.as_text([win, looped]))
    assert "still be won: 1 of 2 games" in text
    assert f"benchmark-0, looped after move {outcome.moves}: " in text


def test_a_report_draws_each_costly_table_and_counts_columns_as_actions_do():
    game = hasty("benchmark-0")
    said = CliRunner().invoke(main, ["report", "-"], game.to_record().encode("utf-16")).stdout
    before_second_deal = Game(seed="benchmark-0", suits=1).play("deal")
    assert f"(turn_before_dealing)\n\n{before_second_deal}\n\nPlayed: deal\n" in said
    assert f"\n\n{game}\n\n" in said.partition("The record ends here, with a chance of ")[2]
    line = explain(game.to_record()).next_line
    assert f" in column {line.actions[-1][2]}," in line.steps[-1]


def test_a_record_with_no_move_gets_the_first_line_and_a_wrong_file_one_sentence():
    runner = CliRunner()
    assert "The record ends here" in runner.invoke(main, ["report", "-"], Game(seed=1).to_record()).stdout
    wrong = runner.invoke(main, ["report", "-"], "{}")
    assert (wrong.exit_code, wrong.stderr.count("\n"), "cannot be used" in wrong.stderr) == (1, 1, True)


@pytest.mark.parametrize("arguments", [["evaluate", "1", "--explain"], ["report", "-"]])
def test_without_the_whole_project_it_says_what_to_install_before_it_plays(monkeypatch, arguments):
    monkeypatch.setattr("spider_daily.coach.entry_points", lambda **_: [])
    run = CliRunner().invoke(main, arguments, Game().to_record())
    assert (run.exit_code, run.stdout, "pip install" in run.stderr) == (1, "", True)
