import pytest

from spider_daily.rules.actions import Move
from spider_engine.luck.fits import Change, when_dealt, when_turned
from tests.spider_daily.rules.tables import table


@pytest.mark.parametrize(("stock_rows", "is_late"), [(0, True), (1, True), (2, False)])
def test_a_king_is_late_with_at_most_one_deal_left(stock_rows, is_late):
    _, position = table()
    fits = when_turned(position._replace(stock_rows=stock_rows), [0], None)
    assert ("is_late_king" in fits["KS"]) == is_late


def test_a_turned_card_that_takes_a_run_uncovers_a_card_or_empties_a_column():
    fits = when_turned(table("2C", "[3D] 7H", "7S")[1], [0], None)
    assert fits["8H"] == {"takes_run", "takes_run_off_hidden_card", "takes_other_suit"}
    assert fits["8S"] == {"takes_run", "takes_whole_column", "takes_other_suit"}


@pytest.mark.parametrize(("actions", "within"), [(2, {2, 5, 10}), (3, {5, 10}), (10, {10}), (11, set())])
def test_a_dealt_card_fits_better_on_a_column_that_was_just_changed(actions, within):
    change = Change(1, Move(1, 0, 1), table("9S", "2C 8H")[1])
    fits = when_dealt(table("9S 8H", "2C")[1], 0, {0: change}, 1 + actions)
    assert {fit for fit in fits["7H"] if "within" in fit} == {f"lands_in_suit_within_{n}" for n in within}
