"""Planting a blunder in a game of following hints, and seeing whether the report finds it.

Neither the blunder nor its cost comes from the network's values. It is a few random moves, and its cost is
measured by playing the game out many times after it and after the hint, with the unseen cards shuffled.
"""

import random
from collections.abc import Sequence
from dataclasses import dataclass
from typing import cast

from benchmarks.expert_games import Played, deal, expert
from benchmarks.expert_rollouts import play_out, reshuffled
from spider_daily.rules.actions import Command, Play
from spider_daily.rules.layouts import Layout
from spider_daily.rules.modes import Mode
from spider_daily.rules.positions import Position, can_deal, legal_moves
from spider_daily.rules.records import Record
from spider_daily.rules.steps import advance
from spider_engine.expert.hints import hinted_line
from spider_engine.expert.house import play_game
from spider_engine.expert.reports import report
from spider_engine.expert.sight import Sight, Stretch, seen_game, stretches

BLUNDER = 0.10
# Pairs of games: a few to drop the harmless slips early, then fresh ones to measure the rest.
SCREENING, MEASURING = 16, 80
ROLLOUT_BUDGET = 25


@dataclass(frozen=True, slots=True)
class Planted:
    cost: float
    lost: float
    """What the report said of it."""
    among_costliest: bool


def plant(mode: Mode, hinted: Played) -> Planted | None:
    """None if the slip turns out to cost less than `BLUNDER`."""
    dice, layout = random.Random(hinted.number), deal(mode, hinted.number)
    plays = cast("tuple[Play, ...]", hinted.record(mode).actions)
    choices = [each for each in stretches(seen_game(Record(mode, layout, plays))) if each.finished]
    stretch = dice.choice(choices)
    slip = _random_line(mode, layout, stretch.start, dice)
    if not slip or _cost(mode, layout, stretch, slip, SCREENING, dice) < BLUNDER / 2:
        return None
    if (cost := _cost(mode, layout, stretch, slip, MEASURING, dice)) < BLUNDER:
        return None

    opening = [(*plays[: stretch.after], *slip)]
    spoiled = play_game(
        mode, layout, lambda sight: opening.pop() if opening else hinted_line(expert(), sight)
    )
    decisions = report(expert(), seen_game(Record(mode, layout, spoiled))).decisions
    [planted] = [decision for decision in decisions if decision.after == stretch.after]
    costliest = sorted(decisions, key=lambda decision: -decision.lost)[:3]
    return Planted(cost, planted.lost, planted.better is not None and planted in costliest)


def _random_line(mode: Mode, layout: Layout, start: Position, dice: random.Random) -> list[Play]:
    sight = Sight.at(mode, start)
    line: list[Play] = []
    while len(line) < 30:
        plays: list[Play] = [*legal_moves(mode, sight.position)]
        line.append(dice.choice([*plays, Command.DEAL] if can_deal(mode, sight.position) else plays))
        sight = sight.after(line[-1], advance(mode, layout, sight.position, line[-1])[0])
        if not sight.moves:
            return line
        if not legal_moves(mode, sight.position):
            break
    return []


def _cost(
    mode: Mode, layout: Layout, stretch: Stretch, slip: list[Play], pairs: int, dice: random.Random
) -> float:
    layouts = [reshuffled(layout, stretch.start, dice) for _ in range(pairs)]
    gaps = (
        _wins(mode, each, stretch.start, stretch.plays) - _wins(mode, each, stretch.start, slip)
        for each in layouts
    )
    return sum(gaps) / pairs


def _wins(mode: Mode, layout: Layout, position: Position, line: Sequence[Play]) -> bool:
    return play_out(mode, layout, position, line, ROLLOUT_BUDGET) is not None
