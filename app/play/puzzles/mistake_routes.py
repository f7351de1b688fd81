from typing import Annotated

from fastapi import Path

from app.core.errors import NotFound, NotReady
from app.core.http.routing import PREFIX, api_router
from app.core.threads import run_in_thread
from app.core.throttling.rates import Rate
from app.play.coach.hints import LONG_GAME
from app.play.coach.wording import step_views
from app.play.games.views import rule_flags, table_view
from app.play.players.caller import Caller, CallerDependency, for_players
from app.play.puzzles.mistakes import note_second_try, stored_mistake
from app.play.puzzles.schemas import Line, MistakeLink, MistakeView, Verdict
from spider_daily.rules.actions import parse_play
from spider_daily.rules.errors import Refusal
from spider_daily.rules.history import MAX_ACTIONS
from spider_engine.expert.coaching.steps import steps_of
from spider_engine.expert.coaching.tables import course_of
from spider_engine.expert.second_tries import Mistake, verdict_on

router = api_router("Puzzles", PREFIX + "/games/{game_id}/mistakes/{after}")

After = Annotated[int, Path(ge=0, le=MAX_ACTIONS, description="The decision's `after` in the game's report.")]


@router.get("", **for_players(NotFound))
async def get_mistake(caller: CallerDependency, game_id: str, after: After) -> MistakeView:
    """A costly decision from the report of your own game. It shows only cards that you had seen."""
    mistake, secret = await _mistake(caller, game_id, after)
    mode, start = mistake.mode, mistake.stretch.start
    return MistakeView(
        variant=mode.variant.id,
        suits=mode.suits,
        flags=rule_flags(mode),
        columns=table_view(start, 0, 0)["columns"],
        stock_rows=start.stock_rows,
        completed=list(start.completed),
        secret=secret,
        cost=caller.language.word(mistake.cost.in_words()),
        steps=step_views(steps_of(course_of(mode, start, mistake.better)), caller.language),
    )


@router.post("/attempts", status_code=201, **for_players(NotFound, Refusal, NotReady))
async def attempt_mistake(caller: CallerDependency, game_id: str, after: After, body: Line) -> Verdict:
    """Play a line from there, up to its first new card or removed run. A missed one comes back after three days."""
    mistake, _ = await _mistake(caller, game_id, after)
    line = mistake.with_line([parse_play(action) for action in body.actions])
    verdict = verdict_on(
        mistake, line, await caller.services.engine.judge(mistake.mode, line) if line.plays else None
    )
    link, now = MistakeLink(game=game_id, after=after), caller.services.clock()
    await caller.write(
        lambda connection, me: note_second_try(connection, me, link, now, passed=verdict.passed)
    )
    return Verdict(
        passed=verdict.passed,
        lost=verdict.cost.lost,
        moves_lost=verdict.cost.moves,
        reason=caller.language.word(verdict.reason),
    )


async def _mistake(caller: Caller, game_id: str, after: int) -> tuple[Mistake, bool]:
    """With whether its game is still secret."""
    stored = await caller.read(
        lambda connection, me: stored_mistake(connection, me, game_id, after), Rate.TRIES
    )
    if (actions := len(stored.record.actions)) > LONG_GAME:
        caller.spend(Rate.RECORDED_ACTIONS, actions)
    return await run_in_thread(stored.as_seen, brief=actions <= LONG_GAME), stored.secret
