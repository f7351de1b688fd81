"""The chance of winning and the moves to a win."""

from dataclasses import replace
from itertools import islice
from statistics import fmean

import pytest

from spider_daily.rules.actions import Command, Move
from spider_daily.rules.modes import DISTINCT_MODES, MODES
from spider_daily.rules.positions import opening
from spider_daily.rules.seeds import layout_for
from spider_engine.expert.chances import LEAST_CHANCE, UNFITTED_MOVES, chance_of
from spider_engine.expert.lines import Forecast, Line
from spider_engine.expert.sight import Shown, seen_game, stretches
from spider_engine.expert.training.calibrating import LEAST_GAMES, Hinted, HintedGame, fit_to
from tests.spider_daily.rules.tables import SPIDER_4, run, table
from tests.spider_engine.expert.games import quick_game

OPENING = opening(layout_for("forecast", 4))


def opening_line(expert, mode):
    position = opening(layout_for("forecast", mode.suits))
    expert.set_game(mode, position, Shown())
    return expert.lines(position, 20, per_aim=1, margin=0)[0]


def made_up_game(wins, won, lines=1):
    """Its lines take two moves each, and the network says that they take four."""
    plays = (Move(0, 1, 1), Command.DEAL)
    forecasts = [Forecast(wins, 4 * left) for left in reversed(range(lines))]
    return HintedGame(
        [Hinted(Line(OPENING, (), OPENING, False, 0.5, each), plays, 0) for each in forecasts], won
    )


@pytest.mark.parametrize("mode", DISTINCT_MODES, ids=lambda mode: mode.slug)
def test_the_moves_to_a_win_are_near_those_that_wins_take(expert, mode):
    games = (seen_game(quick_game(expert, mode, f"moves-{number}", 20)) for number in range(40))
    errors, lengths = [], []
    for game in islice((game for game in games if game.positions[-1].won), 5):
        lengths.append(len(game.actions))
        for stretch in stretches(game):
            said = expert.moves_to_win(expert.line_of(stretch.start, stretch.plays))
            errors.append(abs(said - (len(game.actions) - stretch.after - len(stretch.plays))))
    assert fmean(errors) < 0.15 * fmean(lengths)


def test_the_winning_line_is_certain_and_leaves_no_moves(expert):
    _, position = table(run("S", low="2"), "AS", others="", completed="SHHDDCC")
    expert.set_game(SPIDER_4, position, Shown())
    line = expert.line_of(position, [Move(1, 0, 1)])
    assert (expert.chance(line), expert.moves_to_win(line)) == (pytest.approx(1, abs=0.01), 0)


def test_a_line_that_leaves_too_few_cards_for_the_deal_has_no_chance(expert):
    _, position = table(run("S", low="2"), "AS", "KC", "QC", "JC", others="", stock="2C", completed="SHHDDC")
    expert.set_game(SPIDER_4, position, Shown())
    assert expert.chance(expert.line_of(position, [Move(1, 0, 1)])) < 5 * LEAST_CHANCE


def test_the_chance_is_not_lowered_by_the_moves_that_a_win_takes(expert):
    line = opening_line(expert, MODES["spider-1"])
    assert line.value < 0.75
    assert expert.chance(line) > 0.9


def test_a_sampled_line_has_the_chance_of_its_samples(expert):
    line = opening_line(expert, SPIDER_4)
    assert expert.chance(replace(line, forecast=Forecast(0.95, 200))) > expert.chance(line) + 0.1
    assert expert.chance(expert.sampled(line, 26, 10)) == pytest.approx(expert.chance(line), abs=0.1)


def test_relaxed_deals_have_their_own_fit_and_games_without_undo_do_not(expert):
    mode = SPIDER_4
    line = opening_line(expert, mode)
    chances = []
    for each in (mode, replace(mode, undo=False), replace(mode, deal_on_empty=True)):
        expert.set_game(each, line.start, Shown())
        chances.append(expert.chance(line))
    assert chances[0] == chances[1] != chances[2]


def test_a_low_chance_is_trusted_with_four_suits_and_not_with_one(expert):
    opening_line(expert, SPIDER_4)
    assert expert.is_trusted(0.25)
    opening_line(expert, MODES["spider-1"])
    assert not expert.is_trusted(0.25)
    assert expert.is_trusted(1)


def test_a_tenth_is_trusted_by_its_games_and_not_by_its_hints():
    common = [made_up_game(0.55, won=number < 0.55 * LEAST_GAMES) for number in range(LEAST_GAMES)]
    rare = made_up_game(0.05, won=False, lines=2 * LEAST_GAMES)
    assert fit_to([*common, rare]).trusted_tenths == [5]


def test_a_fit_follows_the_games_of_its_own_rule_more_than_the_others():
    often, seldom = (
        [made_up_game(0.5, won=number < wins, lines=100) for number in range(100)] for wins in (80, 50)
    )
    line = often[0].lines[0].line
    chances = [chance_of(fit_to(*games).chance_terms, line) for games in ((often, seldom), (seldom, often))]
    assert chances == pytest.approx([0.7, 0.6], abs=0.05)


def test_the_moves_are_fitted_to_wins_alone():
    lost = made_up_game(0.5, won=False, lines=9)
    assert fit_to([lost]).moves_terms == list(UNFITTED_MOVES)
    fit = fit_to([lost, made_up_game(0.5, won=True, lines=5)])
    assert fit.moves_terms == pytest.approx([0.5, 0, 0], abs=1e-3)
