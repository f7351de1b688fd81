import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from app.rules import hints
from app.rules.actions import Command, Move
from app.rules.hints import hint
from app.rules.layouts import COLUMNS, Layout
from app.rules.positions import legal_moves, opening
from app.rules.seeds import layout_for
from app.rules.steps import advance
from app.rules.variants import BLACK_WIDOW, MODES, SPIDER
from tests.rules.boards import board, run

ROW = "KD " * COLUMNS


def follow(variant, layout, position):
    """Each hint and the position after it. `advance` refuses an illegal hint."""
    seen = {position}
    while play := hint(variant, position):
        position, _ = advance(variant, layout, position, play)
        assert position not in seen, "the hints go round in a circle"
        seen.add(position)
        yield play, position


def test_a_move_that_turns_a_card_is_hinted():
    _, position = board("[2C] 5S", "6H", stock=ROW)
    assert hint(SPIDER, position) == Move(0, 1, 1)


def test_a_cards_own_suit_is_preferred():
    _, position = board("[2C] 5S", "KD 6H", "KD 6S", stock=ROW)
    assert hint(SPIDER, position) == Move(0, 2, 1)


def test_hints_look_ahead_past_a_move_that_gains_nothing():
    layout, position = board("[2C] 9S 8H", "KD 9C", "KD TD", stock=ROW)
    assert [play for play, _ in follow(SPIDER, layout, position)][:2] == [Move(0, 1, 1), Move(0, 2, 1)]


def test_only_black_widow_hints_a_mixed_group():
    _, position = board("[2C] 9S 8H", "KD TD", stock=ROW)
    assert hint(BLACK_WIDOW, position) == Move(0, 1, 2)
    assert hint(SPIDER, position) is Command.DEAL


@pytest.mark.parametrize(("stock", "expected"), [(ROW, Command.DEAL), ("", None)])
def test_a_move_to_and_fro_is_not_hinted(stock, expected):
    _, position = board("[2C] 6H 5S", "[2C] 6C", stock=stock)
    assert legal_moves(SPIDER, position)
    assert hint(SPIDER, position) is expected


def test_runs_are_split_to_fill_columns_before_a_deal():
    layout, position = board(run("S", low="2"), stock=ROW, others="")
    plays = [play for play, _ in follow(SPIDER, layout, position)]
    assert plays.index(Command.DEAL) == COLUMNS - 1


def test_a_run_is_not_completed_if_that_leaves_too_few_cards_to_deal_on():
    layout, position = board(run("S", low="2"), "AS", "5H", stock=ROW, others="")
    assert Command.DEAL in [play for play, _ in follow(SPIDER, layout, position)]


def test_a_won_game_has_no_hint():
    assert hint(SPIDER, board(completed="S" * 8, others="")[1]) is None


@pytest.mark.parametrize("slug", ["spider-4", "black-widow-4"])
def test_permuting_the_unseen_cards_never_changes_a_hint(slug):
    mode = MODES[slug]
    layout = layout_for("test", mode.suits)
    position, plays = opening(layout), []
    while position.stock_rows > 3:
        play, position = next(follow(mode.variant, layout, position))
        plays.append(play)
    unseen = [
        depth * COLUMNS + index
        for index, column in enumerate(position.columns)
        for depth in range(column.hidden)
    ]
    unseen += range(104 - COLUMNS * position.stock_rows, 104)
    cards = [layout.text[index : index + 2] for index in range(0, len(layout.text), 2)]
    permuted = dict(zip(unseen, random.Random(1).sample(unseen, len(unseen)), strict=True))
    other = Layout.of(cards[permuted.get(index, index)] for index in range(len(cards)))
    assert other != layout
    assert [play for play, _ in follow(mode.variant, other, opening(other))][: len(plays)] == plays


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
        if plays := legal_moves(mode.variant, position) + [Command.DEAL] * position.can_deal:
            position, _ = advance(mode.variant, layout, position, chance.choice(plays))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(hints, "MOVES_TRIED", moves_tried)
        ending = [position, *(after for _, after in follow(mode.variant, layout, position))][-1]
    assert ending.stock_rows == 0


def test_following_hints_wins_most_one_suit_games(monkeypatch):
    # A quarter of the usual search, to keep the test quick. `benchmarks.hints` measures the real rate.
    monkeypatch.setattr(hints, "MOVES_TRIED", 500)
    layouts = [layout_for(f"test-{number}", 1) for number in range(5)]
    assert sum(list(follow(SPIDER, layout, opening(layout)))[-1][1].won for layout in layouts) >= 4
