"""Playing the benchmark's deals, on seeds that neither training nor tuning used."""

import json
import math
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import asdict, dataclass
from functools import cache, partial
from multiprocessing import Pool
from pathlib import Path
from typing import NamedTuple, TypeVar

import click
from tqdm import tqdm

from spider_daily.rules.actions import parse_action
from spider_daily.rules.history import state_after
from spider_daily.rules.layouts import Layout
from spider_daily.rules.modes import Mode
from spider_daily.rules.positions import Position
from spider_daily.rules.records import Record
from spider_daily.rules.seeds import layout_for
from spider_engine.expert.answers import Level
from spider_engine.expert.house import play_house
from spider_engine.expert.player import Expert
from spider_engine.expert.training.calibrating import follow_hints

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


class Said(NamedTuple):
    """What hints said of one line."""

    chance: float
    moves_to_win: float
    hints: int
    luck: float
    """What the line's new cards then added to the chance."""


@dataclass(frozen=True, slots=True)
class Played:
    number: int
    actions: list[str]
    seconds: float
    hinted: list[Said]
    """Empty for a house player."""

    def record(self, mode: Mode) -> Record:
        return Record(mode, deal(mode, self.number), tuple(map(parse_action, self.actions)))

    def last_position(self, mode: Mode) -> Position:
        """By the rules, which refuse a game with an illegal action."""
        record = self.record(mode)
        return state_after(mode, record.layout, record.actions).position

    def won(self, mode: Mode) -> bool:
        return self.last_position(mode).won

    def standing(self, mode: Mode) -> tuple[int, int, int]:
        """Lower is better, as on a leaderboard: more runs, then fewer hidden cards, then fewer moves."""
        position = self.last_position(mode)
        return -len(position.completed), position.hidden, len(self.actions)


def deal(mode: Mode, number: int) -> Layout:
    return layout_for(f"benchmark-{number}", mode.suits)


def play(player: str, mode: Mode, number: int) -> Played:
    layout, started = deal(mode, number), time.process_time()
    if player in HOUSE:
        actions, hinted = play_house(expert(), mode, layout, HOUSE[player]), []
    else:
        lines = follow_hints(expert(), mode, layout).lines
        actions = tuple(action for each in lines for action in each.plays)
        hinted = [
            Said(expert().chance(each.line), expert().moves_to_win(each.line), len(each.plays), each.luck)
            for each in lines
        ]
    return Played(number, [str(action) for action in actions], time.process_time() - started, hinted)


def games_of(player: str, mode: Mode, deals: int, jobs: int, keep: Path | None) -> list[Played]:
    """The first deals' games. Those that an earlier run left in `keep` are not played again."""
    path = keep / f"{player}-{mode.slug}.jsonl" if keep else None
    kept = path.read_text().splitlines() if path and path.exists() else []
    games = {game.number: game for game in map(_read_game, kept)}
    missing = [number for number in range(deals) if number not in games]
    for game in each_of(partial(play, player, mode), missing, jobs, f"{player}, {mode.slug}"):
        games[game.number] = game
        if path:
            path.parent.mkdir(parents=True, exist_ok=True)
            with path.open("a") as file:
                print(json.dumps(asdict(game)), file=file)
    return [games[number] for number in range(deals)]


def _read_game(text: str) -> Played:
    fields = json.loads(text)
    return Played(hinted=[Said(*each) for each in fields.pop("hinted")], **fields)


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
