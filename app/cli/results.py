"""Commands that look after results. They work while the server runs."""

import click

from app.cli.audit import command_operator
from app.cli.options import limit_option, reason_option, text_argument
from app.cli.setup import connected
from app.core.clock import clock_time, system_clock
from app.manage.admin import operations, queries


@click.group()
def results() -> None:
    """Strike and restore results. Ranks and standings follow."""


@results.command("list")
@text_argument("contest")
@limit_option
def list_results(contest: str, limit: int) -> None:
    """Show the best results of CONTEST with their game ids, struck ones too.

    CONTEST is the end of its page's address, such as 2026-12-25-spider-1.
    """
    with connected(writing=False) as connection:
        rows = queries.results_of_contest(connection, contest, limit, system_clock())
    click.echo(f"{'GAME':16}  RUNS  MOVES  {'TIME':>8}  {'KIND':5}  {'STATE':6}  NAME")
    for row in rows:
        state = "struck" if row.struck else "listed" if row.listed else "banned"
        figures = f"{row.runs:4}  {row.moves:5}  {clock_time(row.elapsed_ms):>8}"
        click.echo(f"{row.game_id:16}  {figures}  {row.kind:5}  {state:6}  {row.player_name}")


@results.command()
@text_argument("game")
@reason_option
def strike(game: str, reason: str) -> None:
    """Take the result of GAME off its board. The player gets no new attempt."""
    with command_operator(reason) as operator:
        operations.set_struck(operator, game, struck=True)
    click.echo(f"The result of {game} is struck.")


@results.command()
@text_argument("game")
@reason_option
def restore(game: str, reason: str) -> None:
    """Put a struck result back."""
    with command_operator(reason) as operator:
        operations.set_struck(operator, game, struck=False)
    click.echo(f"The result of {game} is restored.")
