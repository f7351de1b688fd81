import pytest

from app.rules.actions import Command
from app.rules.records import Record
from app.rules.variants import MODES
from app.solver.budget import Budget
from app.solver.outcomes import Review
from app.solver.review import review
from app.solver.search import decide
from tests.solver.puzzles import FIVE_DEALS, HARD_SEED, dealt, wins

# Four deals at once leave this game winnable, and the fifth loses it.
SEED = "test-9"
UNDO, REDO = Command.UNDO, Command.REDO


def reviewed(bench, actions, seed=SEED, seconds=20):
    return review(bench, Record(MODES["spider-4"], dealt(seed).layout, actions), seconds)


@pytest.mark.parametrize(
    ("actions", "last_winnable"),
    [
        (FIVE_DEALS, 4),
        ((*FIVE_DEALS, UNDO, REDO), 6),
        ((*FIVE_DEALS, UNDO, UNDO, Command.DEAL, Command.DEAL), 8),
    ],
)
def test_the_last_winnable_action_counts_undo_and_redo(bench, actions, last_winnable):
    found = reviewed(bench, actions)
    assert (found.last_winnable, found.afterwards) == (last_winnable, "unwinnable")
    assert wins(dealt(SEED), actions[:last_winnable] + found.solution)


@pytest.mark.parametrize("actions", [(), (Command.DEAL,), (*FIVE_DEALS, UNDO)])
def test_a_game_that_can_still_be_won_has_nothing_afterwards(bench, actions):
    found = reviewed(bench, actions)
    assert (found.last_winnable, found.afterwards) == (len(actions), None)
    assert wins(dealt(SEED), actions + found.solution)


def test_a_won_game_was_never_lost(bench):
    solution = decide(bench, dealt(SEED), Budget(20)).solution
    assert reviewed(bench, solution) == Review(len(solution), (), None)


def test_a_position_that_is_not_proved_lost_is_unknown(bench):
    actions = FIVE_DEALS
    found = reviewed(bench, actions, "test-1", seconds=1.5)
    assert found.afterwards == "unknown"
    assert wins(dealt("test-1"), actions[: found.last_winnable] + found.solution)


def test_no_win_anywhere_claims_nothing(bench):
    assert reviewed(bench, (Command.DEAL,), HARD_SEED, seconds=0.2) == Review(None, None, None)
