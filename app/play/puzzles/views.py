"""A puzzle as the API shows it."""

from app.play.coach.schemas import StepView
from app.play.coach.wording import principle_title, step_views
from app.play.games.views import rule_flags, table_view
from app.play.puzzles.schemas import PuzzleGoal, PuzzleView
from spider_daily.messages import Wording
from spider_daily.puzzles import Puzzle
from spider_engine.expert.coaching.puzzle_steps import solution_steps


def puzzle_view(puzzle: Puzzle, rating: float, wording: Wording, *, solution: bool) -> PuzzleView:
    return PuzzleView(
        id=puzzle.id,
        variant=puzzle.mode.variant.id,
        suits=puzzle.mode.suits,
        flags=rule_flags(puzzle.mode),
        columns=table_view(puzzle.table, 0, 0)["columns"],
        goal=PuzzleGoal(kind=puzzle.goal, moves=puzzle.moves),
        themes=list(puzzle.themes),
        idea=principle_title(puzzle.themes[-1], wording),
        rating=round(rating),
        steps=solution_view(puzzle, wording) if solution else None,
    )


def solution_view(puzzle: Puzzle, wording: Wording) -> list[StepView]:
    return step_views(solution_steps(puzzle), wording)
