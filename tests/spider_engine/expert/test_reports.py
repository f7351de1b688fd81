import pickle
from functools import partial

import pytest

from spider_daily.rules.actions import Command, Move, parse_action
from spider_daily.rules.cards import RANK_OF
from spider_daily.rules.history import MAX_ACTIONS
from spider_daily.rules.modes import MODES
from spider_daily.rules.positions import legal_moves
from spider_daily.rules.records import Record
from spider_daily.rules.seeds import layout_for
from spider_daily.rules.steps import preview
from spider_engine.expert.hints import advise, hinted_line
from spider_engine.expert.house import play_game
from spider_engine.expert.player import Expert
from spider_engine.expert.reports import agreement, report
from spider_engine.expert.sight import ends_stretch, seen_game, sight_of
from spider_engine.expert.summaries import advice_of, summary_of
from tests.spider_daily.rules.tables import SPIDER_4
from tests.spider_engine.expert.games import (
    beginners_game,
    cut,
    extended,
    played,
    quick_game,
    with_unseen_cards_shuffled,
)

# Shows 8C 4D 8S 9C JD 9D QH QS 4C QC.
UNPLAYED = Record(SPIDER_4, layout_for("spider", 4))


@pytest.fixture(scope="module")
def lost_game():
    return beginners_game(MODES["spider-2"], "report")


@pytest.fixture(scope="module")
def lost_report(expert, lost_game):
    return report(expert, seen_game(lost_game))


@pytest.fixture(scope="module")
def won_game(expert):
    games = (quick_game(expert, MODES["spider-1"], f"won-{number}", budget=30) for number in range(9))
    return next(game for game in games if seen_game(game).positions[-1].won)


def assert_adds_up(made, outcome):
    assert made.outcome == outcome == pytest.approx(made.opening + made.cards - made.play - made.resigned)
    assert made.play == pytest.approx(sum(decision.lost for decision in made.decisions))


def test_a_lost_game_has_a_decision_for_each_stretch_and_one_for_its_end(lost_game, lost_report):
    positions = seen_game(lost_game).positions
    starts = [count for count in range(1, len(positions)) if ends_stretch(*positions[count - 1 : count + 1])]
    assert [decision.after for decision in lost_report.decisions] == [0, *starts]
    assert_adds_up(lost_report, 0)
    assert 0 < lost_report.accuracy < 80
    assert pickle.loads(pickle.dumps(lost_report)) == lost_report


def test_moves_that_led_nowhere_and_those_undone_are_counted(expert):
    # After the 8♣ has turned a card, it goes to and fro between the nines.
    wandering = ("0>3:1", "3>5:1", "5>3:1", "3>5:1", "5>3:1", "deal", "undo", "deal")
    made = report(expert, seen_game(extended(UNPLAYED, *map(parse_action, wandering))))
    assert ([decision.needless for decision in made.decisions], made.undone) == ([0, 4, 0], 2)


def test_a_roundabout_way_to_a_table_has_moves_to_spare(expert):
    # The jack ends on the third queen, by way of the other two.
    roundabout = ("4>6:1", "6>7:1", "7>9:1", "deal")
    made = report(expert, seen_game(extended(UNPLAYED, *map(parse_action, roundabout))))
    assert [decision.needless for decision in made.decisions] == [0, 1, 0]


def test_each_mistake_comes_with_a_legal_better_line(lost_game, lost_report):
    positions = seen_game(lost_game).positions
    assert any(decision.better for decision in lost_report.decisions)
    for decision in lost_report.decisions:
        assert 0 <= decision.lost < decision.chance < 1
        assert bool(decision.better) == ("The better line" in str(decision.reason))
        assert decision.lost + decision.moves_lost > 0 if decision.better else not decision.lost
        if decision.better:
            start = positions[decision.after]
            assert 0 <= decision.comparison.key_move < len(decision.better)
            assert decision.comparison.played.play in lost_game.actions[decision.after : decision.until]
            assert ends_stretch(start, played(lost_game.mode, lost_game.layout, start, decision.better))


def test_a_win_is_reported_too(expert, won_game):
    made = report(expert, seen_game(won_game))
    assert_adds_up(made, 1)
    assert (made.resigned, made.decisions[-1].lost) == (0, 0)
    assert made.accuracy > 60


def test_swapping_unseen_cards_changes_no_report(expert, lost_game):
    record = extended(cut(lost_game, 12), Command.UNDO, Command.UNDO)
    twin = with_unseen_cards_shuffled(record)
    assert report(Expert(), seen_game(twin)) == report(expert, seen_game(record))


def test_a_game_with_no_action_has_nothing_to_judge(expert):
    made = report(expert, seen_game(UNPLAYED))
    assert (made.accuracy, len(made.decisions), made.resigned) == (None, 1, made.opening)
    assert_adds_up(made, 0)
    assert agreement(expert, seen_game(UNPLAYED)) is None


def test_dealing_with_good_moves_left_is_a_mistake(expert):
    deal, end = report(expert, seen_game(extended(UNPLAYED, Command.DEAL))).decisions
    assert deal.lost > 0.05
    assert (deal.principle, str(deal.comparison.played.text)) == (
        "turn_before_dealing",
        "A new row was dealt.",
    )
    assert (end.after, end.lost) == (1, 0)


def test_a_slow_win_scores_less_than_a_quick_one(expert, won_game):
    positions = seen_game(won_game).positions
    at, there = next(
        (count, move)
        for count, position in enumerate(positions)
        for move in legal_moves(won_game.mode, position)
        if len(cards := position.columns[move.source].cards) > move.count
        and RANK_OF[cards[-move.count - 1]] == RANK_OF[cards[-move.count]] + 1
        and preview(position, [move]).completed == position.completed
    )
    wandering = [there, Move(there.target, there.source, there.count)] * 6
    slow_game = extended(cut(won_game, at), *wandering, *won_game.actions[at:])
    quick, slow = (report(expert, seen_game(each)) for each in (won_game, slow_game))
    assert slow.moves_lost == quick.moves_lost + 12
    assert slow.accuracy < min(quick.accuracy - 3, 93)
    assert any(each.better and each.needless >= 12 for each in slow.decisions)
    assert str(summary_of(slow)).startswith(f"Won in {len(slow_game.actions)} moves")


def test_the_experts_result_is_given_only_once_every_card_has_been_seen(expert, won_game, lost_game):
    assert report(expert, seen_game(cut(lost_game, 3))).expert is None
    hinted = play_game(won_game.mode, won_game.layout, lambda sight: advise(expert, sight).line)
    assert report(expert, seen_game(won_game)).expert.moves == len(hinted)


def test_what_the_solver_played_is_not_judged(expert):
    hasty = extended(UNPLAYED, *[Command.DEAL] * 3)
    own = report(expert, seen_game(hasty))
    helped = report(expert, seen_game(hasty, frozenset({0, 2})))
    assert [(each.after, each.lost) for each in helped.decisions] == [(1, own.decisions[1].lost), (3, 0)]
    assert (helped.by_solver, helped.opening) == (2, pytest.approx(own.opening))
    assert_adds_up(helped, 0)


def test_a_win_that_is_all_the_solvers_has_nothing_to_judge(expert, won_game):
    made = report(expert, seen_game(won_game, frozenset(range(len(won_game.actions)))))
    assert (made.accuracy, made.decisions) == (None, ())
    assert "the solver played" in str(summary_of(made))
    assert "yourself" in str(advice_of(made)[0])
    assert_adds_up(made, 1)


def test_the_advice_is_the_principle_that_cost_most_unless_the_game_was_given_up(expert):
    hasty = report(expert, seen_game(extended(UNPLAYED, *[Command.DEAL] * 5)))
    assert advice_of(hasty)[1] == "turn_before_dealing"
    assert str(summary_of(hasty)).startswith("Lost with 0 of 8 runs")
    assert "play on" in str(advice_of(report(expert, seen_game(UNPLAYED)))[0])


def test_following_hints_is_no_mistake(expert):
    record = UNPLAYED
    for _ in range(6):
        record = extended(record, *advise(expert, sight_of(record)).line)
    assert report(expert, seen_game(record)).play == 0


def test_a_win_by_following_hints_scores_100(expert):
    mode = MODES["spider-1"]
    layout = layout_for("hinted", mode.suits)
    plays = play_game(mode, layout, partial(hinted_line, expert))
    made = report(expert, seen_game(Record(mode, layout, plays)))
    assert (made.outcome, made.accuracy, made.play, made.moves_lost) == (1, 100, 0, 0)


def test_only_the_end_of_a_stretch_is_judged_however_long_the_way(expert):
    begun = extended(UNPLAYED, Move(0, 3, 1))
    shuffling = [Move(3, 5, 1), Move(5, 3, 1)] * (MAX_ACTIONS // 2 - 1)
    direct = report(expert, seen_game(extended(begun, Command.DEAL)))
    roundabout = report(expert, seen_game(extended(begun, *shuffling, Command.DEAL)))
    assert [each.lost for each in roundabout.decisions] == [each.lost for each in direct.decisions]


def test_a_play_that_was_undone_is_not_judged(expert):
    game = seen_game(
        extended(UNPLAYED, Move(0, 3, 1), Move(3, 5, 1), Command.UNDO, Command.UNDO, Command.REDO)
    )
    first, end = report(expert, game).decisions
    assert (first.after, end.after) == (4, 5)
    assert game.positions[first.after] == game.positions[0]
