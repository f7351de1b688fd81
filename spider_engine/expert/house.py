"""The house players. Only `play_game` reads the layout; a player is given a `Sight`."""

from collections.abc import Callable, Sequence
from functools import partial

from spider_daily.rules.actions import Play
from spider_daily.rules.history import MAX_ACTIONS
from spider_daily.rules.layouts import Layout
from spider_daily.rules.modes import Mode
from spider_daily.rules.positions import Position, opening
from spider_daily.rules.steps import advance
from spider_daily.strategies import beginner, lookahead
from spider_engine.expert.answers import Level
from spider_engine.expert.player import Expert
from spider_engine.expert.sampling import strongest_line
from spider_engine.expert.sight import Sight

Player = Callable[[Sight], Sequence[Play]]
"""Gives its next plays, up to a new card at most, or none to give up."""


def play_house(expert: Expert, mode: Mode, layout: Layout, level: Level) -> tuple[Play, ...]:
    return play_game(mode, layout, house_player(expert, level))


def house_player(expert: Expert, level: Level) -> Player:
    if level == 3:
        return partial(_strongest, expert)
    return partial(_one_by_one, beginner.hint if level == 1 else lookahead.hint)


def play_game(mode: Mode, layout: Layout, player: Player) -> tuple[Play, ...]:
    sight = Sight.at(mode, opening(layout))
    played: list[Play] = []
    while not sight.position.won and len(played) < MAX_ACTIONS and (plays := player(sight)):
        for play in plays:
            sight = sight.after(play, advance(mode, layout, sight.position, play)[0])
        played += plays
    return tuple(played[:MAX_ACTIONS])


def _one_by_one(hint: Callable[[Mode, Position], Play | None], sight: Sight) -> Sequence[Play]:
    play = hint(sight.mode, sight.position)
    return [play] if play else []


def _strongest(expert: Expert, sight: Sight) -> Sequence[Play]:
    expert.set_game(sight.mode, sight.position, sight.shown)
    line = strongest_line(expert, sight.position)
    return expert.plays(line) if line else []
