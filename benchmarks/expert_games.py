"""Playing the benchmark's deals, on seeds that neither training nor tuning used."""

import json
import math
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import asdict, dataclass
from functools import cache, partial
from multiprocessing import Pool
from pathlib import Path
from typing import TypeVar

import click
from tqdm import tqdm

from spider_daily.rules.actions import Play, parse_action
from spider_daily.rules.history import state_after
from spider_daily.rules.layouts import Layout
from spider_daily.rules.modes import Mode
from spider_daily.rules.records import Record
from spider_daily.rules.seeds import layout_for
from spider_engine.expert.answers import Level
from spider_engine.expert.hints import current_idea
from spider_engine.expert.house import play_game, play_house
from spider_engine.expert.player import Expert
from spider_engine.expert.sight import Sight

Item = TypeVar("Item")
Result = TypeVar("Result")

HOUSE: dict[str, Level] = {"beginner": 1, "lookahead": 2, "strongest": 3}
PLAYERS = ("hints", *HOUSE)

expert = cache(Expert)
keep_option = click.option(
    "--keep",
    type=click.Path(path_type=Path),
    help="A folder that keeps the games between runs. Empty it when a player changes.",
)


@dataclass(frozen=True, slots=True)
class Played:
    number: int
    actions: list[str]
    seconds: float
    chances: list[tuple[float, int]]
    """Each chance that hints gave, and for how many moves."""

    def record(self, mode: Mode) -> Record:
        return Record(mode, deal(mode, self.number), tuple(map(parse_action, self.actions)))

    def won(self, mode: Mode) -> bool:
        """By the rules, which refuse a game with an illegal action."""
        record = self.record(mode)
        return state_after(mode, record.layout, record.actions).position.won


def deal(mode: Mode, number: int) -> Layout:
    return layout_for(f"benchmark-{number}", mode.suits)


def hinted_line(sight: Sight, chances: list[tuple[float, int]] | None = None) -> Sequence[Play]:
    """A line's hints all at once. `hint-times` checks that asking move by move plays the same game."""
    idea = current_idea(expert(), sight)
    if idea and chances is not None:
        chances.append((expert().chance(idea.line), len(idea.plays)))
    return idea.plays if idea else ()


def play(player: str, mode: Mode, number: int) -> Played:
    layout, started = deal(mode, number), time.process_time()
    chances: list[tuple[float, int]] = []
    if player in HOUSE:
        actions = play_house(expert(), mode, layout, HOUSE[player])
    else:
        actions = play_game(mode, layout, partial(hinted_line, chances=chances))
    return Played(number, [str(action) for action in actions], time.process_time() - started, chances)


def games_of(player: str, mode: Mode, deals: int, jobs: int, keep: Path | None) -> list[Played]:
    """The first deals' games. Those that an earlier run left in `keep` are not played again."""
    path = keep / f"{player}-{mode.slug}.jsonl" if keep else None
    kept = path.read_text().splitlines() if path and path.exists() else []
    games = {game.number: game for game in (Played(**json.loads(line)) for line in kept)}
    missing = [number for number in range(deals) if number not in games]
    for game in each_of(partial(play, player, mode), missing, jobs, f"{player}, {mode.slug}"):
        games[game.number] = game
        if path:
            path.parent.mkdir(parents=True, exist_ok=True)
            with path.open("a") as file:
                print(json.dumps(asdict(game)), file=file)
    return [games[number] for number in range(deals)]


def each_of(work: Callable[[Item], Result], items: Sequence[Item], jobs: int, title: str) -> Iterator[Result]:
    with Pool(jobs) as pool:
        yield from tqdm(pool.imap(work, items), title, len(items), leave=False, disable=None)


def share(outcomes: Iterable[bool]) -> str:
    """With its standard error, in points."""
    counted = list(outcomes)
    if not counted:
        return "none"
    rate = sum(counted) / len(counted)
    return f"{sum(counted)} of {len(counted)}, {rate:.1%} ± {100 * math.sqrt(rate * (1 - rate) / len(counted)):.1f}"
