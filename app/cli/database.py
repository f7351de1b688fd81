"""Commands that look after the database."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import click
from sqlalchemy import Connection, Engine, Select

from app.cli.audit import command_operator
from app.cli.options import reason_option
from app.cli.setup import existing_database, explaining, let_the_server_write, migrated, shown
from app.core.clock import DAY, Millis, clock_time, system_clock
from app.core.db.backup import back_up
from app.core.db.connections import transaction
from app.core.db.copying import copy_all, is_empty
from app.core.db.urls import parse_url, sqlite_file
from app.core.jobs import timekeeping
from app.manage.accounts import pruning
from app.manage.admin.audit import AuditEvent

_PRUNED_AT_A_TIME = 200


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
def backup(file: Path) -> None:
    """Copy the SQLite database to FILE. The server may be running."""
    url = existing_database()
    if not (source := sqlite_file(url)):
        raise click.ClickException("this copies a SQLite database; back PostgreSQL up with pg_dump")
    if file.exists():
        raise click.ClickException(f"{file} exists already, and a backup never overwrites")
    with explaining(url):
        try:
            back_up(source, file.absolute())
        except OSError as error:
            raise click.ClickException(f"cannot write {file}: {error.strerror}") from None
    click.echo(f"Backed up {source} to {file} ({file.stat().st_size:,} bytes).")


@click.command("copy-to-postgres")
@click.argument("url")
def copy_to_postgres(url: str) -> None:
    """Copy the whole SQLite database into the empty PostgreSQL database at URL.

    Stop the server first: what it writes after the copy begins stays behind.
    """
    source_url = existing_database()
    try:
        target_url = parse_url(url)
    except ValueError as error:
        raise click.ClickException(f"URL {error}") from None
    if not sqlite_file(source_url) or sqlite_file(target_url):
        raise click.ClickException(
            "SPIDER_DATABASE_URL must be the SQLite database, and URL the PostgreSQL one"
        )
    with (
        migrated(source_url) as source,
        migrated(target_url) as target,
        transaction(source, writing=False) as reading,
        transaction(target, writing=True) as writing,
    ):
        if not is_empty(writing):
            raise click.ClickException(
                f"{shown(target_url)} holds data already: copy into a new database, before a server has used it"
            )
        counts = copy_all(reading, writing)
    for table, rows in counts.items():
        click.echo(f"{rows:>12,}  {table}")
    click.echo("Copied. Set SPIDER_DATABASE_URL to the new address and start the server.")


@click.command()
@click.option("--days", default=90, show_default=True, type=click.IntRange(1, 36500), help="How long idle.")
@click.option("--dry-run", is_flag=True, help="Count them, and remove nothing.")
@reason_option
def prune(days: int, dry_run: bool, reason: str) -> None:
    """Remove guests and unfinished free games that have long been idle. Results always stay."""
    before = system_clock() - days * DAY
    with migrated(existing_database(), may_migrate=not dry_run) as engine:
        games = _prune(engine, pruning.abandoned_games, None if dry_run else pruning.remove_games, before)
        guests = _prune(engine, pruning.abandoned_guests, None if dry_run else pruning.remove_guests, before)
    if not dry_run:
        with command_operator(reason) as operator:
            operator.log(AuditEvent.prune, detail=f"{games} + {guests}")
    click.echo(
        f"{'Would remove' if dry_run else 'Removed'}: unfinished free games {games:,}, guests {guests:,}."
    )


@click.command("reset-clock")
@reason_option
def reset_clock(reason: str) -> None:
    """Go by the system clock again, after it has been far ahead by mistake. Stop every server first.

    Contests that became final meanwhile open again, though their cards may have been seen.
    """
    with command_operator(reason) as operator:
        ahead = max(0, (timekeeping.forget(operator.connection) or 0) - operator.now)
        operator.log(AuditEvent.reset_clock, detail=clock_time(ahead))
    click.echo(f"The site's time was {clock_time(ahead)} ahead of the system clock, and now follows it.")


def _prune(
    engine: Engine,
    abandoned: Callable[[Millis], Select[Any]],
    remove: Callable[[Connection, list[Any], Millis], int] | None,
    before: Millis,
) -> int:
    with transaction(engine, writing=False) as connection:
        keys = list(connection.scalars(abandoned(before)))
    if not remove:
        return len(keys)
    removed = 0
    for start in range(0, len(keys), _PRUNED_AT_A_TIME):
        with transaction(engine, writing=True) as connection:
            removed += remove(connection, keys[start : start + _PRUNED_AT_A_TIME], before)
        let_the_server_write()
    return removed
