"""Judging a game by what its player could see, one stretch between new cards at a time.

Only the end of a stretch is judged, so the order of its moves does not matter. Plays that were undone are not
judged at all, and the cards that they showed count as known. So a game has some sixty decisions at most,
however many actions it took.
"""

import math
from dataclasses import replace

from spider_daily.rules.actions import Command, Move, Play
from spider_daily.rules.positions import Position
from spider_daily.rules.steps import preview
from spider_engine.expert.answers import Decision, Report
from spider_engine.expert.chances import LEAST_CHANCE
from spider_engine.expert.explanations import DEAD_END, RESIGNED, SOUND, fault
from spider_engine.expert.lines import Line, plays_of, same_table
from spider_engine.expert.player import Expert
from spider_engine.expert.sampling import Estimate, Round, best_of, strongest_line
from spider_engine.expert.sight import SeenGame, Stretch, stretches

BUDGET = 600
ROUNDS = (Round(8, 0.03, 0, 0), Round(3, 0.015, 12, 15))
SAMPLES, SAMPLE_BUDGET = 26, 40
NOISE = 0.01
"""A smaller loss is within the expert's own error, and counts as none."""
LEAST_STAKE = 0.02
STRICTNESS = 7
LONGEST_SHORTENED = 96


def report(expert: Expert, game: SeenGame) -> Report:
    played = list(stretches(game))
    decisions = tuple(
        replace(_judge(expert, game, each), needless=_needless(expert, each)) for each in played
    )
    won, last = game.positions[-1].won, decisions[-1]
    opening, play = decisions[0].chance, sum(decision.lost for decision in decisions)
    resigned = 0.0 if won else last.chance - last.lost
    judged = [decision for decision, stretch in zip(decisions, played, strict=True) if stretch.plays]
    cards = won - opening + play + resigned
    undone = len(game.actions) - sum(len(stretch.plays) for stretch in played)
    return Report(_accuracy(judged), decisions, opening, cards, play, resigned, float(won), undone)


def agreement(expert: Expert, game: SeenGame) -> float | None:
    """Of the decisions with more than one idea, the share that reached the very table that level 3 would."""
    matches = []
    for stretch in stretches(game):
        expert.set_game(game.mode, stretch.start, stretch.shown)
        if not stretch.finished or len(expert.lines(stretch.start, BUDGET // 10, per_aim=1, margin=1)) < 2:
            continue
        if best := strongest_line(expert, stretch.start):
            matches.append(_ends_alike(expert, best, stretch))
    return sum(matches) / len(matches) if matches else None


def _accuracy(decisions: list[Decision]) -> float | None:
    """What was given away, against what was at stake: little can be lost in a game that is all but decided."""
    if not decisions:
        return None
    stake = sum(max(each.chance * (1 - each.chance), LEAST_STAKE) for each in decisions)
    return round(100 * math.exp(-STRICTNESS * sum(each.lost for each in decisions) / stake), 1)


def _judge(expert: Expert, game: SeenGame, stretch: Stretch) -> Decision:
    start = stretch.start
    expert.set_game(game.mode, start, stretch.shown)
    lines = expert.lines(start, BUDGET, per_aim=2, margin=1 if stretch.shown else ROUNDS[0].margin)
    if not lines and not stretch.finished:
        return Decision(stretch.after, LEAST_CHANCE, 0.0, None, DEAD_END())
    own = expert.line_of(start, stretch.plays)
    best = best_of(expert, lines, ROUNDS) if lines else own
    if not stretch.plays:
        return Decision(stretch.after, expert.chance(best), 0.0, None, RESIGNED())

    chance, shortfall = expert.chance(best), 0.0
    if not _ends_alike(expert, best, stretch):
        unsampled = next((line for line in lines if line.steps == best.steps), best)
        shortfall = _shortfall(expert, unsampled, own)
    chance = min(chance - min(shortfall, 0), 1 - LEAST_CHANCE)
    lost = min(shortfall, chance - LEAST_CHANCE)
    if lost < NOISE:
        return Decision(stretch.after, chance, 0.0, None, SOUND())
    better = expert.plays(best)
    return Decision(stretch.after, chance, lost, better, fault(start, stretch.plays, better))


def _needless(expert: Expert, stretch: Stretch) -> int:
    """How many moves could have been saved. `expert.set_game` must have been called for this stretch."""
    way: dict[Position, Play | None] = {stretch.start: None}
    position = stretch.start
    for play in stretch.plays:
        if isinstance(play, Move):
            if (position := preview(position, [play])) not in way:
                way[position] = play
            # Coming back to a table drops all that was played since.
            while next(reversed(way)) != position:
                way.popitem()
    moves = [play for play in way.values() if play]
    fewest = len(moves)
    if 1 < fewest <= LONGEST_SHORTENED:
        shorter = expert.plays(expert.line_of(stretch.start, moves))
        fewest = len(shorter) if preview(stretch.start, shorter) == position else fewest
    return sum(isinstance(play, Move) for play in stretch.plays) - fewest


def _shortfall(expert: Expert, best: Line, own: Line) -> float:
    """The chance that `own` gives away. Both are sampled again, since `best` was chosen partly for lucky samples.

    The network may underrate a table of a kind that it never leaves itself, so the smaller gap counts.
    """
    theirs, mine = Estimate(expert, best), Estimate(expert, own)
    for estimate in (theirs, mine):
        estimate.sample(SAMPLES, SAMPLE_BUDGET, seed=len(ROUNDS))
    chance = expert.chance
    return min(chance(theirs.line) - chance(mine.line), chance(theirs.sampled) - chance(mine.sampled))


def _ends_alike(expert: Expert, line: Line, stretch: Stretch) -> bool:
    end, own = preview(line.start, plays_of(expert.mode, line)), preview(stretch.start, stretch.plays)
    alike = end == own if stretch.shown else same_table(end, own)
    return alike and line.deals == (Command.DEAL in stretch.plays)
