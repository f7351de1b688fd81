"""What the board says of a game's end, held to the Python rules."""

import json
import random

from app.play.games.views import rule_flags, table_view
from spider_daily.rules.actions import parse_play
from spider_daily.rules.modes import DAILY_MODES
from spider_daily.rules.positions import can_deal, legal_moves, opening
from spider_daily.rules.seeds import layout_for
from spider_daily.rules.steps import advance
from spider_daily.strategies import beginner
from tests.scripts.node import SCRIPTS, run_in_node
from tests.spider_daily.rules.tables import BLACK_WIDOW_4, SPIDER_4, run, table


def verdicts(*tables):
    given = [{"flags": rule_flags(mode), "position": table_view(position, 0, 0)} for mode, position in tables]
    return json.loads(run_in_node(SCRIPTS / "endgames.js", given))


def is_dead_end(*columns, mode=SPIDER_4, **rest):
    return verdicts((mode, table(*columns, **rest)[1]))[0][0]


def can_get_further(mode, layout, start):
    """Within a few hundred tables, drawn in a seeded order."""
    waiting, seen, chance = [start], {start}, random.Random(0)
    for _ in range(200):
        if not waiting:
            break
        position = waiting.pop(chance.randrange(len(waiting)))
        for move in legal_moves(mode, position):
            after = advance(mode, layout, position, move)[0]
            if can_deal(mode, after) or (after.hidden, after.completed) != (start.hidden, start.completed):
                return True
            if after not in seen:
                seen.add(after)
                waiting.append(after)
    return False


def beginners_games(deals):
    for mode in DAILY_MODES:
        for number in range(deals):
            layout = layout_for(f"endgame-{number}", mode.suits)
            positions = [opening(layout)]
            while not positions[-1].won and (play := beginner.hint(mode, positions[-1])):
                positions.append(advance(mode, layout, positions[-1], play)[0])
            yield mode, layout, positions


def test_moves_to_and_fro_are_useless_unless_they_lead_somewhere():
    assert is_dead_end("[2C] 9S 8H", "[2C] 9D")
    assert not is_dead_end("[2C] 9S 8H", "[2C] 9D", "TC")
    assert not is_dead_end("[2C] 9S 8H", "[2C] 9D", stock="AS " * 10)
    assert not is_dead_end(f"{run('S', low='3')} 2H", "3D", "KC 2S AS")


def test_the_variant_decides_which_moves_there_are():
    columns = "[2C] 9S 8H", "TD"
    assert (is_dead_end(*columns), is_dead_end(*columns, mode=BLACK_WIDOW_4)) == (True, False)


def test_too_few_cards_to_fill_the_columns_for_a_deal_are_a_dead_end():
    assert is_dead_end("9S 8S", "2H", others="", stock="AS " * 10)


def test_a_dead_end_is_one_by_the_python_rules_too_and_most_lost_games_end_in_one():
    lost = [(mode, layout, game[-1]) for mode, layout, game in beginners_games(12) if not game[-1].won]
    found = verdicts(*((mode, position) for mode, _, position in lost))
    dead = [each for each, (is_dead, _) in zip(lost, found, strict=True) if is_dead]
    assert not any(can_get_further(*each) for each in dead)
    assert len(dead) > len(lost) / 2


def test_no_table_is_called_a_dead_end_from_which_the_game_got_further():
    going_on = [
        (mode, position)
        for mode, _, game in beginners_games(6)
        for position in game
        if not position.stock_rows
        and (position.hidden, position.completed) != (game[-1].hidden, game[-1].completed)
    ]
    assert len(going_on) > 100
    assert not any(is_dead for is_dead, _ in verdicts(*going_on))


def test_a_finish_wins_by_joins_in_suit_alone_and_only_with_every_card_face_up():
    late = [(mode, layout, each) for mode, layout, game in beginners_games(6) for each in game[-15:-1]]
    found = verdicts(*((mode, position) for mode, _, position in late))
    finishes = [(*each, joins) for each, (_, joins) in zip(late, found, strict=True) if joins]
    assert len(finishes) > 10
    for mode, layout, position, joins in finishes:
        assert (position.hidden, position.stock_rows) == (0, 0)
        for move in map(parse_play, joins):
            assert move in legal_moves(mode, position)
            assert position.columns[move.target].cards[-1][1] == position.columns[move.source].cards[-1][1]
            position = advance(mode, layout, position, move)[0]
        assert position.won


def test_no_finish_is_offered_where_a_card_must_first_be_parked():
    _, position = table(f"{run('S', low='3')} AS 2S", others="", completed="SSSSSSS")
    assert verdicts((SPIDER_4, position)) == [[False, None]]
