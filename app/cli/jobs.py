"""Commands that look after the background jobs."""

import click
from sqlalchemy import select

from app.cli.setup import connected
from app.clock import system_clock
from app.db import tables
from app.jobs import queue

_FAILURES_SHOWN = 50


@click.group()
def jobs() -> None:
    """See and retry the server's background work."""


@jobs.command("list")
def list_jobs() -> None:
    """Count the jobs that are due, and show those that have failed."""
    with connected(writing=False) as connection:
        backlog = queue.backlog(connection, system_clock())
        failed = connection.execute(select(tables.jobs).where(queue.has_failed).limit(_FAILURES_SHOWN)).all()
    click.echo(f"{'KIND':16}  {'DUE':>8}  {'FAILED':>8}")
    for kind in dict.fromkeys(kind for kind, _ in backlog):
        click.echo(f"{kind:16}  {backlog.get((kind, 'due'), 0):8,}  {backlog.get((kind, 'failed'), 0):8,}")
    for job in failed:
        click.echo(f"failed: {job.kind} {job.key}: {job.error}")


@jobs.command()
def retry() -> None:
    """Try the failed jobs again."""
    with connected(writing=True) as connection:
        count = queue.retry_failed(connection, system_clock())
    click.echo(f"Jobs to be tried again: {count:,}.")
