"""Seeded games and positions to ask the expert about."""

import random

from spider_daily.rules.cards import DECK_SIZE
from spider_daily.rules.layouts import COLUMNS, Layout
from spider_daily.rules.records import Record
from spider_daily.rules.seeds import layout_for
from spider_daily.rules.steps import advance
from spider_engine.expert.house import house_player, play_game
from spider_engine.expert.sight import seen_game


def quick_game(expert, mode, seed, budget=8):
    """A whole game by a small search, which reaches empty columns and runs as the beginner rarely does."""

    def player(sight):
        expert.set_game(mode, sight.position, sight.shown)
        lines = expert.lines(sight.position, budget, per_aim=1, margin=0)
        return expert.plays(lines[0]) if lines else ()

    layout = layout_for(seed, mode.suits)
    return Record(mode, layout, play_game(mode, layout, player))


def beginners_game(mode, seed):
    layout = layout_for(seed, mode.suits)
    return Record(mode, layout, play_game(mode, layout, house_player(None, 1)))


def cut(record, count):
    return Record(record.mode, record.layout, record.actions[:count])


def extended(record, *actions):
    return Record(record.mode, record.layout, (*record.actions, *actions))


def played(mode, layout, position, plays):
    for play in plays:
        position, _ = advance(mode, layout, position, play)
    return position


def with_unseen_cards_shuffled(record):
    positions = seen_game(record).positions
    cards = [record.layout.text[index : index + 2] for index in range(0, 2 * DECK_SIZE, 2)]
    places = [
        depth * COLUMNS + column
        for column in range(COLUMNS)
        for depth in range(min(position.columns[column].hidden for position in positions))
    ]
    places += range(DECK_SIZE - COLUMNS * min(position.stock_rows for position in positions), DECK_SIZE)
    for place, card in zip(
        places, random.Random(0).sample([cards[at] for at in places], len(places)), strict=True
    ):
        cards[place] = card
    assert Layout.of(cards) != record.layout
    return Record(record.mode, Layout.of(cards), record.actions)
