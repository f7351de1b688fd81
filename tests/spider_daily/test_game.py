import copy
import gc
import json
import pickle
import random
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from spider_daily import Game, Looping, Malformed, Move, Refusal
from spider_daily.rules.history import state_after
from spider_daily.rules.layouts import Layout
from spider_daily.rules.modes import MODES
from spider_daily.rules.records import read_record
from spider_daily.strategies import level_1
from tests.support.deals import EASY, EASY_WIN, as_json, with_unseen_shuffled


@st.composite
def games(draw):
    mode, chooser = draw(st.sampled_from(list(MODES.values()))), random.Random(draw(st.integers(0, 999)))
    game = Game(seed=chooser.randrange(999), variant=mode.variant.id, suits=mode.suits, **mode.options)
    for _ in range(draw(st.integers(0, 60))):
        if game.legal_actions:
            game.play(chooser.choice(game.legal_actions))
    return game


def all_within(value):
    """Every text and layout that can be reached from `value`."""
    found, waiting, met = [], [value], set()
    while waiting:
        if id(each := waiting.pop()) not in met and not isinstance(each, type):
            met.add(id(each))
            found += [each.text] if isinstance(each, Layout) else [each] if isinstance(each, str) else []
            waiting += gc.get_referents(each)
    return set(found)


@given(games())
def test_a_game_stands_where_the_servers_rules_put_its_record(game):
    record = read_record(game.to_record())
    state = state_after(record.mode, record.layout, record.actions)
    assert (game.position, game.moves, game.score) == (state.position, state.moves, state.score)
    assert Game.from_record(game.to_record()).legal_actions == game.legal_actions


@given(games())
def test_exactly_the_legal_actions_are_played_and_a_refusal_changes_nothing(game):
    before, played = game.to_record(), []
    for action in [Move(a, b, n) for a in range(10) for b in range(10) for n in range(1, 5)] + [
        "deal",
        "undo",
        "redo",
    ]:
        trial = game.copy()
        try:
            trial.play(action)
            played.append(action)
        except Refusal:
            assert trial.position == game.position
    assert set(played) == {each for each in game.legal_actions if isinstance(each, str) or each.count < 5}
    assert game.to_record() == before


@given(games())
def test_a_view_is_the_same_whatever_the_unseen_cards_are(game):
    record = json.loads(game.to_record())
    other = with_unseen_shuffled(read_record(record).layout, record, 1)
    twin = Game.from_record(record | {"layout": as_json(other)}).view
    assert all_within(twin) == all_within(game.view)
    assert twin.sample(random.Random(2)).to_record() == game.view.sample(random.Random(2)).to_record()
    assert pickle.loads(pickle.dumps(game.view)).unseen == twin.unseen


@given(games())
def test_a_sample_is_a_whole_deal_that_shows_all_that_was_seen(game):
    sampled, actual = (json.loads(each.to_record()) for each in (game.view.sample(), game))
    twins = [Game.from_record(record | {"actions": []}) for record in (sampled, actual)]
    assert twins[0].position == twins[1].position
    for action in game.history:
        assert twins[0].play(action).position == twins[1].play(action).position


def test_each_unseen_card_is_as_likely_as_any_other():
    view, chooser = Game(seed="spider").view, random.Random(0)
    turned = Counter(view.sample(chooser).play("0>3:1").columns[0].cards[0] for _ in range(4700))
    expected = {card: 50 * copies for card, copies in Counter(view.unseen).items()}
    assert turned.keys() == expected.keys()
    # Chi-squared with 51 degrees of freedom passes 88 once in a thousand times.
    assert sum((turned[card] - count) ** 2 / count for card, count in expected.items()) < 88


def test_a_won_game_has_shown_every_card_and_takes_no_action():
    game = Game.from_record(EASY).play_out(lambda view: [*EASY_WIN, "deal"])
    assert (game.status, game.unseen, game.legal_actions, game.completed) == ("won", (), [], ["S"] * 8)


def test_the_unseen_cards_of_a_record_are_of_its_own_suits():
    in_clubs = Game.from_record(json.dumps(EASY).replace('S"', 'C"'))
    assert Counter(card[1] for card in in_clubs.unseen) == {"C": 94}


def test_a_long_game_is_copied_and_pickled():
    game = Game(seed=1)
    for _ in range(1500):
        game.play("deal").undo()
    for twin in (copy.copy(game), copy.deepcopy(game), pickle.loads(pickle.dumps(game))):
        assert (twin.seed, twin.play("redo").moves, game.moves) == ("1", 3001, 3000)


def test_a_game_is_shown_as_a_table():
    assert str(Game(seed="spider").play("0>3:1")).splitlines()[-5:] == [
        "##  ##  ##  ##  ##  ##  ##  ##  ##  ##",
        "TD  ##  ##  ##  JD  9D  QH  QS  4C  QC",
        "    4D  8S  9C",
        "            8C",
        "stock rows 5, runs 0, moves 1",
    ]


@pytest.mark.parametrize(
    "action", [Move(-1, 2, 1), Move(0, 10, 1), Move(0, 3, 1.0), (0, 3, 1), None, "resign"]
)
def test_what_is_no_action_is_malformed(action):
    with pytest.raises(Malformed, match="is not an action"):
        Game(seed="spider").play(action)


@pytest.mark.parametrize(
    "wrong", [{"suits": 3}, {"variant": "klondike"}, {"seed": -1}, {"seed": ""}, {"undo": "no"}]
)
def test_a_game_that_does_not_exist_is_not_dealt(wrong):
    with pytest.raises(Malformed):
        Game(**wrong)


def test_an_illegal_action_in_a_record_is_named():
    with pytest.raises(Refusal, match=r"Action 2 \(redo\)"):
        Game.from_record(EASY | {"actions": ["deal", "redo"]})


def test_trying_every_move_and_undoing_it_is_no_loop_but_doing_so_for_ever_is():
    def peek(view):
        if not (action := level_1(view)):
            return "resign"
        return [step for move in view.legal_moves[:40] for step in (move, "undo")] + [action]

    assert Game(seed=3, suits=2).play_out(peek).position == Game(seed=3, suits=2).play_out(level_1).position
    with pytest.raises(Looping, match="deal undo deal undo"):
        Game().play_out(lambda view: ["deal", "undo"])


def test_a_strategy_gets_no_more_actions_than_a_server_would_give(monkeypatch):
    monkeypatch.setattr("spider_daily.game.MAX_ACTIONS", 7)
    game = Game(seed=1)
    with pytest.raises(Looping, match="the 7 actions"):
        game.play_out(level_1)
    assert game.moves == 7
