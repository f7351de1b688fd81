"""Measuring a line by playing the game out after it, with the unseen cards shuffled."""

import random
from collections.abc import Sequence

from benchmarks.expert_games import expert
from spider_daily.rules.actions import Play
from spider_daily.rules.cards import DECK_SIZE
from spider_daily.rules.layouts import COLUMNS, Layout
from spider_daily.rules.modes import Mode
from spider_daily.rules.positions import Position
from spider_daily.rules.steps import advance
from spider_engine.expert.grading import all_shown


def play_out(mode: Mode, layout: Layout, position: Position, line: Sequence[Play], budget: int) -> int | None:
    """The moves to the win, with the line's own, or None for a loss."""
    for play in line:
        position, _ = advance(mode, layout, position, play)
    expert().set_game(mode, position, all_shown(layout))
    result, moves = expert().play_through(position, budget)
    return len(line) + moves if result == 1 else None


def reshuffled(layout: Layout, position: Position, dice: random.Random) -> Layout:
    cards = [layout.text[index : index + 2] for index in range(0, len(layout.text), 2)]
    places = [
        depth * COLUMNS + index for index, pile in enumerate(position.columns) for depth in range(pile.hidden)
    ]
    places += range(DECK_SIZE - COLUMNS * position.stock_rows, DECK_SIZE)
    for place, card in zip(places, dice.sample([cards[place] for place in places], len(places)), strict=True):
        cards[place] = card
    return Layout.of(cards)
