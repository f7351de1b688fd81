"""Playing out pairs of lines that a principle separates, on the same shuffles of the unseen cards.

The lines are the expert's ideas, what levels 1 and 2 would play, and dealing at once. A pair is drawn at random
from those that the principle separates, so the network has no say in which line is taken to be the better.
"""

import json
import random
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import asdict, dataclass
from functools import partial
from itertools import permutations
from pathlib import Path

from benchmarks.expert_games import each_of, expert
from benchmarks.expert_rollouts import play_out, reshuffled
from spider_daily.rules.actions import Command, Play, as_line
from spider_daily.rules.layouts import Layout
from spider_daily.rules.modes import Mode
from spider_daily.rules.positions import Position, can_deal, opening
from spider_daily.rules.seeds import layout_for
from spider_daily.rules.steps import advance
from spider_daily.strategies import lookahead
from spider_engine.expert.coaching.principles import separating
from spider_engine.expert.coaching.tables import Course, course_of
from spider_engine.expert.obvious import obvious_line
from spider_engine.expert.sight import Shown

SEARCH_BUDGET, ROLLOUT_BUDGET = 40, 8
MOST_IDEAS = 4
SHUFFLES = 5
PAIRS, MORE_PAIRS = 2, 6
"""Of lines, for each principle in each deal. Those in `SLIGHT` gain less, which takes more pairs to show."""
SLIGHT = ("tidy_before_dealing", "win_a_column", "look_first", "build_in_suit", "keep_moves_open")
SLIP_SHARE = 0.15
"""So often the game goes on by any of the lines, and otherwise by the expert's."""
LOOKAHEAD_SHARE = 0.3
"""Level 2 is slow, so it is asked only this often."""


@dataclass(frozen=True, slots=True)
class Trial:
    principle: str
    table: str
    lines: tuple[str, str]
    """The one that follows the principle, and the one that does not."""
    results: list[tuple[int | None, int | None]]
    """For each shuffle and each line, the moves to the win, or None for a loss."""


def trials_of(mode: Mode, only: str | None, deals: int, jobs: int, keep: Path | None) -> list[list[Trial]]:
    """For each deal. Those that an earlier run left in `keep` are not played again."""
    path = keep / f"{only or 'principles'}-{mode.slug}.jsonl" if keep else None
    kept = path.read_text().splitlines() if path and path.exists() else []
    found = [[Trial(**each) for each in json.loads(line)] for line in kept[:deals]]
    for trials in each_of(partial(_try_deal, mode, only), range(len(found), deals), jobs, mode.slug):
        found.append(trials)
        if path:
            path.parent.mkdir(parents=True, exist_ok=True)
            with path.open("a") as file:
                print(json.dumps([asdict(trial) for trial in trials]), file=file)
    return found


def _try_deal(mode: Mode, only: str | None, number: int) -> list[Trial]:
    dice, layout = random.Random(number), layout_for(f"principle-trial-{number}", mode.suits)
    pairs: dict[str, list[tuple[Course, Course]]] = defaultdict(list)
    table = opening(layout)
    while table.hidden + table.stock_rows and (
        lines := list(dict.fromkeys(filter(None, _lines(mode, table, dice))))
    ):
        for first, second in permutations([course_of(mode, table, line) for line in lines], 2):
            if (principle := separating(first, second)) and only in (None, principle.id):
                pairs[principle.id].append((first, second))
        for play in dice.choice(lines) if dice.random() < SLIP_SHARE else lines[0]:
            table, _ = advance(mode, layout, table, play)
    return [
        _try_pair(principle, pair, layout, dice)
        for principle, found in pairs.items()
        for pair in dice.sample(found, min(MORE_PAIRS if principle in SLIGHT else PAIRS, len(found)))
    ]


def _lines(mode: Mode, table: Position, dice: random.Random) -> Iterator[tuple[Play, ...]]:
    expert().set_game(mode, table, Shown())
    yield from map(expert().plays, expert().lines(table, SEARCH_BUDGET, per_aim=1, margin=1)[:MOST_IDEAS])
    yield obvious_line(mode, table)
    if dice.random() < LOOKAHEAD_SHARE:
        yield obvious_line(mode, table, lookahead.hint)
    if can_deal(mode, table):
        yield (Command.DEAL,)


def _try_pair(principle: str, pair: tuple[Course, Course], layout: Layout, dice: random.Random) -> Trial:
    (mode, first, _), second, table = pair[0], pair[1].plays, pair[0].start
    shuffles = [reshuffled(layout, table, dice) for _ in range(SHUFFLES)]
    results = [
        (
            play_out(mode, each, table, first, ROLLOUT_BUDGET),
            play_out(mode, each, table, second, ROLLOUT_BUDGET),
        )
        for each in shuffles
    ]
    return Trial(principle, table.to_text(), (as_line(first), as_line(second)), results)
