"""The heaviest things that one caller can ask for, and the data that makes them heavy."""

import json
import time
from dataclasses import dataclass
from datetime import UTC

from sqlalchemy import Connection, delete, update

from app.competition.contests.daily_jobs import store_daily
from app.competition.contests.model import daily_id
from app.competition.contests.service import enter
from app.competition.tournaments.schemas import MAX_ROUNDS
from app.core.clock import DAY, day_at, system_clock
from app.core.db.connections import open_engine, transaction
from app.core.db.tables import jobs, players
from app.core.db.urls import parse_url
from app.manage.admin.schemas import MAX_ROSTER
from app.play.games.dealing import deal_record, start_game
from app.play.games.finishing import finish
from app.play.players.service import create_player
from app.play.players.tokens import start_sign_in
from benchmarks.moves import HARD_SEED
from spider_daily.client import Client
from spider_daily.rules.actions import Command
from spider_daily.rules.history import MAX_ACTIONS
from spider_daily.rules.modes import DAILY_MODES
from spider_daily.rules.records import read_record
from spider_engine.solver.answers import Proof

LONG_GAMES = 60
ENTRANTS = 600
CUP_ENTRANTS = 30
DAYS_PLAYED = 365
_PASSWORD = "eight legs good"


@dataclass(frozen=True, slots=True)
class Flood:
    name: str
    at_once: int
    method: str
    path: str
    body: bytes | None
    token: str | None


def floods(url: str, database_url: str) -> list[Flood]:
    """The server at `url` must have its rates off."""
    with Client(url) as client:
        me, contest = client.register().id, client.dailies()[2].id
        short = client.deal(seed=HARD_SEED).id
        record = client.record(short).model_dump() | {"actions": ["deal", "undo"] * (MAX_ACTIONS // 2)}
        client.request("PUT", "/me/password", {"password": _PASSWORD})
        name = client.request("GET", "/me")["name"]
        cup = {"name": "Cup", "rounds": [{"suits": 1, "duration_s": 86_400}] * MAX_ROUNDS}
        tournament = client.request("POST", "/tournaments", cup)["id"]
        rounds = _proved_rounds(client, tournament)
        finished = client.play(client.deal(), "resign").id
    engine = open_engine(parse_url(database_url))
    with transaction(engine, writing=True) as connection:
        deal = deal_record(read_record(record), "record")
        long, *_ = [start_game(connection, me, deal, system_clock()).id for _ in range(LONG_GAMES)]
        _fill_boards(connection, contest, rounds)
        veteran, veterans = _play_a_year(connection)
        connection.execute(update(players).where(players.c.id == me).values(operator=True))
        # The console takes no API token.
        mine = start_sign_in(connection, me, system_clock())
    engine.dispose()

    def flood(title: str, at_once: int, request: str, body: object = None, token: str | None = mine) -> Flood:
        method, path = request.split()
        content = (
            body
            if body is None or isinstance(body, bytes)
            else json.dumps(body, separators=(",", ":")).encode()
        )
        return Flood(f"{at_once} × {title}", at_once, method, path.replace("~", "/api/v1"), content, token)

    unknown = dict.fromkeys((f"{number:x}" for number in range(55_000)), 0)
    roster = "".join(f"Pupil {number};7B\n" for number in range(MAX_ROSTER)).encode()
    people = [{"name": f"Pupil {number}", "namesake": True} for number in range(MAX_ROSTER)]
    why = {"reason": "a benchmark"}
    query = "&".join(f"{number:x}=" for number in range(10_000))
    return [
        flood("nothing", 0, "GET /healthz"),
        flood("export", 8, "GET ~/me/export"),
        flood("unknown fields in a move", 8, f"POST ~/games/{short}/move", unknown),
        flood("unknown fields with no token", 100, "POST ~/players", unknown, None),
        flood("actions of the wrong type", 50, "POST ~/games", record | {"actions": [0] * MAX_ACTIONS}),
        flood("unknown parameters", 50, f"GET ~/games?{query}"),
        flood("moves with a bad token", 400, f"POST ~/games/{short}/undo", {}, "bad"),
        flood("a batch of 500", 100, f"POST ~/games/{short}/actions", {"actions": ["deal", "undo"] * 250}),
        flood("moves", 400, f"POST ~/games/{short}/undo", {}),
        flood("a long record", 20, f"GET ~/games/{long}/record"),
        flood("the end of a long replay", 20, f"GET ~/games/{long}/replay?start=9000"),
        flood("a hint in a long game", 20, f"GET ~/games/{long}/hint"),
        flood("hints", 300, f"GET ~/games/{short}/hint"),
        flood("a report", 100, f"GET ~/games/{finished}/report"),
        flood("dealing a long record", 12, "POST ~/games", record),
        flood("importing a long record", 12, "POST ~/games/import", record),
        flood("branching a long game", 10, f"POST ~/games/{long}/branch", {"moves": MAX_ACTIONS}),
        flood("a winnable deal", 20, "POST ~/games", {"winnable": True}),
        flood("an analysis", 5, f"POST ~/games/{short}/analysis"),
        flood("a review of a long game", 5, f"POST ~/games/{long}/review"),
        flood("a challenge", 5, "POST ~/contests", {}),
        flood("a list of games", 50, "GET ~/games?limit=100"),
        flood("statistics", 50, "GET ~/me/statistics"),
        flood("a leaderboard", 50, f"GET ~/contests/{contest}/leaderboard?limit=100", token=None),
        flood("standings", 50, "GET ~/standings?limit=100", token=None),
        flood("a board as CSV", 30, f"GET ~/contests/{contest}/leaderboard?format=csv", token=None),
        flood("a tournament of 20 rounds", 5, "POST ~/tournaments", cup),
        flood("a tournament's standings", 50, f"GET ~/tournaments/{tournament}/standings?limit=100"),
        flood("a tournament's page", 20, f"GET /tournaments/{tournament}"),
        flood("a tournament's wall", 20, f"GET /tournaments/{tournament}/wall"),
        flood("the console", 20, "GET /admin"),
        flood("reading a roster", 8, "POST ~/admin/rosters/preview", roster),
        flood("a roster, made twice", 2, "POST ~/admin/rosters", {**why, "people": people, "league": "7B"}),
        flood("statistics of a year", 20, "GET ~/me/statistics", token=veterans),
        flood("banning a year's results", 1, f"POST ~/admin/players/{veteran}/ban", why),
        flood("lifting that ban", 1, f"POST ~/admin/players/{veteran}/unban", why),
        flood("a stream", 200, f"GET ~/contests/{contest}/events", token=None),
        flood("the home page", 50, "GET /"),
        flood("a contest's page", 50, f"GET /contests/{contest}"),
        flood("the rules page", 400, "GET /rules", token=None),
        flood("the API's description", 200, "GET /openapi.json", token=None),
        flood("a new player", 300, "POST ~/players", {}, None),
        flood("signing in", 40, "POST ~/session", {"name": name, "password": _PASSWORD}, None),
        flood(
            "signing in with a year's results",
            1,
            "POST ~/session",
            {"name": name, "password": _PASSWORD},
            veterans,
        ),
        flood("deleting the account", 1, "POST ~/me/delete", {"password": _PASSWORD}),
    ]


def _proved_rounds(client: Client, tournament_id: str) -> list[str]:
    while True:
        rounds = client.request("GET", f"/tournaments/{tournament_id}")["rounds"]
        if all(each["state"] == "open" for each in rounds):
            return [each["contest"] for each in rounds]
        time.sleep(1)


def _fill_boards(connection: Connection, daily_id: str, round_ids: list[str]) -> None:
    now = system_clock()
    for number in range(ENTRANTS):
        player = create_player(connection, None, "human", now)
        for contest_id in [daily_id, *(round_ids if number < CUP_ENTRANTS else [])]:
            game, _ = enter(connection, player.id, contest_id, now)
            finish(connection, game, "resigned", now)


def _play_a_year(connection: Connection) -> tuple[str, str]:
    """A guest with a result in every daily: their id and their token."""
    guest = create_player(connection, None, "human", now := system_clock()).id
    for days_ago in range(2, 2 + DAYS_PLAYED):
        day = day_at(then := now - days_ago * DAY, UTC)
        for mode in DAILY_MODES:
            store_daily(connection, day, mode, Proof(str(day), (Command.DEAL,)), UTC, then)
            finish(connection, enter(connection, guest, daily_id(day, mode), then)[0], "resigned", then)
    # By now they would have been done.
    connection.execute(delete(jobs))
    return guest, start_sign_in(connection, guest, now)
