"""What a long game costs in time, and any game on disk. Run as `python -m benchmarks.games`."""

import time
from collections import defaultdict
from statistics import median

import click
from sqlalchemy import Engine, insert, select

from app.competition.contests.service import enter, get_contest
from app.core.clock import system_clock
from app.core.db.connections import open_engine, transaction
from app.core.db.tables import contests
from app.core.db.urls import parse_url
from app.play.games.finishing import finish
from app.play.games.judging import judge
from app.play.games.store import append_actions
from app.play.players.service import create_player
from app.play.players.tokens import start_sign_in
from benchmarks.servers import database, database_option, spider_server
from spider_daily.client import Client, Game
from spider_daily.rules.actions import parse_action

SAMPLES = 60
STORED_GAMES = 1000


@click.command()
@database_option
def main(database_url: str | None) -> None:
    with database(database_url) as url:
        with spider_server(url) as server, Client(server.url) as client:
            contest_id = client.dailies()[2].id
            client.register()
            late_against_early(client)
        bytes_stored(url, contest_id)


def late_against_early(client: Client) -> None:
    """Over HTTP, in fresh games of each length by turns. A move and an undo each, so both kinds are timed."""
    opening = client.deal(seed="spider")
    move, record = str(opening.legal_moves[0]), client.record(opening.id).model_dump()
    seconds: dict[tuple[str, int], list[float]] = defaultdict(list)
    pairs = [
        {
            number: Game.model_validate(
                client.request("POST", "/games", record | {"actions": [move, "undo"] * (number // 2 - 1)})
            )
            for number in (6, 5002)
        }
        for _ in range(SAMPLES)
    ]
    for _ in range(5):
        for pair in pairs:
            for action in (move, "undo"):
                for number, game in pair.items():
                    began = time.perf_counter()
                    pair[number] = client.play(game, action)
                    seconds["move" if action == move else action, number].append(time.perf_counter() - began)
    for action in ("move", "undo"):
        early, late = (1000 * median(seconds[action, number]) for number in (6, 5002))
        click.echo(
            f"{action}: {early:.2f} ms from action 5, {late:.2f} ms from action 5,001; ratio {late / early:.2f}"
        )


def bytes_stored(url: str, contest_id: str) -> None:
    """New players win a daily side by side, as they would on a server, so that pages fill as they do there."""
    engine, now = open_engine(parse_url(url)), system_clock()
    empty = size(engine)
    with transaction(engine, writing=True) as connection:
        win = [
            parse_action(action) for action in get_contest(connection, contest_id, None, now).solution.split()
        ]
        players = [create_player(connection, None, "human", now).id for _ in range(STORED_GAMES)]
        for player in players:
            start_sign_in(connection, player, now)
        # For the standings, this is another daily of the same week.
        twin = connection.execute(select(contests).where(contests.c.id == contest_id)).one()._asdict()
        connection.execute(insert(contests), twin | {"id": (twin_id := contest_id.upper())})
    before = size(engine)
    click.echo(f"a player with a sign-in: {(before - empty) / STORED_GAMES:,.0f} bytes")
    for name, entered in (("a player's first ranked win", contest_id), ("their next", twin_id)):
        with transaction(engine, writing=True) as connection:
            games = [enter(connection, player, entered, now)[0] for player in players]
        for action in win:
            now += 3000
            with transaction(engine, writing=True) as connection:
                played = [
                    judge(connection, game, action, None, now + game.serial * 100, None) for game in games
                ]
                append_actions(connection, [(each.game, each.entries, ()) for each in played])
            games = [each.game for each in played]
        with transaction(engine, writing=True) as connection:
            for game in games:
                finish(connection, game, "won", game.acted_at)
        grown, before = (after := size(engine)) - before, after
        click.echo(
            f"{name}, of {len(win)} actions, with its result and indexes: {grown / STORED_GAMES:,.0f} bytes"
        )


def size(engine: Engine) -> int:
    with engine.connect().execution_options(isolation_level="AUTOCOMMIT") as connection:
        if connection.dialect.name == "postgresql":
            # Each move leaves a dead row, whose room autovacuum gives to later games.
            connection.exec_driver_sql("VACUUM FULL")
            query = "SELECT pg_database_size(current_database())"
        else:
            # Pages that packing has freed go to later games too.
            query = (
                "SELECT (page_count - freelist_count) * page_size "
                "FROM pragma_page_count, pragma_freelist_count, pragma_page_size"
            )
        return int(connection.exec_driver_sql(query).scalar_one())


if __name__ == "__main__":
    main()
