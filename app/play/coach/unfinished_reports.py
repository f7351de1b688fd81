"""The report on a record that is still being played. The next move would outdate it, so it is not kept."""

from app.core.engine.client import EngineClient
from app.core.threads import run_in_thread
from app.play.coach.schemas import ReportView
from app.play.coach.stored_reports import report_view, stored_form
from app.play.games.model import Game
from app.play.games.records import with_log
from app.play.games.solver_lines import lines_of, played_by_solver
from app.play.players.caller import Caller
from spider_engine.expert.answers import Report
from spider_engine.expert.sight import seen_game


async def report_so_far(caller: Caller, game: Game) -> ReportView:
    """It counts as a search, so a player has one under way at a time."""

    async def read_and_judge(engine: EngineClient) -> Report:
        logged, lines = await caller.read(
            lambda connection, _: (with_log(connection, game), lines_of(connection, game.serial))
        )
        record = logged.record()
        seen = await run_in_thread(lambda: seen_game(record, played_by_solver(lines, record.actions)))
        return await engine.report(seen)

    return report_view(stored_form(await caller.search(read_and_judge)), caller.language)
