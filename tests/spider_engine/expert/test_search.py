from dataclasses import replace

import numpy as np
import pytest

from spider_daily.rules.actions import Command, Move
from spider_daily.rules.modes import DISTINCT_MODES, MODES
from spider_daily.rules.positions import can_deal, legal_moves, opening
from spider_daily.rules.seeds import layout_for
from spider_daily.rules.steps import preview
from spider_engine.expert.grading import all_shown
from spider_engine.expert.kernels.memory import Space, allocate
from spider_engine.expert.kernels.prospects import JOINABLE, RANK_PROSPECT
from spider_engine.expert.kernels.shapes import NARROW_ROWS, WIDE_ROWS
from spider_engine.expert.lines import Forecast, plays_of, same_table, single_moves
from spider_engine.expert.player import MOVE_PRICE
from spider_engine.expert.sight import Shown, ends_stretch, seen_game, stretches
from spider_engine.expert.weights import DISCOUNTS, SHIPPED
from tests.spider_daily.rules.tables import SPIDER_4, run, table
from tests.spider_engine.expert.games import played, quick_game

EVERY_RULE = [*DISTINCT_MODES, MODES["spider-4-relaxed"], MODES["black-widow-2-no-undo-relaxed"]]


def lines_from(expert, mode, position, budget=20):
    expert.set_game(mode, position, Shown())
    return expert.lines(position, budget, per_aim=2, margin=1)


@pytest.mark.parametrize("mode", EVERY_RULE, ids=lambda mode: mode.slug)
def test_every_line_is_legal_stops_at_its_new_card_and_has_the_value_of_its_end(expert, mode):
    record = quick_game(expert, mode, "lines")
    for position in seen_game(record).positions[:-1:12]:
        lines = lines_from(expert, mode, position)
        for line in lines[:6]:
            *quiet, last = plays = expert.plays(line)
            before = played(mode, record.layout, position, quiet)
            assert not ends_stretch(position, before)
            assert ends_stretch(before, played(mode, record.layout, before, [last]))
            long_way = plays_of(mode, line)
            assert len(plays) <= len(long_way)
            assert same_table(preview(position, plays), preview(position, long_way))
            if line.value > 1e-6:  # Else it is a dead end, which the search knows without the network.
                afresh = expert.line_of(position, [*line.steps, *[Command.DEAL] * line.deals])
                assert afresh.value == pytest.approx(line.value, abs=1e-4)

        turning = {
            position.columns[move.source] for move in legal_moves(mode, position) if _turns(position, move)
        }
        assert turning <= {position.columns[column] for line in lines for column in line.turning}
        assert not can_deal(mode, position) or any(line.deals for line in lines)


def _turns(position, move):
    after = preview(position, [move])
    hidden, cards = after.columns[move.source]
    return hidden and not cards and after.completed == position.completed


@pytest.mark.parametrize("mode", EVERY_RULE, ids=lambda mode: mode.slug)
def test_the_kernels_deal_and_turn_cards_as_the_rules_do(expert, mode):
    layout = layout_for("dealer", mode.suits)
    position = opening(layout)
    expert.set_game(mode, position, all_shown(layout))
    for _ in range(45):
        if position.won or not (lines := expert.lines(position, 6, per_aim=1, margin=0)):
            break
        line = expert.line_of(position, plays_of(mode, lines[0]))
        position = played(mode, layout, position, plays_of(mode, lines[0]))
        assert expert.sampled(line, 1, 0).value == expert.line_of(position, []).value


@pytest.mark.parametrize(
    ("drawn", "count", "moves"),
    [
        (("KS 8H 7S", "9C", "8D"), 2, 3),
        (("KS 8H 7S 6H", "9C", "", ""), 3, 5),
        (("KS 8H 7S 6H 5S", "9C", "", ""), 4, 9),
        (("KS 8H 7S 6H 5S", "9C", "7D", ""), 4, 9),
        (("KS 8H 7S", "", ""), 2, 3),
    ],
)
def test_a_mixed_sequence_moves_by_way_of_free_cards_and_empty_columns(drawn, count, moves):
    layout, position = table(*drawn)
    step = Move(0, 1, count)
    spelled = single_moves(SPIDER_4, position, step)
    assert len(spelled) == moves
    assert played(SPIDER_4, layout, position, spelled) == preview(position, [step])


def test_a_detour_is_cut_out_of_a_line(expert):
    _, position = table("[2C] 9S 5H", "6S", "6D", "6H", "TS")
    detour = (Move(0, 1, 1), Move(1, 2, 1), Move(2, 3, 1), Move(0, 4, 1))
    expert.set_game(SPIDER_4, position, Shown())
    line = expert.line_of(position, detour)
    assert expert.plays(line) == (Move(0, 3, 1), Move(0, 4, 1))


def test_removing_a_run_is_a_dead_end_if_the_deal_needs_its_cards(expert):
    _, position = table(run("S", low="2"), "AS", "KC", "QC", "JC", others="", stock="2C", completed="SHHDDC")
    for mode, is_dead in ((SPIDER_4, True), (MODES["spider-4-relaxed"], False)):
        removals = [line for line in lines_from(expert, mode, position) if len(line.end.completed) == 7]
        assert {line.value < 1e-6 for line in removals} == {is_dead}


def test_the_features_fit_the_weights_and_the_files_fit_the_package():
    assert JOINABLE + 20 <= WIDE_ROWS
    assert RANK_PROSPECT + 48 <= NARROW_ROWS
    size = allocate(Space).dtype["network"].itemsize // 4
    assert [np.load(SHIPPED / f"{mode.slug}.npy").size for mode in DISTINCT_MODES] == [size] * 5
    assert sum(path.stat().st_size for path in SHIPPED.iterdir()) < 2_000_000
    assert allocate(Space).nbytes < 20_000_000


def test_a_safer_line_outweighs_more_value_only_while_the_game_is_in_doubt(expert):
    _, position = table("[2C] 9S", "TS")
    [line] = lines_from(expert, SPIDER_4, position)[:1]

    def prefers_safety(wins):
        quick = replace(line, value=0.405, forecast=Forecast(wins, 100))
        safe = replace(line, value=0.4, forecast=Forecast(wins + 0.03, 120))
        return safe.score > quick.score

    assert (prefers_safety(0.5), prefers_safety(0.95)) == (True, False)


def test_a_best_line_with_a_detour_is_priced_without_it(expert):
    mode = MODES["spider-2"]
    priced_by_fewest = []
    for stretch in stretches(seen_game(quick_game(expert, mode, "priced"))):
        for line in lines_from(expert, mode, stretch.start, budget=60)[:1]:
            plays = expert.plays(line)
            each = line.value * (DISCOUNTS[mode.slug] + MOVE_PRICE * (1 - line.value))
            if len(plays) < len(plays_of(mode, line)):
                priced_by_fewest.append(line.price == pytest.approx((len(plays) - line.deals) * each))
    # Not all: a line that turns a card midway also pays for the cards that it leaves parked.
    assert any(priced_by_fewest)
