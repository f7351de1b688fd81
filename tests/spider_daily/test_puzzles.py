"""A puzzle's rules, and the puzzles that are shipped."""

import hashlib
import json
import random
from collections import Counter
from itertools import islice

import pytest

from app.play.games.views import rule_flags, table_view
from app.play.puzzles.daily import POOL
from spider_daily.puzzles import Puzzle, shipped
from spider_daily.puzzles.collection import SHIPPED
from spider_daily.puzzles.puzzle import after_move, reaches
from spider_daily.rules.actions import parse_line
from spider_daily.rules.errors import Refusal
from spider_daily.rules.modes import DAILY_MODES, MODES
from spider_daily.rules.positions import Position, legal_moves
from spider_engine.expert.coaching.principles import PRINCIPLES
from tests.scripts.node import SCRIPTS, run_in_node
from tests.support.puzzles import after_each_move, fewest_moves


def puzzle(goal, solution, *columns):
    """The columns that are not given hold a king on a face-down card."""
    table = Position.from_text("|".join(["0", *columns, *["1KH"] * (10 - len(columns))]))
    return Puzzle(MODES["spider-2"], table, goal, parse_line(solution), (), 0)


def test_a_face_down_card_stays_down_takes_nothing_and_is_no_empty_column():
    asked = puzzle("empty_column", "0>1:1 2>1:1", "15S", "16S", "04H")
    assert asked.is_solved_by(asked.solution)
    assert not asked.is_solved_by(parse_line("0>1:1"))
    for line in "0>1:1 2>0:1", "0>1:1 0>2:1":
        with pytest.raises(Refusal, match=r"Action 2.*stays down"):
            asked.is_solved_by(parse_line(line))


def test_a_turned_card_counts_only_with_as_many_empty_columns_as_at_the_start():
    asked = puzzle("turn_card", "0>1:1 0>2:1 1>2:1", "15S 4H", "0", "16S")
    assert [asked.is_solved_by(asked.solution[:moves]) for moves in (2, 3)] == [False, True]


def test_any_line_counts_if_it_is_in_time():
    asked = puzzle("empty_column", "0>1:1", "05S", "16S", "16H", "17S 5H")
    assert asked.is_solved_by(parse_line("0>2:1"))
    assert not asked.is_solved_by(parse_line("3>1:1 0>2:1"))


def test_there_are_enough_of_each_kind_in_a_small_file():
    puzzles = shipped().values()
    assert len(puzzles) >= POOL
    assert SHIPPED.stat().st_size < 500_000
    assert {each.mode for each in puzzles} == set(DAILY_MODES)
    assert sum(each.moves >= 5 for each in puzzles) >= 500
    assert {each.moves for each in puzzles} == set(range(1, 12))
    themes = Counter(theme for each in puzzles for theme in each.themes)
    assert themes.keys() == PRINCIPLES.keys()
    assert min(themes.values()) >= 20


def test_released_puzzles_keep_their_ids_their_order_and_the_ratings_that_choose_the_dailies():
    released = " ".join(f"{each.id} {each.first_rating}" for each in islice(shipped().values(), POOL))
    assert hashlib.sha256(released.encode()).hexdigest()[:16] == "a882c101efa74bad"


def test_the_rules_replay_every_solution_and_none_is_done_early():
    for each in shipped().values():
        assert each.is_solved_by(each.solution), each.id
        assert not each.is_solved_by(each.solution[:-1]), each.id


@pytest.mark.slow
@pytest.mark.parametrize(("moves", "count"), [(2, 30), (3, 20), (4, 6), (5, 8), (6, 5), (7, 3), (8, 1)])
def test_a_plain_search_finds_no_shorter_line(moves, count):
    # A plain search is slow, so the longer ones are drawn from the tables with the fewest moves.
    of_length = [each for each in shipped().values() if each.moves == moves]
    of_length.sort(key=lambda each: len(legal_moves(each.mode, each.table)))
    for asked in random.Random(moves).sample(of_length[: None if moves < 5 else 3 * count], count):
        assert fewest_moves(asked) == moves, asked.id


def test_the_browser_judges_puzzles_alike():
    dice, cases, expected = random.Random(1), [], []
    for asked in dice.sample(list(shipped().values()), 150):
        played, table = list(asked.solution[: dice.randint(0, asked.moves)]), asked.table
        for move in played:
            table = after_move(asked.mode, table, move)
        columns, actions = table_view(asked.table, 0, 0)["columns"], list(map(str, played))
        cases.append(
            {"columns": columns, "flags": rule_flags(asked.mode), "goal": asked.goal, "actions": actions}
        )
        expected.append(
            {
                str(move): reaches(asked.goal, asked.table, after)
                for move, after in after_each_move(asked.mode, table)
            }
        )
    assert json.loads(run_in_node(SCRIPTS / "puzzles.js", cases)) == expected
