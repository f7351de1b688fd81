import random
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from spider_daily.rules.actions import Command, Move, parse_action
from spider_daily.rules.cards import RUN_OF, SUITS, deck
from spider_daily.rules.errors import Refusal
from spider_daily.rules.history import State, act, state_after
from spider_daily.rules.layouts import parse_layout
from spider_daily.rules.modes import MODES
from spider_daily.rules.positions import Position, can_deal, legal_moves, opening
from spider_daily.rules.seeds import layout_for
from spider_daily.rules.steps import advance
from tests.spider_daily.rules.tables import SPIDER_4, run, table
from tests.support.deals import EASY, EASY_WIN, PROOFS

EASY_LAYOUT = parse_layout(**EASY["layout"], suits=1)


def after(*actions):
    return state_after(SPIDER_4, EASY_LAYOUT, map(parse_action, actions))


def all_cards(columns, stock, position):
    cards = [card for suit in position.completed for card in RUN_OF[suit]]
    for index, column in enumerate(position.columns):
        cards += columns[index][: column.hidden] + list(column.cards)
    return Counter(cards + stock[50 - 10 * position.stock_rows :])


def test_one_undo_brings_back_the_run_the_turned_card_and_the_score():
    layout, position = table(f"[4D] {run('H', low='2')}", "[5D] AH")
    done, entry = act(SPIDER_4, layout, State(position), Move(1, 0, 1), {}.__getitem__)
    undone, _ = act(SPIDER_4, layout, done, Command.UNDO, {1: entry}.__getitem__)
    assert (done.score, undone.score, undone.position) == (599, 498, position)


def test_the_eighth_run_wins_in_the_same_step():
    assert not after(*EASY_WIN[:-1]).position.won
    assert (after(*EASY_WIN).position.won, after(*EASY_WIN).score) == (True, 1300 - len(EASY_WIN))


def test_every_action_costs_a_move():
    state = after("deal", "undo", "redo", "undo")
    assert (state.moves, state.undos, state.score) == (4, 2, 496)


@pytest.mark.parametrize(
    ("actions", "code"),
    [
        (["undo"], "nothing_to_undo"),
        (["deal", "redo"], "nothing_to_redo"),
        (["deal", "undo", "4>0:1", "redo"], "nothing_to_redo"),
        ([*EASY_WIN, "undo"], "game_over"),
    ],
)
def test_a_replay_names_the_action_that_is_refused(actions, code):
    with pytest.raises(Refusal, match=f"Action {len(actions)} ") as caught:
        after(*actions)
    assert caught.value.code == code


@given(st.sampled_from(list(PROOFS)), st.integers(0, 2**32))
def test_whatever_the_actions_there_are_104_cards_and_undo_retraces_them(mode, seed):
    """Against plain stacks of positions. Most of a win is played first, so that runs come and go too."""
    chance, proof = random.Random(seed), PROOFS[mode]
    layout = layout_for(proof.seed, mode.suits)
    state, log, past, future = State(opening(layout)), {}, [], []
    columns, stock, whole_deck = layout.columns, layout.stock, Counter(deck(SUITS[: mode.suits]))
    script = list(proof.solution[: chance.randrange(len(proof.solution))])
    for _ in range(len(script) + 80):
        position = state.position
        options = (
            [Command.UNDO] * bool(past)
            + [Command.REDO] * bool(future)
            + [Command.DEAL] * can_deal(mode, position)
        )
        options += chance.sample(moves := legal_moves(mode, position), min(1, len(moves)))
        action = script.pop(0) if script else chance.choice(options)
        state, log[state.moves] = act(mode, layout, state, action, log.__getitem__)
        if action is Command.UNDO:
            future.append(position)
            assert state.position == past.pop()
        elif action is Command.REDO:
            past.append(position)
            assert state.position == future.pop()
        else:
            past, future = [*past, position], []
        assert (bool(state.undo_top), bool(state.redo_top)) == (bool(past), bool(future))
        assert all_cards(columns, stock, state.position) == whole_deck
        assert Position.from_text(state.position.to_text()) == state.position
        if state.position.won:
            break


@given(st.sampled_from(list(MODES.values())), st.integers(0, 2**32))
def test_the_listed_moves_are_exactly_those_that_the_judge_allows(mode, seed):
    chance, layout = random.Random(seed), layout_for(str(seed), mode.suits)
    position = opening(layout)
    for _ in range(chance.randrange(60)):
        if plays := legal_moves(mode, position) + [Command.DEAL] * can_deal(mode, position):
            position, _ = advance(mode, layout, position, chance.choice(plays))

    def allowed(move):
        try:
            return bool(advance(mode, layout, position, move))
        except Refusal:
            return False

    candidates = (
        Move(source, target, count) for source in range(10) for target in range(10) for count in range(1, 9)
    )
    assert set(filter(allowed, candidates)) == {
        move for move in legal_moves(mode, position) if move.count < 9
    }
