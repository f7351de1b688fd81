"""Commands that look after players and results. They work while the server runs."""

from functools import partial
from typing import Any

import click
from click.core import ParameterSource
from sqlalchemy import Connection, Row, select

from app.accounts import credentials, lifecycle
from app.cli.setup import connected
from app.clock import as_datetime, clock_time, system_clock
from app.contests.service import get_contest
from app.db import tables
from app.leaderboards.contests import RESULTS
from app.luck.evidence import MARKED_FROM, SUSPECT_FROM
from app.players.names import clean_name, is_printable, name_key
from app.suspects import service as suspects
from app.suspects.jobs import COMPARED_GAMES

_limit = click.option("--limit", default=50, show_default=True, type=click.IntRange(1, 1_000_000))


def _printable(_context: click.Context, _parameter: click.Parameter, text: str) -> str:
    if not is_printable(name_key(text)):
        raise click.BadParameter("holds characters that no name or id has")
    return text


_text_argument = partial(click.argument, callback=_printable)


@click.group()
def players() -> None:
    """List, rename, ban and look into players. PLAYER is a name or an id."""


@players.command("list")
@click.option("--search", default="", callback=_printable, help="Only names that contain this.")
@_limit
def list_players(search: str, limit: int) -> None:
    """Show the newest players."""
    table = tables.players
    query = select(table).where(table.c.name_key.contains(name_key(search), autoescape=True))
    with connected(writing=False) as connection:
        rows = connection.execute(query.order_by(table.c.created_at.desc()).limit(limit)).all()
    click.echo(f"{'ID':16}  {'JOINED':10}  {'KIND':5}  {'STANDING':8}  NAME")
    for row in rows:
        standing = (
            "banned"
            if row.banned
            else "merged"
            if row.merged_into
            else "account"
            if row.password_hash
            else "guest"
        )
        click.echo(
            f"{row.id:16}  {as_datetime(row.created_at).date()}  {row.kind:5}  {standing:8}  {row.name}"
        )


@players.command()
@_text_argument("player")
@click.argument("name")
def rename(player: str, name: str) -> None:
    """Give PLAYER a new NAME, which is also the one they sign in with."""
    try:
        name = clean_name(name)
    except ValueError as error:
        raise click.ClickException(f"NAME {error}") from None
    with connected(writing=True) as connection:
        found = _find_player(connection, player)
        lifecycle.rename(connection, found.id, name, system_clock())
    click.echo(f"{found.name} is now {name}.")


@players.command()
@_text_argument("player")
def ban(player: str) -> None:
    """Refuse PLAYER's requests and take their results off every leaderboard."""
    click.echo(f"{_set_banned(player, banned=True)} is banned.")


@players.command()
@_text_argument("player")
def unban(player: str) -> None:
    """Lift a ban. Results return, but for those struck."""
    click.echo(f"{_set_banned(player, banned=False)} may play again.")


@players.command("suspects")
@_limit
def list_suspects(limit: int) -> None:
    """Show the players whose cards fell too well, with their luckiest games.

    An honest player ever reaches an evidence of N with a chance of at most 1 in N. MATCH is how often they chose
    as the strongest house player does, and PACE is in actions a second.
    """
    with connected(writing=False) as connection:
        found = [
            (row, suspects.attempts_of(connection, row.id)) for row in suspects.suspects(connection, limit)
        ]
    if not found:
        click.echo(f"No player's evidence has reached {SUSPECT_FROM:,}.")
    for player, attempts in found:
        marked = ", marked in public" if player.evidence >= MARKED_FROM else ""
        click.echo(f"{player.id}  {player.name} ({player.kind}): evidence {player.evidence:.3g}{marked}")
        click.echo(f"  {'GAME':16}  {'LUCK':>9}  MATCH  {'PACE':>6}  CONTEST")
        for game in suspects.luckiest(attempts, COMPARED_GAMES):
            match = "" if game.agreement is None else f"{game.agreement:.0%}"
            note = "  faster than a hand" if game.too_fast else ""
            click.echo(
                f"  {game.game_id:16}  {game.luck:9.3g}  {match:>5}  {game.pace:6.1f}  {game.contest_id}{note}"
            )
        if len(attempts) > COMPARED_GAMES:
            click.echo(f"  and {len(attempts) - COMPARED_GAMES:,} less lucky")


@players.command()
@_text_argument("player")
def clear(player: str) -> None:
    """Take PLAYER off the suspects and remove their public mark. Their evidence starts again."""
    with connected(writing=True) as connection:
        found = _find_player(connection, player)
        suspects.clear(connection, found.merged_into or found.id)
    click.echo(f"{found.name} is cleared.")


@players.command("reset-link")
@_text_argument("player")
@click.option(
    "--url",
    envvar="SPIDER_PUBLIC_URL",
    default="http://127.0.0.1:8000",
    show_default=True,
    help="The site, as players reach it, if SPIDER_PUBLIC_URL does not say.",
)
def reset_link(player: str, url: str) -> None:
    """Print a link with which PLAYER can set a password, once, within a day."""
    with connected(writing=True) as connection:
        found = _find_player(connection, player)
        code = credentials.issue_reset(connection, found.merged_into or found.id, system_clock())
    if click.get_current_context().get_parameter_source("url") is ParameterSource.DEFAULT:
        click.echo("If players reach the site at another address, give it as --url.", err=True)
    # After the #, the code reaches no proxy's log.
    click.echo(f"{url.rstrip('/')}/reset#{code}")


@click.group()
def results() -> None:
    """Strike and restore results. Ranks and standings follow."""


@results.command("list")
@_text_argument("contest")
@_limit
def list_results(contest: str, limit: int) -> None:
    """Show the best results of CONTEST with their game ids, struck ones too.

    CONTEST is the end of its page's address, such as 2026-12-25-spider-1.
    """
    query = (
        RESULTS.where(tables.results.c.contest_id == contest).order_by(*tables.leaderboard_order).limit(limit)
    )
    with connected(writing=False) as connection:
        get_contest(connection, contest, system_clock())
        rows = connection.execute(query).all()
    click.echo(f"{'GAME':16}  RUNS  MOVES  {'TIME':>8}  {'KIND':5}  {'STATE':6}  NAME")
    for row in rows:
        state = "struck" if row.struck else "listed" if row.listed else "banned"
        figures = f"{row.runs:4}  {row.moves:5}  {clock_time(row.elapsed_ms):>8}"
        click.echo(f"{row.game_id:16}  {figures}  {row.kind:5}  {state:6}  {row.player_name}")


@results.command()
@_text_argument("game")
def strike(game: str) -> None:
    """Take the result of GAME off its board. The player gets no new attempt."""
    with connected(writing=True) as connection:
        lifecycle.set_struck(connection, game, struck=True)
    click.echo(f"The result of {game} is struck.")


@results.command()
@_text_argument("game")
def restore(game: str) -> None:
    """Put a struck result back."""
    with connected(writing=True) as connection:
        lifecycle.set_struck(connection, game, struck=False)
    click.echo(f"The result of {game} is restored.")


def _set_banned(player: str, *, banned: bool) -> str:
    with connected(writing=True) as connection:
        found = _find_player(connection, player)
        lifecycle.set_banned(connection, found.merged_into or found.id, banned=banned, now=system_clock())
    return str(found.name)


def _find_player(connection: Connection, name_or_id: str) -> Row[Any]:
    # The id first: anyone may take another player's id as a name.
    for matches in (tables.players.c.id == name_or_id, tables.players.c.name_key == name_key(name_or_id)):
        if row := connection.execute(select(tables.players).where(matches)).first():
            return row
    raise click.ClickException(f"no player has the name or id {name_or_id!r}; try `players list --search`")
