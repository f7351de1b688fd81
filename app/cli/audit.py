"""The audit log, and how a command gets into it."""

import getpass
from collections.abc import Iterator
from contextlib import contextmanager

import click

from app.cli.options import limit_option
from app.cli.setup import connected
from app.core.clock import as_datetime, system_clock
from app.manage.admin.audit import Operator, entries
from app.manage.admin.schemas import clean_reason


@contextmanager
def command_operator(reason: str) -> Iterator[Operator]:
    try:
        user = clean_reason(getpass.getuser())
    except (KeyError, OSError, ValueError):
        # A container's user may have no name.
        user = ""
    with connected(writing=True) as connection:
        yield Operator(connection, None, user, reason, system_clock())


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
