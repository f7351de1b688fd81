"""The time that a player's device measured for an unranked game, and when it is believed."""

from itertools import accumulate

from app.core.clock import DAY, SECOND, Millis
from app.play.games.model import LONGEST_COUNTED_PAUSE, Game
from app.play.games.schemas import Timing

OLDEST_BELIEVED = 366 * DAY
"""For the date of a game that was dealt offline."""
_SLACK = 30 * SECOND
"""Allows for the time that the earlier actions took to reach the server."""
# One drag may be 31 single moves at once. Beyond that, nobody keeps up such a pace.
_MOST_AT_ONCE, _SHORTEST_MEAN_PAUSE = 32, 40


def times_by_device(game: Game, timing: Timing, count: int, now: Millis) -> list[int] | None:
    """The game's time at each of `count` actions. None if the device cannot be right."""
    pauses = [min(pause, LONGEST_COUNTED_PAUSE) for pause in timing.pauses_ms]
    least, most = _SHORTEST_MEAN_PAUSE * (count - _MOST_AT_ONCE), max(0, now - game.acted_at) + _SLACK
    if len(pauses) != count or not least <= sum(pauses) <= most:
        return None
    return list(accumulate(pauses, initial=game.elapsed_ms))[1:]


def moment_by_device(game: Game, timing: Timing, now: Millis) -> Millis:
    """When the last action was made."""
    return min(now, max(game.acted_at, now - timing.age_ms))
