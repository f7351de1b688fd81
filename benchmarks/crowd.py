"""Real players in ranked games of today's four-suit daily, and wrk to play their moves."""

import json
import subprocess
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

from sqlalchemy import select

from app.competition.contests.service import enter
from app.core.clock import system_clock
from app.core.db.connections import open_engine, transaction
from app.core.db.tables import contests, games
from app.core.db.urls import parse_url
from app.play.players.service import create_player
from app.play.players.tokens import start_sign_in
from spider_daily.client import Client
from spider_daily.rules.actions import Command, Move, parse_action

_SCRIPT = Path(__file__).with_name("moves.lua")


@dataclass(frozen=True, slots=True)
class Run:
    requests: int
    rate: float
    median_ms: float
    p99_ms: float
    worst_ms: float
    errors: int

    def __str__(self) -> str:
        return (
            f"{self.rate:,.0f}/s; median {self.median_ms:.1f} ms, p99 {self.p99_ms:.1f} ms, "
            f"worst {self.worst_ms:.0f} ms; {self.errors} errors"
        )


def wrk(url: str, connections: int, seconds: int, *arguments: str) -> Run:
    options = ["-t1", f"-c{connections}", f"-d{seconds}s", "--timeout", "10s", "-s", str(_SCRIPT)]
    report = subprocess.run(
        ["wrk", *options, url, "--", *arguments], capture_output=True, text=True, check=True
    )
    requests, duration, median, p99, worst, errors = map(int, report.stdout.split("RESULT")[1].split())
    return Run(requests, requests / duration * 1e6, median / 1000, p99 / 1000, worst / 1000, errors)


class Crowd:
    """Each plays the daily's win up to its last move, undoes it all, and begins again."""

    def __init__(self, url: str, database_url: str, size: int) -> None:
        self._engine = open_engine(parse_url(database_url))
        self._tokens: dict[str, str] = {}
        with Client(url) as client:
            self.contest = client.dailies()[2].id
        with transaction(self._engine, writing=True) as connection:
            for _ in range(size):
                player = create_player(connection, None, "human", now := system_clock())
                game, _ = enter(connection, player.id, self.contest, now)
                self._tokens[game.id] = start_sign_in(connection, player.id, now)
            win = connection.execute(
                select(contests.c.solution).where(contests.c.id == self.contest)
            ).scalar_one()
        forward = win.split()[:-1]
        self._cycle = forward + ["undo"] * len(forward)

    def warm_up(self, url: str, connections: int) -> None:
        """Until everyone has moved, as a worker takes a read more for a token that is new to it."""
        moves = 0
        while moves < len(self._tokens):
            moves += self.play(url, connections, 5).requests

    def play(self, url: str, connections: int, seconds: int, mean_pause_ms: float = 0, batch: int = 1) -> Run:
        twice = self._cycle * 2
        steps = [_step(twice[start : start + batch]) for start in range(len(self._cycle))]
        # The last run's unanswered requests may still be on their way to the database.
        time.sleep(1)
        with transaction(self._engine, writing=False) as connection:
            versions = connection.execute(select(games.c.id, games.c.moves).order_by(games.c.moves)).all()
        lines = [
            f"game {game} {self._tokens[game]} {version}"
            for game, version in versions
            if game in self._tokens
        ]
        with tempfile.NamedTemporaryFile("w") as plan:
            plan.write("\n".join(steps + lines))
            plan.flush()
            return wrk(url, connections, seconds, plan.name, str(mean_pause_ms), str(batch))


def _step(actions: list[str]) -> str:
    if len(actions) > 1:
        return f'step actions "actions":{json.dumps(actions, separators=(",", ":"))},'
    if isinstance(action := parse_action(actions[0]), Move):
        return f'step move "from":{action.source},"to":{action.target},"count":{action.count},'
    return "step deal-stock" if action is Command.DEAL else f"step {action}"
