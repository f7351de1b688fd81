import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from spider_daily.rules.actions import Command, Move
from spider_daily.rules.layouts import COLUMNS
from spider_daily.rules.modes import MODES
from spider_daily.rules.positions import can_deal, legal_moves, opening
from spider_daily.rules.seeds import layout_for
from spider_daily.rules.steps import advance
from spider_daily.strategies import lookahead
from spider_daily.strategies.lookahead import hint
from tests.spider_daily.rules.tables import BLACK_WIDOW_4, SPIDER_4, run, table

ROW = "KD " * COLUMNS


def follow(mode, layout, position):
    """Each hint and the position after it. `advance` refuses an illegal hint."""
    seen = {position}
    while play := hint(mode, position):
        position, _ = advance(mode, layout, position, play)
        assert position not in seen, "the hints go round in a circle"
        seen.add(position)
        yield play, position


def test_a_move_that_turns_a_card_is_hinted():
    _, position = table("[2C] 5S", "6H", stock=ROW)
    assert hint(SPIDER_4, position) == Move(0, 1, 1)


def test_a_cards_own_suit_is_preferred():
    _, position = table("[2C] 5S", "KD 6H", "KD 6S", stock=ROW)
    assert hint(SPIDER_4, position) == Move(0, 2, 1)


def test_hints_look_ahead_past_a_move_that_gains_nothing():
    layout, position = table("[2C] 9S 8H", "KD 9C", "KD TD", stock=ROW)
    assert [play for play, _ in follow(SPIDER_4, layout, position)][:2] == [Move(0, 1, 1), Move(0, 2, 1)]


def test_only_black_widow_hints_a_mixed_group():
    _, position = table("[2C] 9S 8H", "KD TD", stock=ROW)
    assert hint(BLACK_WIDOW_4, position) == Move(0, 1, 2)
    assert hint(SPIDER_4, position) is Command.DEAL


@pytest.mark.parametrize(("stock", "expected"), [(ROW, Command.DEAL), ("", None)])
def test_a_move_to_and_fro_is_not_hinted(stock, expected):
    _, position = table("[2C] 6H 5S", "[2C] 6C", stock=stock)
    assert legal_moves(SPIDER_4, position)
    assert hint(SPIDER_4, position) is expected


def test_runs_are_split_to_fill_columns_before_a_deal():
    layout, position = table(run("S", low="2"), stock=ROW, others="")
    plays = [play for play, _ in follow(SPIDER_4, layout, position)]
    assert plays.index(Command.DEAL) == COLUMNS - 1


def test_a_run_is_not_completed_if_that_leaves_too_few_cards_to_deal_on():
    layout, position = table(run("S", low="2"), "AS", "5H", stock=ROW, others="")
    assert Command.DEAL in [play for play, _ in follow(SPIDER_4, layout, position)]


def test_a_won_game_has_no_hint():
    assert hint(SPIDER_4, table(completed="S" * 8, others="")[1]) is None


def test_relaxed_rules_deal_without_filling_an_empty_column():
    _, position = table("KS QS", "", stock=ROW)
    assert hint(MODES["spider-4-relaxed"], position) is Command.DEAL
    assert hint(SPIDER_4, position) == Move(0, 1, 1)


@settings(max_examples=40)
@given(
    mode=st.sampled_from(list(MODES.values())),
    seed=st.integers(0, 10**6),
    random_plays=st.integers(0, 60),
    moves_tried=st.integers(40, 200),
)
def test_following_hints_never_loops_wherever_the_search_is_cut_off(mode, seed, random_plays, moves_tried):
    layout, chance = layout_for(str(seed), mode.suits), random.Random(seed)
    position = opening(layout)
    for _ in range(random_plays):
        if plays := legal_moves(mode, position) + [Command.DEAL] * can_deal(mode, position):
            position, _ = advance(mode, layout, position, chance.choice(plays))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(lookahead, "MOVES_TRIED", moves_tried)
        ending = [position, *(after for _, after in follow(mode, layout, position))][-1]
    assert ending.stock_rows == 0


def test_following_hints_wins_most_one_suit_games(monkeypatch):
    # A quarter of the usual search, to keep the test quick. `benchmarks.expert` measures the real rate.
    monkeypatch.setattr(lookahead, "MOVES_TRIED", 500)
    layouts = [layout_for(f"test-{number}", 1) for number in range(5)]
    assert sum(list(follow(SPIDER_4, layout, opening(layout)))[-1][1].won for layout in layouts) >= 4
