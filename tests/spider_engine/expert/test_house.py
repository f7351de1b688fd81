from collections import Counter
from functools import cache

import pytest

from spider_daily.rules.history import state_after
from spider_daily.rules.modes import DISTINCT_MODES, MODES
from spider_daily.rules.positions import can_deal
from spider_daily.rules.records import Record
from spider_daily.rules.seeds import layout_for
from spider_engine.expert.grading import ease, grade
from spider_engine.expert.house import play_house
from spider_engine.expert.player import Expert
from spider_engine.expert.reports import agreement, report
from spider_engine.expert.sight import seen_game
from tests.spider_daily.rules.tables import SPIDER_4
from tests.spider_engine.expert.games import beginners_game, quick_game, with_unseen_cards_shuffled

SPIDER_1 = MODES["spider-1"]


@pytest.fixture(scope="module")
def house_game(expert):
    """Each game is played once for all the tests here."""

    @cache
    def play(mode, level, number):
        layout = layout_for(f"order-{number}", mode.suits)
        return Record(mode, layout, play_house(expert, mode, layout, level))

    return play


@pytest.mark.parametrize("mode", [mode for mode in MODES.values() if mode.undo], ids=lambda mode: mode.slug)
def test_the_beginner_never_repeats_a_position_and_uses_up_the_stock(mode):
    for seed in range(5):
        positions = seen_game(beginners_game(mode, f"beginner-{seed}")).positions
        assert len(set(positions)) == len(positions)
        assert not can_deal(mode, positions[-1])
        assert not positions[-1].stock_rows or positions[-1].on_table < 10


def test_even_a_small_search_wins_far_more_than_the_beginner(expert):
    mode = MODES["spider-2"]
    seeds = [f"strength-{number}" for number in range(16)]
    assert sum(seen_game(quick_game(expert, mode, seed, 20)).positions[-1].won for seed in seeds) >= 9
    assert sum(seen_game(beginners_game(mode, seed)).positions[-1].won for seed in seeds) <= 3


@pytest.mark.slow
@pytest.mark.parametrize("mode", [*DISTINCT_MODES, MODES["spider-4-relaxed"]], ids=lambda mode: mode.slug)
def test_the_strongest_plays_the_same_legal_game_every_time(house_game, mode):
    game = house_game(mode, 3, 0)
    assert not state_after(mode, game.layout, game.actions).position.stock_rows
    assert play_house(Expert(), mode, game.layout, 3) == game.actions


@pytest.mark.slow
@pytest.mark.parametrize("level", [1, 2, 3])
def test_swapping_cards_that_it_never_saw_changes_no_house_game(expert, house_game, level):
    games = (house_game(SPIDER_4, level, number) for number in range(20))
    lost = next(game for game in games if seen_game(game).positions[-1].hidden > 5)
    assert play_house(expert, SPIDER_4, with_unseen_cards_shuffled(lost).layout, level) == lost.actions


@pytest.mark.slow
def test_accuracy_and_agreement_set_the_strongest_house_player_apart(expert, house_game):
    """Two games cannot order levels 1 and 2. `benchmarks.expert reports` does."""
    beginner, lookahead, strongest = (
        [seen_game(house_game(SPIDER_4, level, number)) for number in range(2)] for level in (1, 2, 3)
    )
    accuracies = [
        sum(report(expert, game).accuracy for game in games) for games in (beginner, lookahead, strongest)
    ]
    assert max(accuracies[:2]) < 0.8 * accuracies[2]
    assert agreement(expert, beginner[0]) < 0.6
    assert agreement(expert, strongest[0]) == 1


def test_a_deal_has_one_grade_whatever_the_options(expert):
    layout = layout_for("grade", 1)
    assert ease(expert, SPIDER_1, layout) == ease(Expert(), MODES["black-widow-1-no-undo-relaxed"], layout)
    assert grade(expert, SPIDER_1, layout) in ("easy", "medium", "hard")


@pytest.mark.slow
@pytest.mark.parametrize("mode", DISTINCT_MODES, ids=lambda mode: mode.slug)
def test_every_grade_is_common(expert, mode):
    # Six of 48 is three standard deviations under a third, so that new weights do not fail by chance.
    wanted, grades = Counter(easy=6, medium=6, hard=6), Counter()
    for number in range(48):
        grades[grade(expert, mode, layout_for(f"grade-{number}", mode.suits))] += 1
        if grades >= wanted:
            break
    assert grades >= wanted
    assert len(grades) == 3
