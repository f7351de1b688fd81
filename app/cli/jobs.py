"""Commands that look after the background jobs."""

import click

from app.cli.audit import command_operator
from app.cli.options import reason_option
from app.cli.setup import connected
from app.core.clock import system_clock
from app.core.jobs import queue
from app.manage.admin import operations
from app.manage.admin.queries import failed_jobs


@click.group()
def jobs() -> None:
    """See and retry the server's background work."""


@jobs.command("list")
def list_jobs() -> None:
    """Count the jobs that are due, and show those that have failed."""
    with connected(writing=False) as connection:
        backlog = queue.backlog(connection, system_clock())
        failed = failed_jobs(connection)
    click.echo(f"{'KIND':16}  {'DUE':>8}  {'FAILED':>8}")
    for kind in dict.fromkeys(kind for kind, _ in backlog):
        click.echo(f"{kind:16}  {backlog.get((kind, 'due'), 0):8,}  {backlog.get((kind, 'failed'), 0):8,}")
    for job in failed:
        click.echo(f"failed: {job.kind} {job.key}: {job.error}")


@jobs.command()
@reason_option
def retry(reason: str) -> None:
    """Try the failed jobs again."""
    with command_operator(reason) as operator:
        count = operations.retry_jobs(operator)
    click.echo(f"Jobs to be tried again: {count:,}.")
