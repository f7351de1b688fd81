"""A record's report for a bot's author. The library's commands find `explain` by an entry point."""

from spider_daily.coach import Explanation, Line, Mistake
from spider_daily.messages import FOR_PROGRAMMERS, Message
from spider_daily.rules.records import read_record
from spider_engine.expert.answers import Decision
from spider_engine.expert.coaching.comparisons import Comparison
from spider_engine.expert.coaching.principles import PRINCIPLES
from spider_engine.expert.coaching.steps import steps_of
from spider_engine.expert.coaching.tables import Course, course_of
from spider_engine.expert.hints import advise
from spider_engine.expert.player import Expert
from spider_engine.expert.reports import report
from spider_engine.expert.sight import SeenGame, seen_game, sight_of
from spider_engine.expert.summaries import advice_of, cost_of, summary_of

_EXPERT = Expert()
_word = FOR_PROGRAMMERS.word


def explain(record_text: str) -> Explanation:
    """A game that is not over is judged as if it had been given up at its last table."""
    record = read_record(record_text)
    game = seen_game(record)
    found = report(_EXPERT, game)
    mistakes = [_mistake(game, each, each.comparison) for each in found.decisions if each.comparison]
    hint = advise(_EXPERT, sight_of(record))
    next_course = course_of(game.mode, game.positions[-1], hint.line)
    return Explanation(
        summary=_word(summary_of(found)),
        advice=_word(advice_of(found)[0]),
        accuracy=found.accuracy,
        opening=found.opening,
        cards=found.cards,
        play=found.play,
        chance_left=found.resigned,
        chance_left_trusted=_EXPERT.is_trusted(found.resigned),
        mistakes=tuple(sorted((each for each in mistakes if each.cost), key=lambda each: -each.cost)),
        next_line=_line(next_course, hint.reason) if hint.line else None,
    )


def _mistake(game: SeenGame, decision: Decision, comparison: Comparison) -> Mistake:
    won, principle = game.positions[-1].won, comparison.principle
    return Mistake(
        move=decision.after + 1,
        played=tuple(map(str, game.actions[decision.after : decision.until])),
        better=_line(comparison.better, decision.reason),
        principle=principle,
        principle_title=_word(PRINCIPLES[principle].title()) if principle else None,
        chance=decision.chance,
        trusted=decision.trusted,
        lost=decision.lost,
        moves_lost=decision.moves_lost if won else 0,
        cost=cost_of(decision.lost, decision.moves_lost, won=won),
    )


def _line(course: Course, reason: Message) -> Line:
    steps = tuple(_word(step.text) for step in steps_of(course))
    return Line(course.start, tuple(map(str, course.plays)), _word(reason), steps)
