"""Hints, which follow a line through to its end.

A sight holds the moves since the last new card. Reading them from the start, the expert finds the last place
where the player left all of its ideas, and plans from there. If the player takes the hint, that place and that
plan stay the same, so the next hint is the next move of the same line. Lines are finite and each ends with a
new card or a removed run, so following hints cannot loop, whatever the player did before.
"""

from dataclasses import dataclass
from functools import lru_cache

from spider_daily.messages import Phrase
from spider_daily.rules.actions import Play
from spider_daily.rules.modes import Mode
from spider_daily.rules.positions import Position
from spider_daily.rules.steps import preview
from spider_engine.expert.answers import Advice
from spider_engine.expert.chances import LEAST_CHANCE
from spider_engine.expert.coaching.aims import DEAD_END, aim_of
from spider_engine.expert.coaching.principles import separating
from spider_engine.expert.coaching.steps import steps_of
from spider_engine.expert.coaching.tables import Course, course_of
from spider_engine.expert.lines import Line
from spider_engine.expert.obvious import obvious_line
from spider_engine.expert.player import Expert
from spider_engine.expert.sampling import QUICK_ROUNDS, Round, best_first
from spider_engine.expert.sight import Shown, Sight

BUDGETS = {1: 120, 2: 250, 4: 320}
"""By the number of suits. With fewer, each node has more moves, and less search is needed."""
CERTAIN_BUDGET = 25
"""For the one search after a line that shows no unknown card."""
LINES_PER_AIM = 3
MOST_IDEAS = 4
IDEA_MARGIN = 0.06
"""Hints stay with any idea that the player has begun, perhaps by chance, so none may be much worse than the best."""
REPLAN_MOVES = 96
"""Planning starts again after this many moves without a new card, which bounds the work. No line is longer."""
CLEAR_GAP = 0.01
"""A hint names a principle only against a line that is worse by this much."""

WON = Phrase("idea_won", "This game is won.")
DEAD_END_WITH_UNDO = Phrase("idea_dead_end_with_undo", "No move leads to a new card or a run. Undo may help.")


@dataclass(frozen=True, slots=True)
class Idea:
    line: Line
    plays: tuple[Play, ...]
    """The line's plays that are still to be made."""


def advise(expert: Expert, sight: Sight, idea: int = 0) -> Advice:
    """The best idea, or with `idea` from 1 the next best ones, wrapping round."""
    if sight.position.won:
        return Advice(None, (), WON(), 1.0, 0)
    followed = current_idea(expert, sight)
    if followed is None:
        return Advice(None, (), (DEAD_END_WITH_UNDO if sight.mode.undo else DEAD_END)(), LEAST_CHANCE, 0)
    others = [
        each
        for each in _ideas_beside(expert, sight.position, [followed])
        if each.line.aim != followed.line.aim
    ]
    ideas = [followed, *others][:MOST_IDEAS]
    chosen = ideas[idea % len(ideas)]
    chance, course = expert.chance(chosen.line), course_of(sight.mode, sight.position, chosen.plays)
    principle, other_line = _principle(expert, course, others)
    return Advice(
        play=chosen.plays[0],
        line=chosen.plays,
        reason=aim_of(course),
        chance=chance,
        ideas=len(ideas),
        trusted=expert.is_trusted(chance),
        steps=steps_of(course),
        principle=principle,
        other_line=other_line,
    )


def _principle(expert: Expert, hinted: Course, others: list[Idea]) -> tuple[str | None, tuple[Play, ...]]:
    """What separates the hint from the obvious line, or else from another idea, and that line."""
    mode, start = hinted.mode, hinted.start
    least = expert.line_of(start, hinted.plays).value - CLEAR_GAP
    # The deal is nearly always an idea, but tempts only where it is the obvious line.
    ideas = [idea.plays for idea in others if hinted.deals or not idea.line.deals]
    rivals = filter(None, [obvious_line(mode, start), *ideas])
    rival = next((plays for plays in rivals if expert.line_of(start, plays).value < least), None)
    if rival and (principle := separating(hinted, course_of(mode, start, rival))):
        return principle.id, rival
    return None, ()


def hinted_line(expert: Expert, sight: Sight) -> tuple[Play, ...]:
    """A line's hints all at once, for a player that follows them. Empty at a dead end."""
    idea = current_idea(expert, sight)
    return idea.plays if idea else ()


def current_idea(expert: Expert, sight: Sight) -> Idea | None:
    """The best idea that the player's latest moves are part of, or else the best from here."""
    expert.set_game(sight.mode, sight.position, sight.shown)
    skipped = len(sight.moves) // REPLAN_MOVES * REPLAN_MOVES
    position = preview(sight.start, sight.moves[:skipped])
    ideas = _ideas(expert, position)
    for move in sight.moves[skipped:]:
        if not ideas and not _ideas(expert, sight.position):
            break  # Searches that find nothing are the slowest, and every later one would be such.
        begun = _begun_by(move, ideas) or _begun_by(move, _ideas_beside(expert, position, ideas))
        position = preview(position, [move])
        ideas = begun or _ideas(expert, position)
    return ideas[0] if ideas else None


def _begun_by(move: Play, ideas: list[Idea]) -> list[Idea]:
    return [Idea(idea.line, idea.plays[1:]) for idea in ideas if idea.plays[0] == move]


def _ideas(expert: Expert, position: Position) -> list[Idea]:
    return _search_ideas(expert, expert.mode, expert.shown, position, QUICK_ROUNDS)


def _ideas_beside(expert: Expert, position: Position, followed: list[Idea]) -> list[Idea]:
    """Midway through a line, where most hints are asked for, the other ideas go without the second look."""
    if followed and followed[0].line.start != position:
        return _search_ideas(expert, expert.mode, expert.shown, position, ())
    return _ideas(expert, position)


# Each hint goes through the moves since the last new card again, so their searches are cached.
@lru_cache(maxsize=2 * REPLAN_MOVES + 64)
def _search_ideas(
    expert: Expert, mode: Mode, shown: Shown, position: Position, rounds: tuple[Round, ...]
) -> list[Idea]:
    # A card that is known may make a poor line the best one.
    margin = 1 if shown else IDEA_MARGIN
    lines = expert.lines(position, BUDGETS[mode.suits], LINES_PER_AIM if rounds else 1, margin)
    if len(lines) > 1:
        lines = best_first(expert, lines, rounds, CERTAIN_BUDGET)
    best = [line for index, line in enumerate(lines) if all(line.aim != each.aim for each in lines[:index])]
    good = [line for line in best[:MOST_IDEAS] if line.score >= best[0].score - IDEA_MARGIN]
    ideas = (Idea(line, expert.plays(line)) for line in good)
    return [idea for idea in ideas if len(idea.plays) <= REPLAN_MOVES]
