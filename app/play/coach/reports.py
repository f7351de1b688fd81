"""Game reports. A job makes one when it is first asked for, and it is kept."""

import json
from functools import partial
from typing import Any

from sqlalchemy import Connection, select

from app.core import reasons
from app.core.db.statements import upsert
from app.core.db.tables import games, reports
from app.core.errors import NotReady
from app.core.jobs.kinds import JobKind
from app.core.jobs.queue import enqueue, is_queued
from app.core.jobs.waiting import wait_until
from app.core.services import Services
from app.core.threads import run_in_thread
from app.core.throttling.rates import Rate
from app.play.coach.schemas import ReportView
from app.play.games.model import Game
from app.play.games.records import secret_record
from app.play.players.caller import Caller
from spider_daily.messages import Message, Wording
from spider_engine.expert.answers import Report
from spider_engine.expert.sight import seen_game

WAIT_SECONDS = 6
_DIGITS = 4
# With fewer decisions, an accuracy says little. It is left out of the statistics, as static/js/report does.
FEWEST_RATED = 4


async def report_on(caller: Caller, game: Game, viewer_id: str | None) -> ReportView:
    """Waits a while for it, so that most callers ask once."""
    services, read = caller.services, partial(_stored, game=game)
    if not (stored := await services.db.read(read)):
        if not await services.db.read(partial(is_queued, kind=JobKind.REPORT, key=game.id)):
            services.rates.spend(Rate.REPORTS, viewer_id or caller.address)
            await services.db.write(
                partial(enqueue, kind=JobKind.REPORT, key=game.id, due_at=services.clock())
            )
        if services.engine.has("expert"):
            caller.release_slot()
            await wait_until(services, JobKind.REPORT, game.id, read, WAIT_SECONDS)
        stored = await services.db.read(read)
    if not stored:
        raise NotReady(reasons.REPORT_BEING_MADE())
    return report_view(stored, caller.language)


async def make_report(services: Services, game_id: str) -> None:
    """A job."""
    if record := await services.db.read(partial(secret_record, game_id=game_id)):
        report = await services.engine.report(await run_in_thread(seen_game, record))
        await services.db.write(partial(_store, game_id=game_id, report=report))


def _stored(connection: Connection, game: Game) -> str | None:
    text: str | None = connection.scalar(select(reports.c.report).where(reports.c.game_serial == game.serial))
    return text


def _store(connection: Connection, game_id: str, report: Report) -> None:
    # Its player may have been deleted meanwhile.
    serial = connection.scalar(
        select(games.c.serial).where(games.c.id == game_id).with_for_update(key_share=True)
    )
    if serial:
        row = {
            "game_serial": serial,
            "accuracy": report.accuracy if len(report.decisions) >= FEWEST_RATED else None,
            "report": json.dumps(_plain(report), separators=(",", ":")),
        }
        connection.execute(upsert(connection, reports).on_conflict_do_nothing(), row)


def _plain(report: Report) -> dict[str, Any]:
    """The stored form: the API's, but with each reason as data, to be worded for whoever reads it."""
    figures = {
        name: round(getattr(report, name), _DIGITS)
        for name in ("opening", "cards", "play", "resigned", "outcome")
    }
    decisions = [
        {
            "after": each.after,
            "chance": round(each.chance, _DIGITS),
            "lost": round(each.lost, _DIGITS),
            "better": each.better and list(map(str, each.better)),
            "reason": each.reason.to_json(),
            "needless": each.needless,
        }
        for each in report.decisions
    ]
    return {
        "accuracy": report.accuracy and round(report.accuracy, 1),
        **figures,
        "undone": report.undone,
        "decisions": decisions,
    }


def report_view(text: str, wording: Wording) -> ReportView:
    """`text` is a report as it is stored."""
    stored = json.loads(text)
    for decision in stored["decisions"]:
        decision["reason"] = wording.word(Message.from_json(decision["reason"]))
    return ReportView.model_validate(stored)
