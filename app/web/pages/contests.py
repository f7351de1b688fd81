"""A contest's page: its leaderboard, its race if it is a challenge, and its proof once final."""

from typing import Any, Literal

from fastapi import APIRouter, Response
from sqlalchemy import Connection

from app.competition.contests.service import contest_view, get_contest
from app.competition.leaderboards.contests import histogram, read_leaderboard
from app.competition.leaderboards.progress import progress
from app.competition.leaderboards.races import race_of
from app.competition.leaderboards.schemas import LeaderboardParameters
from app.competition.leaderboards.sharing import share_text
from app.play.games.expiry import NowWithResults
from app.play.players.caller import CallerDependency
from app.play.players.schemas import PlayerKind
from app.play.players.service import get_player
from app.web.pages.parameters import Cursor
from app.web.pages.rendering import render
from app.web.pages.rows import house_on_page

router = APIRouter(include_in_schema=False)

_AROUND_ME = 11
_A_PAGE = LeaderboardParameters().limit  # as in the live events, which redraw the top page


@router.get("/contests/{contest_id}")
async def contest_page(
    caller: CallerDependency,
    now: NowWithResults,
    contest_id: str,
    view: Literal["top", "around", "no-undo"] = "top",
    kind: PlayerKind = "human",
    cursor: Cursor = None,
) -> Response:
    around: Literal["me"] | None = "me" if view == "around" and not cursor else None
    limit = _AROUND_ME if around else _A_PAGE
    wanted = LeaderboardParameters(
        kind=kind, undo=view != "no-undo", around=around, cursor=cursor, limit=limit
    )

    def read(connection: Connection, me: str | None) -> dict[str, Any]:
        contest = get_contest(connection, contest_id, me, now)
        leaderboard = read_leaderboard(connection, contest.id, wanted, me)
        # Your result is told by the whole leaderboard, whichever part is on show.
        own_kind = get_player(connection, me).kind if me else kind
        whole = (
            leaderboard
            if wanted.undo and kind == own_kind
            else read_leaderboard(connection, contest.id, LeaderboardParameters(kind=own_kind, limit=1), me)
        )
        whole.share = share_text(contest, whole, caller)
        outcome = race_of(connection, contest)
        return {
            "contest": contest_view(connection, contest, me, now),
            "leaderboard": leaderboard.model_copy(update={"house": house_on_page(leaderboard, cursor)}),
            "whole": whole,
            "histogram": histogram(connection, contest, wanted, me),
            "race": progress(connection, contest, now),
            "winner": outcome.winner if outcome else None,
        }

    context = await caller.read_public(read)
    return await render(caller, "pages/contest.html", view=view, kind=kind, cursor=cursor, **context)
