"""A second try at a costly decision: whether the new line passes, and how it compares."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from spider_daily.messages import Message, Phrase
from spider_daily.rules.actions import Move, Play
from spider_daily.rules.errors import Malformed, Refusal, in_field
from spider_daily.rules.judge import check_deal, check_move
from spider_daily.rules.modes import Mode
from spider_engine.expert.answers import Decision
from spider_engine.expert.coaching.principles import PRINCIPLES
from spider_engine.expert.coaching.tables import Course, course_of
from spider_engine.expert.sight import Stretch
from spider_engine.expert.summaries import cost_of

MOST_COST = 0.02
"""Of a line that passes. It must also cost less than half of what the game's line did."""

_MUST_END = Phrase("line_must_end", "The line must end with its first turned card, deal or removed run.")
_CHANCE = Phrase("cost_points", "%(count)s%% in chance")
_MOVES = Phrase("cost_moves", "about %(count)s extra move", "about %(count)s extra moves")
_COSTS = Phrase("costs", "%(costs)s")
_AS_GOOD = Phrase("try_as_good", "That is as good as the expert’s line. The line in your game cost %(was)s.")
_CLOSE = Phrase(
    "try_close", "That is close to the expert’s line: it costs %(cost)s. The line in your game cost %(was)s."
)
_BETTER = Phrase("try_better", "That is better than in your game, but it still costs %(cost)s.")
_NO_BETTER = Phrase("try_no_better", "That is no better than in your game: it costs %(cost)s.")
_SAME = Phrase("try_same", "That is the line that you played in the game, which cost %(was)s.")
_GIVEN_UP = Phrase("try_given_up", "No line was tried.")
_WITH_FAULT = Phrase("try_with_fault", "%(verdict)s %(fault)s")


class Cost(NamedTuple):
    lost: float
    moves: int
    won: bool
    """Moves count only in a game that was won."""

    @property
    def total(self) -> float:
        return cost_of(self.lost, self.moves, won=self.won)

    def in_words(self) -> Message:
        chance = [_CHANCE(count=round(100 * self.lost))] if self.lost else []
        return _COSTS(costs=chance + ([_MOVES(count=self.moves)] if self.won and self.moves else []))


class SecondVerdict(NamedTuple):
    passed: bool
    cost: Cost
    reason: Message


@dataclass(frozen=True, slots=True)
class Mistake:
    mode: Mode
    stretch: Stretch
    """As it was played."""
    better: tuple[Play, ...]
    cost: Cost

    def with_line(self, plays: Sequence[Play]) -> Stretch:
        """The stretch with other plays, which the rules must allow."""
        start = self.stretch.start
        course = course_of(self.mode, start, [])
        for number, play in enumerate(plays, 1):
            if course.plays and course.ending:
                raise Malformed(in_field("actions", _MUST_END()))
            try:
                if isinstance(play, Move):
                    check_move(self.mode, course.end, play)
                else:
                    check_deal(self.mode, course.end)
            except Refusal as refusal:
                raise refusal.of_action(number, str(play)) from None
            course = course_of(self.mode, start, plays[:number])
        if plays and not course.ending:
            raise Malformed(in_field("actions", _MUST_END()))
        return replace(self.stretch, plays=tuple(plays), finished=True)


def verdict_on(mistake: Mistake, tried: Stretch, judged: Decision | None) -> SecondVerdict:
    """`judged` is None for no line at all. The report's two lines keep its verdict, whatever weights made it."""
    was = mistake.cost
    if not judged:
        return SecondVerdict(False, was, _GIVEN_UP())
    line, better, played = (
        course_of(mistake.mode, tried.start, plays)
        for plays in (tried.plays, mistake.better, mistake.stretch.plays)
    )
    cost = was._replace(lost=judged.lost, moves=judged.moves_lost)
    if _end_alike(line, better) and len(line.plays) <= len(better.plays):
        cost = was._replace(lost=0.0, moves=0)
    if _end_alike(line, played) and len(line.plays) == len(played.plays):
        return SecondVerdict(False, was, _SAME(was=was.in_words()))
    if not cost.total:
        return SecondVerdict(True, cost, _AS_GOOD(was=was.in_words()))
    if cost.total <= MOST_COST and cost.total < was.total / 2:
        return SecondVerdict(True, cost, _CLOSE(cost=cost.in_words(), was=was.in_words()))
    reason = (_BETTER if cost.total < was.total else _NO_BETTER)(cost=cost.in_words())
    if judged.principle:
        reason = _WITH_FAULT(verdict=reason, fault=PRINCIPLES[judged.principle].fault())
    return SecondVerdict(False, cost, reason)


def _end_alike(first: Course, second: Course) -> bool:
    return (first.end, first.deals) == (second.end, second.deals)
