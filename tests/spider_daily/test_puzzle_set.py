"""The puzzles as a test set."""

import json
import pickle
from collections import Counter

import pytest
from click.testing import CliRunner

from spider_daily.cli.main import main
from spider_daily.evaluation import puzzle_reporting
from spider_daily.evaluation.faults import guarded
from spider_daily.evaluation.puzzle_set import Puzzles, suits_a_strategy
from spider_daily.evaluation.reporting import Run
from spider_daily.evaluation.trials import play_one
from spider_daily.puzzles import shipped
from spider_daily.strategies import level_1

SAMPLE = [puzzle for puzzle in list(shipped().values())[::20] if suits_a_strategy(puzzle)]
LONG = next(puzzle for puzzle in SAMPLE if puzzle.moves > 3 and puzzle.view.can_deal)


def attempt(puzzle, strategy):
    return play_one(guarded(strategy), Puzzles(), puzzle.id)


def test_a_puzzles_view_accounts_for_every_card_and_survives_pickling():
    for puzzle in SAMPLE:
        view, table = puzzle.view, puzzle.table
        cards = [*view.unseen, *(card for column in table.columns for card in column.cards)]
        assert set(Counter(card[0] for card in cards).values()) == {8 - len(table.completed)}
        game = view.sample().play(puzzle.solution[0]).undo().play("redo")
        for copy in (pickle.loads(pickle.dumps(each)) for each in (game, game.view)):
            assert (copy.position, copy.unseen) == (game.position, game.unseen)
    with pytest.raises(ValueError, match="no record"):
        game.to_record()


def test_each_puzzle_of_the_set_is_solved_by_a_strategy_that_plays_its_solution():
    for puzzle in SAMPLE:
        outcome = attempt(puzzle, lambda view, line=puzzle.solution: line[view.moves])
        assert (outcome.won, outcome.moves) == (True, puzzle.moves)


def test_a_longer_way_reaches_the_goal_but_does_not_solve_the_puzzle():
    outcomes = [attempt(puzzle, level_1) for puzzle in SAMPLE]
    found = puzzle_reporting.as_json(Run("1", outcomes), None)
    assert 0 < found["solved"] < found["reached"] < found["puzzles"]
    for puzzle, each in zip(SAMPLE, found["attempts"], strict=True):
        line = []
        play_one(guarded(level_1), Puzzles(), puzzle.id, line.append)
        assert each["solved"] == ("deal" not in line and puzzle.is_solved_by(line))
    assert f"{found['rate']:.1%}" in list(puzzle_reporting.as_text(Run("1", outcomes), None))[4]


@pytest.mark.parametrize(
    ("answer", "moves"), [(None, 0), ("deal", 1), ([LONG.solution[0], "undo", *LONG.solution], 2)]
)
def test_giving_up_dealing_and_undoing_are_misses_but_no_faults(answer, moves):
    outcome = attempt(LONG, lambda _: answer)
    assert (outcome.won, outcome.fault, outcome.moves) == (False, None, moves)


def test_the_command_scores_by_theme_and_goes_on_after_a_crash(command):
    solved, missed, crashed = SAMPLE[:3]
    source = f"""
import os
from spider_daily.puzzles import shipped
solved, crashed = shipped()["{solved.id}"], shipped()["{crashed.id}"]
def choose(view):
    return solved.solution if view.position == solved.table else view.position == crashed.table and os._exit(1) or None
"""
    ids = [f"--seed={each.id}" for each in (solved, missed, crashed)]
    found = json.loads(
        command(source, "evaluate", "app:choose", "--puzzles", "--json", "--jobs=1", *ids).stdout
    )
    assert [(each["solved"], (each["fault"] or "")[:7]) for each in found["attempts"]] == [
        (True, ""),
        (False, ""),
        (False, "crashed"),
    ]
    assert {theme: (each["solved"], each["puzzles"]) for theme, each in found["themes"].items()} == {
        theme: (int(theme in solved.themes), count)
        for theme, count in Counter(solved.themes + missed.themes + crashed.themes).items()
    }


@pytest.mark.parametrize(
    ("options", "said"),
    [
        (["--explain"], "leave out --explain"),
        (["--seed", "benchmark-0"], "is not the id"),
        (["--variant", "black_widow", "--suits", "2"], "no puzzles of Black Widow, 2 suits"),
    ],
)
def test_what_does_not_fit_the_puzzles_is_refused(options, said):
    run = CliRunner().invoke(main, ["evaluate", "1", "--puzzles", *options])
    assert (run.exit_code, said in run.stderr) == (2, True)
