"""Puzzles: a table, a goal and the fewest moves that reach it."""

from spider_daily.puzzles.collection import shipped
from spider_daily.puzzles.puzzle import Goal, Puzzle

__all__ = ["Goal", "Puzzle", "shipped"]
