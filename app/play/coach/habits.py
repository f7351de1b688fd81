"""What a player's latest reports have in common: the principles that cost most, and the trend of the accuracy."""

from collections import defaultdict
from dataclasses import dataclass
from statistics import fmean
from typing import Any

from sqlalchemy import Connection, select

from app.core.db import tables
from app.play.coach.stored_reports import read_report
from app.play.games.schemas import Statistics
from spider_engine.expert.coaching.principles import PRINCIPLES, Principle

GAMES, FEWEST_GAMES = 20, 5
MOST_HABITS, MOST_EXAMPLES = 3, 2
FEWEST_REPEATS = 2
"""A principle that was missed in fewer games than this is no habit."""


@dataclass(frozen=True, slots=True)
class Example:
    game: str
    after: int


@dataclass(frozen=True, slots=True)
class Habit:
    principle: Principle
    games: int
    wins: float
    """The chance that it cost, to a tenth of a win."""
    moves: int
    """Those that it added to wins."""
    examples: list[Example]
    """The costliest, each from a game of its own."""


@dataclass(frozen=True, slots=True)
class Habits:
    games: int
    habits: list[Habit]
    earlier_accuracy: int
    later_accuracy: int
    later_games: int
    """The newer half, over which `later_accuracy` is the mean."""


def habits_of(connection: Connection, statistics: Statistics) -> Habits | None:
    """None with too few games. Reports from release 1.1.0 name no principles, and are left out."""
    stored = ((game, read_report(text)) for game, text in _latest_reports(connection, statistics))
    reports = {game: report for game, report in stored if "summary" in report}
    if len(reports) < FEWEST_GAMES:
        return None
    missed: dict[str, list[dict[str, Any]]] = defaultdict(list)
    for game, report in reports.items():
        for decision in report["decisions"]:
            if decision["cost"] and decision.get("principle"):
                missed[decision["principle"]].append(decision | {"game": game, "won": report["outcome"]})
    by_cost = sorted(missed, key=lambda principle: -sum(each["cost"] for each in missed[principle]))
    habits = (_habit(PRINCIPLES[principle], missed[principle]) for principle in by_cost)
    accuracies, later = [report["accuracy"] for report in reports.values()], len(reports) // 2
    return Habits(
        games=len(reports),
        habits=[habit for habit in habits if habit.games >= FEWEST_REPEATS][:MOST_HABITS],
        earlier_accuracy=int(fmean(accuracies[later:])),
        later_accuracy=int(fmean(accuracies[:later])),
        later_games=later,
    )


def _latest_reports(connection: Connection, statistics: Statistics) -> list[tuple[str, str]]:
    """Of the games that the accuracy charts show, newest first: the id of each, and its report as it is stored."""
    charted = [each for mode in (*statistics.modes, *statistics.with_options) for each in mode.accuracy]
    latest = [each.game for each in sorted(charted, key=lambda each: each.finished_at)[-GAMES:]]
    query = select(tables.games.c.id, tables.reports.c.report).join_from(tables.reports, tables.games)
    stored = dict(connection.execute(query.where(tables.games.c.id.in_(latest))).all())
    return [(game, stored[game]) for game in reversed(latest) if game in stored]


def _habit(principle: Principle, decisions: list[dict[str, Any]]) -> Habit:
    worst: dict[str, Example] = {}
    lost: dict[str, float] = defaultdict(float)
    for each in sorted(decisions, key=lambda decision: -decision["cost"]):
        worst.setdefault(each["game"], Example(each["game"], each["after"]))
        lost[each["game"]] += each["lost"]
    return Habit(
        principle=principle,
        games=len(worst),
        # Luck can give back a chance that is then lost again, but a game has only one win to lose.
        wins=round(sum(min(1, chance) for chance in lost.values()), 1),
        moves=sum(each["moves_lost"] for each in decisions if each["won"]),
        examples=list(worst.values())[:MOST_EXAMPLES],
    )
