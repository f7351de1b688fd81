"""The home page's one main action: resume a game, play or share today's usual daily, or take the first lesson."""

from typing import Literal, NamedTuple

from app.competition.contests.schemas import ContestView, is_left_to_play
from app.core.clock import Millis
from app.play.games.views import GameView
from spider_daily.rules.modes import mode_of


class MainAction(NamedTuple):
    kind: Literal["resume", "play", "done", "learn", "free_play"]
    daily: ContestView | None = None
    """The one of today's that it is about."""
    game: GameView | None = None
    """To resume."""


def main_action(
    unfinished: list[GameView], dailies: list[ContestView], usual_modes: list[str], today_so_far: Millis
) -> MainAction:
    """A free game that was left on an earlier day does not stand in the daily's way."""
    for game in unfinished:
        if game["ranked"] or game["idle_ms"] <= today_so_far:
            its_daily = next((each for each in dailies if each.entry and each.entry.game == game["id"]), None)
            return MainAction("resume", its_daily, game)
    if not usual_modes:
        return MainAction("learn")
    if not dailies:
        return MainAction("free_play")
    usual = [each for each in dailies if mode_of(each.variant, each.suits).slug in usual_modes] or dailies[:1]
    to_play = next((each for each in usual if is_left_to_play(each.entry)), None)
    return MainAction("play", to_play) if to_play else MainAction("done", usual[-1])
