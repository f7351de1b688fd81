"""The audit log, and how a command gets into it."""

import getpass
from collections.abc import Iterator
from contextlib import contextmanager

import click

from app.admin.audit import Acting, entries
from app.admin.schemas import clean_reason
from app.cli.options import limit_option
from app.cli.setup import connected
from app.clock import as_datetime, system_clock


@contextmanager
def acting(reason: str) -> Iterator[Acting]:
    try:
        user = clean_reason(getpass.getuser())
    except (KeyError, OSError, ValueError):
        # A container's user may have no name.
        user = ""
    with connected(writing=True) as connection:
        yield Acting(connection, None, user, reason, system_clock())


@click.command()
@limit_option
def audit(limit: int) -> None:
    """Show what operators have done, the newest first. Times are in UTC."""
    with connected(writing=False) as connection:
        rows = entries(connection, limit)
    if not rows:
        click.echo("No operator has done anything yet.")
    for row in rows:
        actor = row.actor_name if row.actor_id else f"command {row.actor_name}".strip()
        what = " ".join(filter(None, (row.act, row.subject_name, row.detail and f"({row.detail})")))
        click.echo(
            f"{as_datetime(row.acted_at):%Y-%m-%d %H:%M:%S}  {actor}: {what}: {row.reason or 'no reason given'}"
        )
