"""Game reports. A job makes one when it is first asked for, and it is kept."""

from dataclasses import replace
from functools import partial

from sqlalchemy import Connection, bindparam, select

from app.core import reasons
from app.core.db.statements import upsert
from app.core.db.tables import games, house_games, reports
from app.core.errors import NotReady
from app.core.jobs.kinds import JobKind
from app.core.jobs.queue import enqueue, is_queued
from app.core.jobs.waiting import wait_for_job
from app.core.services import Services
from app.core.threads import run_in_thread
from app.core.throttling.rates import Rate
from app.play.coach.schemas import ReportView
from app.play.coach.stored_reports import report_view, stored_form
from app.play.games import store
from app.play.games.model import Game
from app.play.games.records import secret_record_of
from app.play.games.solver_lines import SolverLines, lines_of, played_by_solver
from app.play.players.caller import Caller
from spider_daily.rules.records import Record
from spider_engine.expert.answers import LEVELS, Report, Result
from spider_engine.expert.sight import SeenGame, seen_game

# With fewer decisions, an accuracy says little. It is left out of the statistics, as static/js/report does.
FEWEST_RATED = 4
_REPORT = select(reports.c.report).where(reports.c.game_serial == bindparam("serial"))


async def report_on(caller: Caller, game: Game, wait_seconds: int) -> ReportView:
    """Waits a while for it, so that most callers ask once."""
    services = caller.services
    stored, is_being_made = await services.db.read(
        lambda connection: (_stored(connection, game), is_queued(connection, JobKind.REPORT, game.id))
    )
    if not stored:
        if not is_being_made:
            caller.spend(Rate.REPORTS)
            await services.db.write(
                partial(enqueue, kind=JobKind.REPORT, key=game.id, due_at=services.clock())
            )
        if services.engine.has("expert"):
            caller.release_slot()
            await wait_for_job(services, JobKind.REPORT, game.id, wait_seconds)
        stored = await services.db.read(partial(_stored, game=game))
    if not stored:
        raise NotReady(reasons.REPORT_BEING_MADE())
    return report_view(stored, caller.language)


async def make_report(services: Services, game_id: str) -> None:
    """A job."""
    if found := await services.db.read(partial(_played, game_id=game_id)):
        report = await services.engine.report(await run_in_thread(_seen, *found))
        await services.db.write(partial(_store, game_id=game_id, report=report))


def _played(connection: Connection, game_id: str) -> tuple[Record, SolverLines] | None:
    game = store.game_with_id(connection, game_id)
    return (secret_record_of(connection, game), lines_of(connection, game.serial)) if game else None


def _seen(record: Record, lines: SolverLines) -> SeenGame:
    return seen_game(record, played_by_solver(lines, record.actions))


def _stored(connection: Connection, game: Game) -> str | None:
    text: str | None = connection.scalar(_REPORT, {"serial": game.serial})
    return text


def _store(connection: Connection, game_id: str, report: Report) -> None:
    # Its player may have been deleted meanwhile.
    game = connection.execute(
        select(games.c.serial, games.c.contest_id)
        .where(games.c.id == game_id)
        .with_for_update(key_share=True)
    ).first()
    if not game:
        return
    if report.expert and game.contest_id:
        report = replace(report, expert=_house_expert(connection, game.contest_id) or report.expert)
    row = {
        "game_serial": game.serial,
        "accuracy": report.accuracy if len(report.decisions) >= FEWEST_RATED else None,
        "report": stored_form(report),
    }
    connection.execute(upsert(connection, reports).on_conflict_do_nothing(), row)


def _house_expert(connection: Connection, contest_id: str) -> Result | None:
    """The leaderboard shows this result, so the report gives no other."""
    figures = select(house_games.c.runs, house_games.c.hidden, house_games.c.moves)
    row = connection.execute(
        figures.where(house_games.c.contest_id == contest_id, house_games.c.level == max(LEVELS))
    ).first()
    return Result(*row) if row else None
