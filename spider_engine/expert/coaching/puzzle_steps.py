"""A puzzle's solution in the coach's words."""

from dataclasses import replace

from spider_daily.messages import Phrase
from spider_daily.puzzles import Puzzle
from spider_engine.expert.coaching.names import card_name, place_name
from spider_engine.expert.coaching.steps import Step, step_of
from spider_engine.expert.coaching.tables import course_of

_STAYS_DOWN = Phrase(
    "step_stays_down", "Put the %(card)s %(place)s. The card that it lay on stays face down."
)


def solution_steps(puzzle: Puzzle) -> list[Step]:
    """Uncovering a face-down card is a move's point only where that is the goal."""
    course, steps = course_of(puzzle.mode, puzzle.table, puzzle.solution), []
    for index, move in course.moves():
        step, card = step_of(course, index), course.moved_card(index)
        if step.purpose == "turn" and puzzle.goal != "turn_card" and card:
            place = place_name(puzzle.mode, move.target, course.covered_card(index))
            step = replace(step, text=_STAYS_DOWN(card=card_name(puzzle.mode, card), place=place))
        steps.append(step)
    return steps
