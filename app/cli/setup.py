"""Settings and the database for a command, with each failure as one clear line."""

import sqlite3
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

import click
from pydantic import ValidationError
from sqlalchemy import URL, Connection, Engine
from sqlalchemy.exc import DBAPIError

from app.core.clock import system_clock
from app.core.db import failures
from app.core.db.backups import BackupUnderWay, Occasion
from app.core.db.connections import open_engine, transaction
from app.core.db.migrate import UnusableDatabase, is_in_use, migrate, schema_of
from app.core.db.sqlite_files import CopyFailed, Damaged
from app.core.db.tables import SCHEMA
from app.core.db.urls import parse_url, sqlite_file
from app.core.errors import Problem
from app.core.settings import Settings


def load_settings() -> Settings:
    try:
        return Settings()
    except ValidationError as error:
        fault = error.errors()[0]
        reason = fault["msg"].removeprefix("Value error, ")
        setting = f"SPIDER_{str(fault['loc'][0]).upper()}: " if fault["loc"] else ""
        raise click.ClickException(setting + reason) from None


def shown_url(url: URL) -> str:
    """Without its password."""
    return str(sqlite_file(url) or url.set(drivername="postgresql", query={}))


@contextmanager
def one_line_errors(url: URL) -> Iterator[None]:
    """Turn the database's failures into a command's one-line errors."""
    try:
        yield
    except ModuleNotFoundError as error:
        if error.name != "psycopg":
            raise
        raise click.ClickException(
            "PostgreSQL needs the `postgres` extra: pip install '.[postgres]'"
        ) from None
    except (DBAPIError, sqlite3.Error, OSError, UnusableDatabase) as error:
        if isinstance(error, BrokenPipeError):
            raise
        if fault := failures.disk_fault(error):
            raise click.ClickException(f"{fault} The database {shown_url(url)} is as it was.") from None
        raise click.ClickException(
            f"cannot use the database {shown_url(url)}: {failures.summary(error)}"
        ) from None
    except (Problem, CopyFailed) as problem:
        raise click.ClickException(str(problem)) from None


def existing_database() -> URL:
    """A mistyped setting must not quietly make an empty database to work on."""
    url = parse_url(load_settings().database_url)
    if (file := sqlite_file(url)) and not file.is_file():
        raise click.ClickException(f"there is no database at {file}: set SPIDER_DATABASE_URL as for `serve`")
    return url


def refuse_if_in_use(url: URL) -> None:
    if is_in_use(url):
        raise click.ClickException(f"nothing was changed: {shown_url(url)} is in use. Stop the server first")


def migrate_with_backup(url: URL, tell: Callable[[str], object]) -> None:
    def before(old: str) -> None:
        if sqlite_file(url):
            tell(f"Backed the database up to {back_up('before-migration')}.")
        tell(f"Migrating the database from schema {old} to {SCHEMA}. Earlier releases will not open it.")

    migrate(url, before)


def back_up(occasion: Occasion) -> Path | None:
    """Before a change that cannot be undone. It makes none on PostgreSQL."""
    backups = load_settings().backups
    try:
        return backups.make(occasion, system_clock()) if backups else None
    except Damaged:
        raise
    except CopyFailed as error:
        is_busy = isinstance(error, BackupUnderWay)
        advice = "Try again later" if is_busy else "Make room, or set SPIDER_BACKUP_DIR"
        raise click.ClickException(
            f"nothing was changed, as no backup could be made first: {error}. {advice}"
        ) from None


@contextmanager
def migrated(url: URL, *, may_migrate: bool = True) -> Iterator[Engine]:
    with one_line_errors(url):
        if not may_migrate and (schema := schema_of(url)) and schema < SCHEMA:
            raise click.ClickException(
                f"{shown_url(url)} is of an earlier release (schema {schema}), and was left as it is: "
                "run `spider-daily migrate`"
            )
        migrate_with_backup(url, lambda text: click.echo(text, err=True))
        engine = open_engine(url)
        try:
            yield engine
        finally:
            engine.dispose()


@contextmanager
def connected(*, writing: bool) -> Iterator[Connection]:
    """One transaction on the server's database. The server may be running."""
    with migrated(existing_database()) as engine, transaction(engine, writing=writing) as connection:
        yield connection


def let_the_server_write() -> None:
    """Between a command's short transactions. The server's writes would otherwise wait for all of them."""
    time.sleep(0.05)
