"""Commands that copy a SQLite database to a file, and put such a file back."""

from pathlib import Path

import click
from sqlalchemy import URL

from app.cli.setup import back_up, existing_database, load_settings, one_line_errors, refuse_if_in_use
from app.core.clock import as_datetime, system_clock
from app.core.db import sqlite_files
from app.core.db.backups import TIME_IN_NAMES
from app.core.db.migrate import UnusableDatabase, check_known, schema_lock
from app.core.db.urls import parse_url, sqlite_file


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
def backup(file: Path) -> None:
    """Copy the SQLite database to FILE. The server may be running."""
    url = existing_database()
    if not (source := sqlite_file(url)):
        raise click.ClickException("this copies a SQLite database; back PostgreSQL up with pg_dump")
    if file.exists():
        raise click.ClickException(f"{file} exists already, and a backup never overwrites")
    with one_line_errors(url):
        sqlite_files.copy_database(source, file.absolute())
    click.echo(f"Backed up {source} to {file} ({file.stat().st_size:,} bytes).")


@click.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
def restore(file: Path) -> None:
    """Put the SQLite backup FILE in the database's place. Stop the server first.

    The database is backed up before it is replaced.
    """
    url = parse_url(load_settings().database_url)
    if not (database := sqlite_file(url)):
        raise click.ClickException("this restores a SQLite database; restore PostgreSQL with pg_restore")
    with one_line_errors(url), schema_lock(database):
        if database.exists() and database.samefile(file):
            raise click.ClickException(f"{file} is the database itself")
        _check_backup(file)
        if database.exists():
            _keep_present_database(url, database)
        sqlite_files.overwrite(database, file)
    click.echo(f"Restored {database} from {file}.")


def _check_backup(file: Path) -> None:
    try:
        if not (schema := sqlite_files.checked_schema(file)):
            raise click.ClickException(f"nothing was changed: {file} is no database of Spider Daily")
        check_known(schema)
    except sqlite_files.Damaged as error:
        raise click.ClickException(f"nothing was changed: {error}") from None
    except UnusableDatabase as error:
        raise click.ClickException(f"cannot restore {file}: {error}") from None


def _keep_present_database(url: URL, database: Path) -> None:
    refuse_if_in_use(url)
    try:
        click.echo(f"Backed the present database up to {back_up('before-restore')}.")
    except sqlite_files.Damaged:
        name = f"{database.stem}-damaged-{as_datetime(system_clock()):{TIME_IN_NAMES}}.db"
        click.echo(
            f"The present database is damaged, and is kept as {sqlite_files.set_aside(database, name)}."
        )
