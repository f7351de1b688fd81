"""The client's methods for puzzles, and for second tries at a game's costly decisions."""

from collections.abc import Iterable
from datetime import date

from spider_daily.client.connection import Connection, segment
from spider_daily.client.models import Attempt, Mistake, Puzzle, Verdict


class PuzzleMethods(Connection):
    def daily_puzzle(self, day: date | None = None) -> Puzzle:
        return Puzzle.model_validate(self.request("GET", "/puzzles/daily", query={"date": day}))

    def next_puzzle(self, theme: str | None = None) -> Puzzle:
        """One that you have not tried, near your rating. A theme is the id of a principle."""
        return Puzzle.model_validate(self.request("GET", "/puzzles/next", query={"theme": theme}))

    def puzzle(self, puzzle_id: str) -> Puzzle:
        return Puzzle.model_validate(self.request("GET", f"/puzzles/{segment(puzzle_id)}"))

    def attempt(self, puzzle_id: str, actions: Iterable[object]) -> Attempt:
        """Only your first attempt at a puzzle is rated."""
        path, body = f"/puzzles/{segment(puzzle_id)}/attempts", {"actions": list(map(str, actions))}
        return Attempt.model_validate(self.request("POST", path, body, repeatable=True))

    def mistake(self, game_id: str, after: int) -> Mistake:
        """The table of a costly decision in the report of your game."""
        return Mistake.model_validate(self.request("GET", f"/games/{segment(game_id)}/mistakes/{after:d}"))

    def try_again(self, game_id: str, after: int, actions: Iterable[object]) -> Verdict:
        """Play another line from that table, up to its first new card or removed run."""
        path, body = (
            f"/games/{segment(game_id)}/mistakes/{after:d}/attempts",
            {"actions": list(map(str, actions))},
        )
        return Verdict.model_validate(self.request("POST", path, body, repeatable=True))
