import pickle
import random

import pytest

from spider_daily.rules.actions import Command, Move
from spider_daily.rules.layouts import Layout
from spider_daily.rules.modes import MODES
from spider_daily.rules.positions import legal_moves, opening
from spider_daily.rules.records import Record
from spider_daily.rules.seeds import layout_for
from spider_engine.expert import hints
from spider_engine.expert.coaching.principles import PRINCIPLES
from spider_engine.expert.coaching.tables import course_of
from spider_engine.expert.hints import advise
from spider_engine.expert.player import Expert
from spider_engine.expert.sight import Shown, Sight, sight_of
from tests.spider_daily.rules.tables import SPIDER_4, run, table
from tests.spider_engine.expert.games import cut, extended, played, quick_game, with_unseen_cards_shuffled

SPIDER_2 = MODES["spider-2"]


@pytest.fixture(scope="module")
def game(expert):
    return quick_game(expert, SPIDER_2, "hints")


def step(game, sight, play):
    return sight.after(play, played(game.mode, game.layout, sight.position, [play]))


def assert_follows_through(expert, game, sight):
    line = advise(expert, sight).line
    for index, play in enumerate(line):
        assert advise(expert, sight).line == line[index:]
        sight = step(game, sight, play)
    assert not line or not sight.moves


def test_hints_follow_a_line_to_its_new_card_whatever_the_player_did_before(expert, game):
    dice = random.Random(1)
    for count in range(10, len(game.actions), 35):
        sight = sight_of(cut(game, count))
        for _ in range(dice.randrange(4)):
            if moves := legal_moves(game.mode, sight.position):
                sight = step(game, sight, dice.choice(moves))
        assert_follows_through(expert, game, sight)


def test_hints_stay_with_another_idea_once_the_player_has_begun_it(expert, game):
    taken = 0
    for count in range(5, min(len(game.actions), 100), 5):
        sight = sight_of(cut(game, count))
        best, other = advise(expert, sight), advise(expert, sight, 1)
        if len(other.line) > 1 and all(
            advise(expert, sight, idea).play != other.play for idea in (0, 2, 3)[: best.ideas - 1]
        ):
            assert advise(expert, step(game, sight, other.play)).line == other.line[1:]
            taken += 1
    assert taken > 1


def test_hints_reach_a_new_card_after_any_amount_of_shuffling(expert):
    layout = layout_for("spider", 4)
    shuffling = [Move(3, 5, 1), Move(5, 3, 1)] * hints.REPLAN_MOVES
    for count in (hints.REPLAN_MOVES - 1, hints.REPLAN_MOVES, hints.REPLAN_MOVES + 1):
        game = Record(SPIDER_4, layout, (Move(0, 3, 1), *shuffling[:count]))
        sight, seen = sight_of(game), set()
        while sight.moves:
            assert sight.position not in seen
            seen.add(sight.position)
            sight = step(game, sight, advise(expert, sight).play)


def test_asking_again_gives_each_idea_in_turn(expert):
    sight = Sight.at(SPIDER_4, opening(layout_for("spider", 4)))
    first = advise(expert, sight)
    ideas = [advise(expert, sight, idea) for idea in range(first.ideas)]
    assert len({idea.line for idea in ideas}) == first.ideas > 1
    assert advise(expert, sight, first.ideas) == first == pickle.loads(pickle.dumps(first))
    assert all(0 < idea.chance < 1 for idea in ideas)


def test_the_same_sight_gets_the_same_answer_whatever_was_asked_before(expert, game):
    sights = [sight_of(cut(game, count)) for count in (0, 33, 61, 90)]
    fresh = [advise(Expert(), sight) for sight in sights]
    quick_game(expert, SPIDER_4, "in between")
    assert [advise(expert, sight) for sight in reversed(sights)] == fresh[::-1]


def test_swapping_unseen_cards_changes_no_hint(expert, game):
    for record in (cut(game, 0), cut(game, 40), extended(cut(game, 40), *[Command.UNDO] * 9)):
        twin = with_unseen_cards_shuffled(record)
        assert sight_of(twin) == sight_of(record)
        assert advise(Expert(), sight_of(twin)) == advise(expert, sight_of(record))


def test_a_card_that_undo_has_shown_is_reckoned_with(expert):
    position = opening(layout_for("spider", 4))  # The 8♣ can leave column 1, and the 9♣ and J♦ are on top.
    sights = [
        Sight(SPIDER_4, position, position, shown=Shown(frozenset({(0, 4, card)}))) for card in ("TD", "KS")
    ]
    welcome, unwelcome = (advise(expert, sight) for sight in sights)
    assert welcome.chance > unwelcome.chance + 0.02


def test_which_suits_a_layout_uses_makes_no_difference(expert):
    spades = layout_for("suits", 1)
    clubs = Layout(spades.text.replace("S", "C"))
    first, second = (advise(expert, Sight.at(MODES["spider-1"], opening(each))) for each in (spades, clubs))
    assert (first.line, first.chance) == (second.line, second.chance)


def test_the_last_run_is_put_together_and_then_there_is_no_hint(expert):
    layout, position = table(run("C", low="8"), run("C", "7"), others="", completed="SSHHDDC")
    advice = advise(expert, Sight.at(SPIDER_4, position))
    assert (advice.line, str(advice.reason)) == ((Move(1, 0, 7),), "Wins the game, in 1 move.")
    assert 0.9 < advice.chance < 1
    assert advise(expert, Sight.at(SPIDER_4, played(SPIDER_4, layout, position, advice.line))).play is None


def test_there_is_no_hint_where_moves_lead_nowhere(expert):
    _, position = table(
        "[2C] 9S 8H", "[2D] 9D", "[3C] KS", "[3D] KS", "[4C] KH", *["[5C] AS"] * 2, "AH", "AH", "AD"
    )
    advice = advise(expert, Sight.at(SPIDER_4, position))
    assert (advice.play, advice.ideas) == (None, 0)
    assert 0 < advice.chance < 0.01


def test_a_hint_has_a_step_for_each_play_and_names_only_what_separates_it_from_another_line(expert, game):
    named = 0
    for count in range(0, min(len(game.actions), 120), 4):
        sight = sight_of(cut(game, count))
        advice = advise(expert, sight)
        assert tuple(step.play for step in advice.steps) == advice.line
        assert bool(advice.principle) == bool(advice.other_line)
        assert advice.trusted == (not advice.line or expert.is_trusted(advice.chance))
        if advice.principle:
            played(game.mode, game.layout, sight.position, advice.other_line)
            lines = (course_of(game.mode, sight.position, each) for each in (advice.line, advice.other_line))
            assert PRINCIPLES[advice.principle].test(*lines)
            named += 1
    assert named
