import pytest

from spider_daily.rules.actions import Command
from spider_daily.rules.modes import MODES
from spider_daily.rules.records import Record
from spider_engine.solver.answers import Review
from spider_engine.solver.review import review
from spider_engine.solver.search import decide
from tests.spider_engine.solver.puzzles import FIVE_DEALS, HARD_SEED, counted, dealt, wins

# Four deals at once leave this game winnable, and the fifth loses it.
SEED = "test-9"
UNDO, REDO = Command.UNDO, Command.REDO


def reviewed(memory, actions, seed=SEED, seconds=20):
    return review(memory, Record(MODES["spider-4"], dealt(seed).layout, actions), counted(seconds))


@pytest.mark.parametrize(
    ("actions", "last_winnable"),
    [
        (FIVE_DEALS, 4),
        ((*FIVE_DEALS, UNDO, REDO), 6),
        ((*FIVE_DEALS, UNDO, UNDO, Command.DEAL, Command.DEAL), 8),
    ],
)
def test_the_last_winnable_action_counts_undo_and_redo(memory, actions, last_winnable):
    found = reviewed(memory, actions)
    assert (found.last_winnable, found.afterwards) == (last_winnable, "unwinnable")
    assert wins(dealt(SEED), actions[:last_winnable] + found.solution)


@pytest.mark.parametrize("actions", [(), (Command.DEAL,), (*FIVE_DEALS, UNDO)])
def test_a_game_that_can_still_be_won_has_nothing_afterwards(memory, actions):
    found = reviewed(memory, actions)
    assert (found.last_winnable, found.afterwards) == (len(actions), None)
    assert wins(dealt(SEED), actions + found.solution)


def test_a_won_game_was_never_lost(memory):
    solution = decide(memory, dealt(SEED), counted(20)).solution
    assert reviewed(memory, solution) == Review(len(solution), (), None)


def test_a_position_that_is_not_proved_lost_is_unknown(memory):
    actions = FIVE_DEALS
    found = reviewed(memory, actions, "test-1", seconds=1.5)
    assert found.afterwards == "unknown"
    assert wins(dealt("test-1"), actions[: found.last_winnable] + found.solution)


def test_no_win_anywhere_claims_nothing(memory):
    assert reviewed(memory, (Command.DEAL,), HARD_SEED, seconds=0.2) == Review(None, None, None)
