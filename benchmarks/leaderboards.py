"""Boards of 100,000 and of 1,000,000 entries, read over HTTP. Run as `python -m benchmarks.leaderboards`.

The entries are written in bulk, without the games behind them, which a board never reads. On PostgreSQL
that takes a superuser.
"""

import random
import time
from collections import Counter
from datetime import date
from itertools import islice
from statistics import median
from typing import Any

import click
import httpx
from sqlalchemy import Connection, Table

from app.core.db import tables
from app.core.db.bulk import insert_all
from app.core.db.connections import open_engine, transaction
from app.core.db.urls import parse_url
from app.core.http.schemas import make_cursor
from app.play.players.tokens import start_sign_in
from app.play.results.sort_keys import leaderboard_tally, sort_key_of
from app.play.results.standings import POINTS_CEILING, standings_tally
from benchmarks.servers import database, database_option, spider_server
from spider_daily.client import Client, Contest

SIZES = (100_000, 1_000_000)
SAMPLES = 200
Request = tuple[str, dict[str, Any], str]


@click.command()
@database_option
def main(database_url: str | None) -> None:
    with database(database_url) as url:
        with spider_server(url) as server, Client(server.url) as client:
            contests = client.dailies()[:2]
        engine = open_engine(parse_url(url), foreign_keys=False)
        with transaction(engine, writing=True) as connection:
            if connection.dialect.name == "postgresql":
                connection.exec_driver_sql("SET LOCAL session_replication_role = replica")
            players = (
                {
                    "id": _id(n),
                    "name": _id(n),
                    "name_key": _id(n),
                    "kind": "human",
                    "banned": False,
                    "created_at": 0,
                }
                for n in range(SIZES[-1])
            )
            while batch := list(islice(players, 20_000)):
                store(connection, tables.players, batch)
            small, large = (
                fill(connection, contest, size) for contest, size in zip(contests, SIZES, strict=True)
            )
            if connection.dialect.name == "postgresql":
                connection.exec_driver_sql("ANALYZE")
        engine.dispose()
        with spider_server(url) as server, httpx.Client(base_url=f"{server.url}/api/v1") as http:
            for name in small:
                timings = [
                    [timed(http, request) for request in pair]
                    for pair in zip(small[name], large[name], strict=True)
                ]
                fewer, more = zip(*timings, strict=True)
                click.echo(
                    f"{name:18} {median(fewer):5.2f} ms at {SIZES[0]:,}, {median(more):5.2f} ms at {SIZES[1]:,} "
                    f"(p99 {sorted(more)[SAMPLES * 99 // 100 - 1]:.1f}); ratio {median(more) / median(fewer):.2f}"
                )


def store(connection: Connection, table: Table, rows: list[dict[str, Any]]) -> None:
    insert_all(connection, table, rows)


def outcome(chance: random.Random, par: int) -> tuple[int, int, int, int]:
    """A tenth resign at once, and so are level but for time; two fifths win; the rest stop somewhere."""
    luck = chance.random()
    if luck < 0.1:
        return 0, 44, 0, chance.randrange(2000, 30_000)
    moves = par + int(chance.lognormvariate(3.8, 0.6))
    runs, hidden = (8, 0) if luck < 0.5 else (min(7, int(chance.expovariate(0.7))), chance.randrange(44))
    return runs, hidden, moves, int(moves * chance.uniform(1500, 6000))


def fill(connection: Connection, contest: Contest, size: int) -> dict[str, list[Request]]:
    """Returns the requests to time, each for another place on the board."""
    chance, day, mode = random.Random(size), date.fromisoformat(contest.id[:10]), contest.id[11:]
    board, standings = (
        leaderboard_tally(contest.id, "human", without_undo=False),
        standings_tally("all", day, mode, "human", without_undo=False),
    )
    counts: Counter[tuple[str, int, int]] = Counter()
    sample: list[tuple[dict[str, Any], dict[str, Any]]] = []
    for start in range(0, size, 20_000):
        results, totals = [], []
        for number in range(start, start + 20_000):
            runs, hidden, moves, elapsed_ms = figures = outcome(chance, contest.par)
            points = 44 - hidden + 10 * runs + (100 * contest.par // moves if runs == 8 else 0)
            dailies = 1 + int(chance.expovariate(1 / 30))
            results.append(
                {
                    "game_id": f"{contest.suits}{_id(number)}",
                    "contest_id": contest.id,
                    "player_id": _id(number),
                }
                | {"kind": "human", "mode": mode, "runs": runs, "hidden": hidden, "moves": moves, "undos": 1}
                | {
                    "elapsed_ms": elapsed_ms,
                    "finished_at": number,
                    "points": points,
                    "sort_key": sort_key_of(*figures),
                }
                | {"without_undo": False, "struck": False, "listed": True}
            )
            sort_key = POINTS_CEILING - points - chance.randrange(150 * dailies)
            totals.append(
                {
                    "player_id": _id(number),
                    "leaderboard": standings.leaderboard,
                    "sort_key": sort_key,
                    "tie_key": chance.getrandbits(40),
                    "dailies": dailies,
                    "wins": 0,
                }
            )
            for tally, key in ((board, sort_key_of(*figures)), (standings, sort_key)):
                counts.update((tally.leaderboard, shift, key >> shift) for shift in tally.shifts)
        store(connection, tables.results, results)
        store(connection, tables.standings, totals)
        sample += islice(zip(results, totals, strict=True), SAMPLES * 20_000 // size)
    cells = (
        dict(zip(("leaderboard", "shift", "prefix", "entries"), (*cell, entries), strict=True))
        for cell, entries in counts.items()
    )
    while batch := list(islice(cells, 20_000)):
        store(connection, tables.tallies, batch)

    tokens = [start_sign_in(connection, result["player_id"], 0) for result, _ in sample]
    path, period = f"/contests/{contest.id}/leaderboard", {"period": "all", "suits": contest.suits}
    deep = [make_cursor(result["sort_key"], result["finished_at"], result["game_id"]) for result, _ in sample]
    deep_standings = [
        make_cursor(total["sort_key"], total["tie_key"], total["player_id"]) for _, total in sample
    ]
    return {
        "top page": [(path, {}, "")] * SAMPLES,
        "a deep page": [(path, {"cursor": cursor}, "") for cursor in deep],
        "own rank": [(path, {"around": "me"}, token) for token in tokens],
        "standings, top": [("/standings", period, token) for token in tokens],
        "standings, deep": [("/standings", period | {"cursor": cursor}, "") for cursor in deep_standings],
    }


def timed(http: httpx.Client, request: Request) -> float:
    path, query, token = request
    began = time.perf_counter()
    response = http.get(path, params=query, headers={"Authorization": f"Bearer {token}"} if token else {})
    elapsed_ms = 1000 * (time.perf_counter() - began)
    if response.raise_for_status().json()["total"] not in SIZES:
        raise click.ClickException(f"{path} is not the board that was filled")
    return elapsed_ms


def _id(number: int) -> str:
    return f"p{number:015}"


if __name__ == "__main__":
    main()
