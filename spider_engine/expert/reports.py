"""Judging a game by what its player could see, one stretch between new cards at a time.

Only the end of a stretch is judged, so the order of its moves does not matter. Plays that were undone are not
judged at all, and the cards that they showed count as known. So a game has some sixty decisions at most,
however many actions it took.
"""

import math
from dataclasses import replace
from functools import lru_cache, partial

from spider_daily.rules.actions import Command, Move, Play
from spider_daily.rules.cards import RUNS_TO_WIN
from spider_daily.rules.history import state_after
from spider_daily.rules.layouts import Layout
from spider_daily.rules.modes import Mode
from spider_daily.rules.positions import Position
from spider_daily.rules.steps import preview
from spider_engine.expert.answers import Decision, Report, Result
from spider_engine.expert.chances import LEAST_CHANCE
from spider_engine.expert.coaching.aims import DEAD_END
from spider_engine.expert.coaching.comparisons import RESIGNED, SOUND, compare
from spider_engine.expert.coaching.principles import FEWEST_SAVED
from spider_engine.expert.coaching.tables import course_of
from spider_engine.expert.hints import current_idea, hinted_line
from spider_engine.expert.house import play_game
from spider_engine.expert.lines import Line, plays_of, same_table
from spider_engine.expert.player import Expert
from spider_engine.expert.sampling import QUICK_ROUNDS, Estimate, strongest_line
from spider_engine.expert.sight import SeenGame, Sight, Stretch, seen_layout, stretches

AGREEMENT_BUDGET = 60
"""Enough to tell whether a decision has more than one idea."""
SAMPLES, SAMPLE_BUDGET = 13, 40
SAMPLINGS = 2
"""Each is of `SAMPLES`, and the next is made only while the line that was played looks worse."""
NOISE, MOVE_NOISE = 0.01, 3
"""A smaller loss of chance, or of expected moves, is within the expert's own error and counts as none."""
LEAST_STAKE = 0.02
STRICTNESS = 7
SHARE_OF_PLAY = 0.25
"""Of the moves by which a win trails the expert's, at least this share is put down to slips too small to see."""
LONGEST_SHORTENED = 96


def report(expert: Expert, game: SeenGame) -> Report:
    played, end = list(stretches(game)), game.positions[-1]
    own = [stretch for stretch in played if not stretch.helped]
    if played[-1].helped and not end.won:
        own.append(_unplayed(played[-1], end, len(game.actions)))
    decisions = tuple(judge(expert, game.mode, stretch) for stretch in own)
    first = (
        judge(expert, game.mode, _unplayed(played[0], played[0].start, 0))
        if played[0].helped
        else decisions[0]
    )
    play = sum(decision.lost for decision in decisions)
    resigned = 0.0 if end.won else decisions[-1].chance - decisions[-1].lost
    undone = len(game.actions) - sum(len(stretch.plays) for stretch in played)
    judged = [decision for decision in decisions if decision.until > decision.after]
    accuracy = _accuracy(judged)
    layout = seen_layout(game)
    experts = _expert_result(expert, game.mode, layout) if layout else None
    if accuracy and end.won:
        accuracy *= _pace(game, undone + sum(decision.moves_lost for decision in judged), experts)
    return Report(
        accuracy=accuracy and round(accuracy, 1),
        decisions=decisions,
        opening=first.chance,
        cards=end.won - first.chance + play + resigned,
        play=play,
        resigned=resigned,
        outcome=float(end.won),
        undone=undone,
        by_solver=len(game.by_solver),
        result=Result(len(end.completed), end.hidden, len(game.actions)),
        expert=experts,
        opening_trusted=expert.is_trusted(first.chance),
    )


def agreement(expert: Expert, game: SeenGame) -> float | None:
    """Of the decisions with more than one idea, the share that reached the very table that level 3 would."""
    matches = []
    for stretch in stretches(game):
        expert.set_game(game.mode, stretch.start, stretch.shown)
        if (
            not stretch.finished
            or len(expert.lines(stretch.start, AGREEMENT_BUDGET, per_aim=1, margin=1)) < 2
        ):
            continue
        if best := strongest_line(expert, stretch.start):
            matches.append(_ends_alike(expert, best, stretch))
    return sum(matches) / len(matches) if matches else None


def _accuracy(decisions: list[Decision]) -> float | None:
    """What was given away, against what was at stake: little can be lost in a game that is all but decided."""
    if not decisions:
        return None
    stake = sum(max(each.chance * (1 - each.chance), LEAST_STAKE) for each in decisions)
    return 100 * math.exp(-STRICTNESS * sum(each.lost for each in decisions) / stake)


def _pace(game: SeenGame, wasted: int, experts: Result | None) -> float:
    """What is left of a win's accuracy once its moves are judged: 1 if none was wasted."""
    behind = len(game.actions) - experts.moves if experts and experts.runs == RUNS_TO_WIN else 0
    return math.exp(-max(wasted, SHARE_OF_PLAY * behind) / (len(game.actions) - len(game.by_solver)))


def _unplayed(stretch: Stretch, table: Position, after: int) -> Stretch:
    """A table of the stretch with no play after it, to be judged for its chance alone."""
    return Stretch(after, table, (), stretch.shown, finished=False, until=after, helped=False)


# Many players of a contest ask about the same deal.
@lru_cache(maxsize=32)
def _expert_result(expert: Expert, mode: Mode, layout: Layout) -> Result:
    """By following hints, which takes a fraction of level 3's time."""
    end = state_after(mode, layout, play_game(mode, layout, partial(hinted_line, expert)))
    return Result(len(end.position.completed), end.position.hidden, end.moves)


def judge(expert: Expert, mode: Mode, stretch: Stretch) -> Decision:
    """Against the hint, so that a player who follows hints is never blamed."""
    start, span = stretch.start, (stretch.after, stretch.until)
    hint = current_idea(expert, Sight(mode, start, start, shown=stretch.shown))
    shortest = stretch.plays if hint and hint.plays == stretch.plays else _shortened(expert, stretch)
    needless = len(stretch.plays) - len(shortest)
    if not hint and not stretch.finished:
        return Decision(*span, LEAST_CHANCE, DEAD_END(), moves_lost=needless, needless=needless)
    own = expert.line_of(start, stretch.plays)
    best = hint.line if hint else own
    chance = expert.chance(best)
    if not stretch.plays:
        return Decision(*span, chance, RESIGNED(), trusted=expert.is_trusted(chance))

    better, shortfall, detour = shortest, 0.0, 0.0
    if hint and hint.plays != stretch.plays and not _ends_alike(expert, best, stretch):
        better = hint.plays
        shortfall, detour = _gaps(expert, expert.line_of(start, better), own, len(shortest) - len(better))
    chance = min(chance - min(shortfall, 0), 1 - LEAST_CHANCE)
    lost = _whole_points(shortfall, chance)
    # Moves that bought a better chance are not lost, and a line that was broken off has no length to compare.
    detour = round(detour) if detour >= MOVE_NOISE and shortfall > -NOISE and stretch.finished else 0
    trusted = expert.is_trusted(chance) and expert.is_trusted(chance - lost)
    decision = Decision(*span, chance, SOUND(), lost, needless + int(detour), needless, trusted=trusted)
    if not (lost or detour or (needless >= FEWEST_SAVED and stretch.finished)):
        return decision
    shown = course_of(mode, start, better if lost or detour else shortest)
    comparison = compare(shown, course_of(mode, start, stretch.plays))
    return replace(decision, reason=comparison.reason, comparison=comparison)


def _whole_points(shortfall: float, chance: float) -> float:
    """So that the points which a report shows add up. Some chance is always left."""
    most = math.floor(100 * (chance - LEAST_CHANCE))
    return max(0, min(round(100 * shortfall), most)) / 100 if shortfall >= NOISE else 0.0


def _shortened(expert: Expert, stretch: Stretch) -> tuple[Play, ...]:
    """The fewest plays found to the very same table. `expert.set_game` must have been called for this stretch."""
    way: dict[Position, Play | None] = {stretch.start: None}
    position = stretch.start
    for play in stretch.plays:
        if isinstance(play, Move):
            if (position := preview(position, [play])) not in way:
                way[position] = play
            # Coming back to a table drops all that was played since.
            while next(reversed(way)) != position:
                way.popitem()
    moves = tuple(play for play in way.values() if play)
    if 1 < len(moves) <= LONGEST_SHORTENED:
        shorter = expert.plays(expert.line_of(stretch.start, moves))
        moves = shorter if preview(stretch.start, shorter) == position else moves
    return (*moves, Command.DEAL) if Command.DEAL in stretch.plays else moves


def _gaps(expert: Expert, best: Line, own: Line, longer_by: int) -> tuple[float, float]:
    """The chance that `own` gives away, and the moves that it adds to a win.

    Both lines are sampled again, since `best` was chosen partly for lucky samples. The network may underrate a
    table of a kind that it never leaves itself, so of the gaps with and without its view, the smaller counts.
    """
    theirs, mine = Estimate(expert, best), Estimate(expert, own)
    for sampling in range(SAMPLINGS):
        for estimate in (theirs, mine):
            estimate.sample(SAMPLES, SAMPLE_BUDGET, seed=len(QUICK_ROUNDS) + sampling)
        pairs = (theirs.line, mine.line), (theirs.sampled, mine.sampled)
        shortfall = min(expert.chance(first) - expert.chance(second) for first, second in pairs)
        later = min(expert.moves_to_win(second) - expert.moves_to_win(first) for first, second in pairs)
        if shortfall < NOISE / 2 and longer_by + later < MOVE_NOISE:
            break
    return shortfall, longer_by + later


def _ends_alike(expert: Expert, line: Line, stretch: Stretch) -> bool:
    end, own = preview(line.start, plays_of(expert.mode, line)), preview(stretch.start, stretch.plays)
    alike = end == own if stretch.shown else same_table(end, own)
    return alike and line.deals == (Command.DEAL in stretch.plays)
