"""What the coach found to cost a strategy most over a whole run, as text and as JSON."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass
from statistics import fmean
from typing import Any

from spider_daily.coach import Explanation, Line, Mistake
from spider_daily.evaluation.explaining import Explained
from spider_daily.evaluation.outcomes import Outcome
from spider_daily.evaluation.reporting import counted

STILL_WINNABLE = 0.1
"""The least chance at which a game counts as given up. The site calls a smaller one very poor."""
_MOST_IN_JSON, _MOST_IN_TEXT, _ACTIONS_SHOWN = 100, 5, 6


@dataclass(frozen=True, slots=True)
class Habit:
    """All the mistakes that have one principle, or that have none."""

    principle: str | None
    title: str
    decisions: int
    games: int
    lost: float
    """The chance that they gave away, as a mean over all the run's games. So are the next two."""
    moves_lost: float
    cost: float


def as_json(games: Sequence[Explained]) -> dict[str, Any]:
    gave_up = [
        {
            "seed": outcome.seed,
            "moves": outcome.moves,
            "chance": explanation.chance_left,
            "trusted": explanation.chance_left_trusted,
            "better": line.actions,
            "reason": line.reason,
            "fault": outcome.fault,
        }
        for outcome, explanation, line in _given_up(games)
    ]
    costliest = [
        {"seed": seed, **asdict(mistake), "better": mistake.better.actions, "reason": mistake.better.reason}
        for seed, mistake in _costliest(games)[:_MOST_IN_JSON]
    ]
    principles = list(map(asdict, _habits(games)))
    return {
        "accuracy": _accuracy(games),
        "gave_up": gave_up,
        "principles": principles,
        "costliest": costliest,
    }


def as_text(games: Sequence[Explained]) -> Iterator[str]:
    if (accuracy := _accuracy(games)) is not None:
        yield from ("", f"The coach gives it an accuracy of {int(accuracy)} of 100.")
    yield from ("", *_habit_lines(games))
    if costliest := _costliest(games)[:_MOST_IN_TEXT]:
        yield from ("", "Costliest decisions")
    for seed, mistake in costliest:
        yield f"  {seed}, move {mistake.move}: {cost_in_words(mistake)}, {mistake.principle or 'no principle'}"
        yield f"    played {in_short(mistake.played)}; better {in_short(mistake.better.actions)}"
    yield from ("", *_given_up_lines(games))


def cost_in_words(mistake: Mistake) -> str:
    points = [counted(round(100 * mistake.lost), "point")] if mistake.lost else []
    return " and ".join(points + ([counted(mistake.moves_lost, "move")] if mistake.moves_lost else []))


def chance_in_words(chance: float, trusted: bool) -> str:
    # A chance is never certain, so it is not rounded to 0% or 100%.
    return f"{'' if trusted else 'roughly '}{min(max(chance, 0.01), 0.99):.0%}"


def in_short(actions: Sequence[str], most: int = _ACTIONS_SHOWN) -> str:
    more = f" and {len(actions) - most} more" if len(actions) > most else ""
    return " ".join(actions[:most]) + more


def _habit_lines(games: Sequence[Explained]) -> Iterator[str]:
    if not (habits := _habits(games)):
        yield "No decision had a clearly better line."
        return
    yield f"{'Principles that cost most':<60}points a game  moves a game  games"
    for habit in habits:
        name = f"{habit.principle}: {habit.title}" if habit.principle else habit.title
        yield f"  {name:<58}{100 * habit.lost:>13.1f}{habit.moves_lost:>14.1f}{habit.games:>7}"


def _given_up_lines(games: Sequence[Explained]) -> Iterator[str]:
    if not (given_up := _given_up(games)):
        yield "No game was given up while it could still be won."
        return
    points = 100 * sum(explanation.chance_left for _, explanation, _ in given_up) / len(games)
    count = f"{len(given_up)} of {counted(len(games), 'game')}"
    yield f"Given up while it could still be won: {count}, which cost {points:.1f} points a game"
    for outcome, explanation, line in given_up[:_MOST_IN_TEXT]:
        chance = chance_in_words(explanation.chance_left, explanation.chance_left_trusted)
        ending = outcome.fault.partition(":")[0] + " " if outcome.fault else ""
        yield f"  {outcome.seed}, {ending}after move {outcome.moves}: {chance} left, by {in_short(line.actions)}"
    if len(given_up) > _MOST_IN_TEXT:
        yield f"  and {len(given_up) - _MOST_IN_TEXT} more"


def _accuracy(games: Sequence[Explained]) -> float | None:
    rated = [explanation.accuracy for _, explanation in games if explanation.accuracy is not None]
    return fmean(rated) if rated else None


def _costliest(games: Sequence[Explained]) -> list[tuple[str, Mistake]]:
    mistakes = [(outcome.seed, each) for outcome, explanation in games for each in explanation.mistakes]
    return sorted(mistakes, key=lambda pair: -pair[1].cost)


def _given_up(games: Sequence[Explained]) -> list[tuple[Outcome, Explanation, Line]]:
    """With the line that would have gone on. The best chance comes first."""
    found = [
        (outcome, explanation, explanation.next_line)
        for outcome, explanation in games
        if explanation.next_line and explanation.chance_left >= STILL_WINNABLE
    ]
    return sorted(found, key=lambda each: -each[1].chance_left)


def _habits(games: Sequence[Explained]) -> list[Habit]:
    """The costliest first. The mistakes with no principle come last, since they are no one habit."""
    by_principle = defaultdict(list)
    for seed, mistake in _costliest(games):
        by_principle[mistake.principle].append((seed, mistake))
    habits = [
        Habit(
            principle=principle,
            title=found[0][1].principle_title or "no principle",
            decisions=len(found),
            games=len({seed for seed, _ in found}),
            lost=sum(mistake.lost for _, mistake in found) / len(games),
            moves_lost=sum(mistake.moves_lost for _, mistake in found) / len(games),
            cost=sum(mistake.cost for _, mistake in found) / len(games),
        )
        for principle, found in by_principle.items()
    ]
    return sorted(habits, key=lambda habit: (habit.principle is None, -habit.cost))
