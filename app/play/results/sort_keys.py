"""A leaderboard's order as one integer, lower first: more runs, fewer hidden cards, fewer moves, less time."""

from app.play.results.tallies import Tally
from spider_daily.rules.cards import RUNS_TO_WIN

MOVES_SHIFT = 30  # 2**30 ms is twelve days; a contest lasts at most seven
MOVES_LIMIT = 1 << 14
_HIDDEN_SHIFT = MOVES_SHIFT + 14
_RUNS_SHIFT = _HIDDEN_SHIFT + 6
_TIME_SHIFTS = (20, 10)  # about a quarter of an hour, and a second


def sort_key_of(runs: int, hidden: int, moves: int, elapsed_ms: int) -> int:
    """A win has no runs to go and no hidden cards, so `sort_key >> MOVES_SHIFT` is its move count."""
    return (RUNS_TO_WIN - runs) << _RUNS_SHIFT | hidden << _HIDDEN_SHIFT | moves << MOVES_SHIFT | elapsed_ms


def leaderboard_tally(contest_id: str, kind: str, *, without_undo: bool) -> Tally:
    leaderboard = f"{contest_id}/{kind}{'/no-undo' if without_undo else ''}"
    return Tally(leaderboard, (_HIDDEN_SHIFT, MOVES_SHIFT, *_TIME_SHIFTS))
