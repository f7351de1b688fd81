"""Commands that look after players. They work while the server runs."""

from typing import Any

import click
from click.core import ParameterSource
from sqlalchemy import Connection, Engine, Row, select
from sqlalchemy.exc import OperationalError

from app.cli.audit import command_operator
from app.cli.options import limit_option, printable, reason_option, text_argument
from app.cli.setup import connected, existing_database, let_the_server_write, migrated
from app.core.clock import as_datetime
from app.core.db import tables
from app.core.db.connections import transaction
from app.manage.accounts import credentials, result_sync
from app.manage.admin import operations, queries
from app.manage.suspects import service as suspects
from app.manage.suspects.jobs import COMPARED_GAMES
from app.play.players.names import clean_name, name_key
from spider_engine.luck.evidence import MARKED_FROM, SUSPECT_FROM

_url_option = click.option(
    "--url",
    envvar="SPIDER_PUBLIC_URL",
    default="http://127.0.0.1:8000",
    show_default=True,
    help="The site, as players reach it, if SPIDER_PUBLIC_URL does not say.",
)


@click.group()
def players() -> None:
    """List, rename, ban, promote and look into players. PLAYER is a name or an id."""


@players.command("list")
@click.option("--search", default="", callback=printable, help="Only names that contain this.")
@limit_option
def list_players(search: str, limit: int) -> None:
    """Show the newest players."""
    with connected(writing=False) as connection:
        rows = queries.find_players(connection, search, limit)
    click.echo(f"{'ID':16}  {'JOINED':10}  {'KIND':5}  {'STANDING':8}  NAME")
    for row in rows:
        joined, standing = as_datetime(row.created_at).date(), queries.standing_of(row)
        click.echo(f"{row.id:16}  {joined}  {row.kind:5}  {standing:8}  {row.name}")


@players.command()
@text_argument("player")
@click.argument("name")
@click.option("--fixed", is_flag=True, help="They cannot change it, until they are renamed without this.")
@reason_option
def rename(player: str, name: str, fixed: bool, reason: str) -> None:
    """Give PLAYER a new NAME, which is also the one they sign in with."""
    name = _cleaned(name, "NAME")
    with command_operator(reason) as operator:
        found = _find_player(operator.connection, player)
        operations.rename_player(operator, found.id, name, fixed=fixed)
    click.echo(f"{found.name} is now {name}.")


@players.command()
@text_argument("player")
@reason_option
def ban(player: str, reason: str) -> None:
    """Refuse PLAYER's requests and take their results off every leaderboard."""
    click.echo(f"{_set_banned(player, reason, banned=True)} is banned.")


@players.command()
@text_argument("player")
@reason_option
def unban(player: str, reason: str) -> None:
    """Lift a ban. Results return, but for those struck."""
    click.echo(f"{_set_banned(player, reason, banned=False)} may play again.")


@players.command()
@text_argument("player")
@click.option(
    "--new", is_flag=True, help="Make the player too, and print a link with which they set a password."
)
@_url_option
@reason_option
def promote(player: str, new: bool, url: str, reason: str) -> None:
    """Let PLAYER, who must have a password, use the console at /admin."""
    if new:
        with command_operator(reason) as operator:
            code = operations.new_operator(operator, _cleaned(player, "PLAYER"))
        click.echo("Open this link within a day to set a password. The console is then at /admin.", err=True)
        _print_reset_link(url, code)
        return
    with command_operator(reason) as operator:
        found = _find_player(operator.connection, player, "add --new to make one")
        operations.set_operator(operator, found.id, promoted=True)
    click.echo(f"{found.name} is an operator. The console is at /admin.")


@players.command()
@text_argument("player")
@reason_option
def demote(player: str, reason: str) -> None:
    """Take the console away from PLAYER, at once."""
    with command_operator(reason) as operator:
        found = _find_player(operator.connection, player)
        operations.set_operator(operator, found.id, promoted=False)
    click.echo(f"{found.name} is not an operator.")


@players.command("suspects")
@limit_option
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
@text_argument("player")
@reason_option
def clear(player: str, reason: str) -> None:
    """Take PLAYER off the suspects and remove their public mark. Their evidence starts again."""
    with command_operator(reason) as operator:
        found = _find_player(operator.connection, player)
        operations.clear_suspect(operator, found.id)
    click.echo(f"{found.name} is cleared.")


@players.command("reset-link")
@text_argument("player")
@_url_option
@reason_option
def reset_link(player: str, url: str, reason: str) -> None:
    """Print a link with which PLAYER can set a password, once, within a day."""
    with command_operator(reason) as operator:
        code = operations.reset_code(operator, _find_player(operator.connection, player).id)
    _print_reset_link(url, code)


def _set_banned(player: str, reason: str, *, banned: bool) -> str:
    with command_operator(reason) as operator:
        found = _find_player(operator.connection, player)
        account_id = operations.set_banned(operator, found.id, banned=banned)
    with migrated(existing_database()) as engine:
        try:
            while _sync_some(engine, account_id):
                let_the_server_write()
        except OperationalError:
            click.echo("The database is busy. The server will see to their older results.", err=True)
    return str(found.name)


def _sync_some(engine: Engine, account_id: str) -> bool:
    with transaction(engine, writing=True) as connection:
        return result_sync.step(connection, account_id)


def _cleaned(name: str, argument: str) -> str:
    try:
        return clean_name(name)
    except ValueError as error:
        raise click.ClickException(f"{argument} {error}") from None


def _print_reset_link(url: str, code: str) -> None:
    if click.get_current_context().get_parameter_source("url") is ParameterSource.DEFAULT:
        click.echo("If players reach the site at another address, give it as --url.", err=True)
    click.echo(credentials.reset_link(url.rstrip("/"), code))


def _find_player(
    connection: Connection, name_or_id: str, advice: str = "try `players list --search`"
) -> Row[Any]:
    # The id first: anyone may take another player's id as a name.
    for matches in (tables.players.c.id == name_or_id, tables.players.c.name_key == name_key(name_or_id)):
        if row := connection.execute(select(tables.players).where(matches)).first():
            return row
    raise click.ClickException(f"no player has the name or id {name_or_id!r}; {advice}")
