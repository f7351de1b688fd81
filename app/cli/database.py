"""Commands that look after the database."""

import sys
from collections.abc import Callable
from typing import Any

import click
from sqlalchemy import Connection, Engine

from app.cli.audit import command_operator
from app.cli.options import reason_option
from app.cli.setup import (
    back_up,
    existing_database,
    let_the_server_write,
    migrated,
    one_line_errors,
    refuse_if_in_use,
    shown_url,
)
from app.core.clock import DAY, Millis, as_datetime, system_clock
from app.core.db.connections import transaction
from app.core.db.copying import copy_all, is_empty
from app.core.db.migrate import schema_of
from app.core.db.tables import SCHEMA
from app.core.db.urls import parse_url, sqlite_file
from app.manage.accounts import pruning
from app.manage.admin.audit import AuditEvent

_PRUNED_AT_A_TIME = 200


@click.command()
def migrate() -> None:
    """Bring the database up to this release, as `serve` does at its start. SQLite is backed up first."""
    url = existing_database()
    with migrated(url):
        click.echo(f"{shown_url(url)} is at this release's schema, {SCHEMA}.")


@click.command("copy-to-postgres")
@click.argument("url")
def copy_to_postgres(url: str) -> None:
    """Copy the whole SQLite database into the empty PostgreSQL database at URL. Stop the server first."""
    source_url = existing_database()
    try:
        target_url = parse_url(url)
    except ValueError as error:
        raise click.ClickException(f"URL {error}") from None
    if not sqlite_file(source_url) or sqlite_file(target_url):
        raise click.ClickException(
            "SPIDER_DATABASE_URL must be the SQLite database, and URL the PostgreSQL one"
        )
    with one_line_errors(source_url):
        refuse_if_in_use(source_url)
    with one_line_errors(target_url):
        # Migrating it would shut out the release that uses it, and PostgreSQL gets no backup first.
        if schema_of(target_url) not in (None, SCHEMA):
            raise click.ClickException(
                f"nothing was changed: {shown_url(target_url)} holds another release's site. Copy into a new database"
            )
    with (
        migrated(source_url) as source,
        migrated(target_url) as target,
        # As a writer, so that no server starts on it until the copy is made.
        transaction(source, writing=True) as reading,
        transaction(target, writing=True) as writing,
    ):
        if not is_empty(writing):
            raise click.ClickException(
                f"{shown_url(target_url)} holds data already: copy into a new database, before a server has used it"
            )
        counts = copy_all(reading, writing)
    for table, rows in counts.items():
        click.echo(f"{rows:>12,}  {table}")
    click.echo("Copied. Set SPIDER_DATABASE_URL to the new address and start the server.")


@click.command()
@click.option("--days", default=90, show_default=True, type=click.IntRange(1, 36500), help="How long idle.")
@click.option("--dry-run", is_flag=True, help="Count them, and remove nothing.")
@click.option("--yes", is_flag=True, help="Do not ask first. Without a terminal, it never does.")
@reason_option
def prune(days: int, dry_run: bool, yes: bool, reason: str) -> None:
    """Remove guests and unfinished free games that have long been idle. Results always stay."""
    before = system_clock() - days * DAY
    with migrated(existing_database(), may_migrate=not dry_run) as engine:
        with transaction(engine, writing=False) as connection:
            games = list(connection.scalars(pruning.abandoned_games(before)))
            guests = list(connection.scalars(pruning.abandoned_guests(before)))
        if dry_run:
            click.echo(f"Would remove: {_counts(len(games), len(guests))}.")
            return
        if games or guests:
            if sys.stdin.isatty() and not yes:
                click.echo(f"Idle since {as_datetime(before):%Y-%m-%d}: {_counts(len(games), len(guests))}.")
                click.confirm("Remove them, and every game of those guests?", abort=True)
            if backup := back_up("before-prune"):
                click.echo(f"Backed the database up to {backup}.", err=True)
        removed = (
            _remove(engine, pruning.remove_games, games, before),
            _remove(engine, pruning.remove_guests, guests, before),
        )
    with command_operator(reason) as operator:
        operator.log(AuditEvent.prune, detail=" + ".join(map(str, removed)))
    click.echo(f"Removed: {_counts(*removed)}.")


def _counts(games: int, guests: int) -> str:
    return f"unfinished free games {games:,}, guests {guests:,}"


def _remove(
    engine: Engine, remove: Callable[[Connection, list[Any], Millis], int], keys: list[Any], before: Millis
) -> int:
    removed = 0
    for start in range(0, len(keys), _PRUNED_AT_A_TIME):
        with transaction(engine, writing=True) as connection:
            removed += remove(connection, keys[start : start + _PRUNED_AT_A_TIME], before)
        let_the_server_write()
    return removed
