import pytest

from spider_daily.rules.actions import Command, Move, parse_play
from spider_daily.rules.errors import Refusal
from spider_daily.rules.judge import fullest_move
from spider_daily.rules.positions import legal_moves
from spider_daily.rules.steps import advance
from tests.spider_daily.rules.tables import BLACK_WIDOW_4, SPIDER_4, table


def refusal(drawn, play, mode=SPIDER_4):
    with pytest.raises(Refusal) as caught:
        advance(mode, *drawn, play)
    return caught.value


@pytest.mark.parametrize(
    ("columns", "action", "reason", "marked"),
    [
        (("7C 6H", "8S"), "0>1:2", "The 6♥ and 7♣ are different suits, so they cannot move together.", (0,)),
        (("7C 5C", "8S"), "0>1:2", "The 5♣ and 7♣ are not in sequence, so they cannot move together.", (0,)),
        (("[8C] 7C", "9S"), "0>1:2", "Column 1 has only 1 face-up card.", (0,)),
        (("7C", ""), "1>0:1", "Column 2 is empty.", (1,)),
        (("7C",), "0>0:1", "Choose another column: the cards are already there.", (0,)),
        (("9C", "QS"), "0>1:1", "The 9♣ cannot go on the Q♠: it needs any 10, or an empty column.", (0, 1)),
        (("KC", "AS"), "0>1:1", "The K♣ cannot go on the A♠: a king goes only to an empty column.", (0, 1)),
        (("2C", "AS"), "0>1:1", "The 2♣ cannot go on the A♠: nothing goes on an ace.", (0, 1)),
    ],
)
def test_a_refused_move_says_why_and_where(columns, action, reason, marked):
    refused = refusal(table(*columns), parse_play(action))
    assert (refused.code, str(refused.message), refused.columns) == ("illegal_move", reason, marked)


def test_a_move_of_no_cards_is_refused():
    assert refusal(table("7C", ""), Move(0, 1, 0)).code == "illegal_move"


def test_a_card_goes_on_any_suit_one_rank_higher():
    _, position = table("6H", "7H", "7C", "8H")
    assert {str(move) for move in legal_moves(SPIDER_4, position)} == {"0>1:1", "0>2:1", "1>3:1", "2>3:1"}


def test_mixed_suits_move_together_in_black_widow_only():
    _, position = table("7C 6H", "8S")
    assert legal_moves(SPIDER_4, position) == []
    assert legal_moves(BLACK_WIDOW_4, position) == [Move(0, 1, 2)]


def test_an_empty_column_takes_every_part_of_a_group():
    _, position = table("9H 7C 6C 5C", "")
    assert [move.count for move in legal_moves(SPIDER_4, position) if move.source == 0] == [1, 2, 3]


@pytest.mark.parametrize(("target", "count"), [("", 3), ("7D", 2), ("8D", 3)])
def test_without_a_count_the_most_cards_that_may_go_are_moved(target, count):
    _, position = table("8H 7C 6C 5C", target)
    assert fullest_move(SPIDER_4, position, 0, 1) == Move(0, 1, count)


def test_without_a_count_a_refusal_is_about_the_group_that_would_fit():
    drawn = table("7C 6H", "8S")
    assert "different suits" in str(refusal(drawn, fullest_move(SPIDER_4, drawn[1], 0, 1)))


def test_a_deal_names_the_empty_columns_counting_from_one():
    one = refusal(table("2S 3S", "4S", "5S", "", stock="AS"), Command.DEAL)
    assert (one.code, str(one.message), one.columns) == (
        "empty_column",
        "Fill column 4 before dealing.",
        (3,),
    )
    three = refusal(table("2S 3S 4S 5S", "", "", "", stock="AS"), Command.DEAL)
    assert str(three.message) == "Fill columns 2, 3 and 4 before dealing."
    assert str(three) == "Fill columns 1, 2 and 3 before dealing."


def test_nine_cards_with_stock_left_is_explained_as_a_dead_end():
    refused = refusal(table("", stock="AS"), Command.DEAL)
    assert refused.code == "empty_column"
    assert "only 9" in str(refused)
    assert "only undo helps" in str(refused)


def test_there_is_no_sixth_deal():
    assert refusal(table(""), Command.DEAL).code == "stock_empty"
