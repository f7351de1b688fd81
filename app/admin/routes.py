"""What the console's forms call. These are not part of the API, and may change with the pages."""

from typing import Annotated, Literal

from fastapi import Query

from app.accounts.credentials import reset_link
from app.accounts.restating import restate_some
from app.admin import acts, rosters, schemas
from app.admin.gate import act, console_router
from app.admin.roster_files import read_roster
from app.admin.schemas import Link, Why
from app.clock import DAY
from app.computing import compute
from app.http.qr_codes import qr_code
from app.http.routing import PREFIX
from app.jobs.at_once import work_off
from app.players.caller import CallerDependency
from app.players.invitations import PERSONAL_LIFETIME, welcome_link

router = console_router(f"{PREFIX}/admin")


@router.post("/players/{player_id}/rename", status_code=204)
async def rename_player(caller: CallerDependency, player_id: str, body: schemas.PlayerRenaming) -> None:
    await act(
        caller, body.reason, lambda acting: acts.rename_player(acting, player_id, body.name, fixed=body.fixed)
    )


@router.post("/players/{player_id}/reset-link")
async def make_reset_link(caller: CallerDependency, player_id: str, body: Why) -> Link:
    code = await act(caller, body.reason, lambda acting: acts.reset_code(acting, player_id))
    return Link(link=reset_link(caller.origin, code))


@router.post("/players/{player_id}/sign-in-link")
async def make_sign_in_link(caller: CallerDependency, player_id: str, body: Why) -> Link:
    code = await act(caller, body.reason, lambda acting: acts.sign_in_code(acting, player_id))
    return Link(link=welcome_link(caller.origin, code))


@router.post("/players/{player_id}/clear", status_code=204)
async def clear_suspect(caller: CallerDependency, player_id: str, body: Why) -> None:
    await act(caller, body.reason, lambda acting: acts.clear_suspect(acting, player_id))


@router.post("/players/{player_id}/{banning}", status_code=204)
async def set_banned(
    caller: CallerDependency, player_id: str, banning: Literal["ban", "unban"], body: Why
) -> None:
    account_id = await act(
        caller, body.reason, lambda acting: acts.set_banned(acting, player_id, banned=banning == "ban")
    )
    await work_off(caller.services, restate_some, account_id)


@router.post("/results/{game_id}/{striking}", status_code=204)
async def set_struck(
    caller: CallerDependency, game_id: str, striking: Literal["strike", "restore"], body: Why
) -> None:
    await act(
        caller, body.reason, lambda acting: acts.set_struck(acting, game_id, struck=striking == "strike")
    )


@router.post("/leagues/{league_id}/rename", status_code=204)
async def rename_league(caller: CallerDependency, league_id: str, body: schemas.GroupRenaming) -> None:
    await act(caller, body.reason, lambda acting: acts.rename_league(acting, league_id, body.name))


@router.post("/leagues/{league_id}/close", status_code=204)
async def close_league(caller: CallerDependency, league_id: str, body: Why) -> None:
    await act(caller, body.reason, lambda acting: acts.close_league(acting, league_id))


@router.post("/tournaments/{tournament_id}/rename", status_code=204)
async def rename_tournament(
    caller: CallerDependency, tournament_id: str, body: schemas.GroupRenaming
) -> None:
    await act(caller, body.reason, lambda acting: acts.rename_tournament(acting, tournament_id, body.name))


@router.post("/tournaments/{tournament_id}/close", status_code=204)
async def close_tournament(caller: CallerDependency, tournament_id: str, body: Why) -> None:
    await act(caller, body.reason, lambda acting: acts.close_tournament(acting, tournament_id))


@router.post("/invitations", status_code=201)
async def invite(caller: CallerDependency, body: schemas.NewInvitation) -> Link:
    code = await act(caller, body.reason, lambda acting: acts.invite(acting, body.uses, body.days))
    return Link(link=welcome_link(caller.origin, code))


@router.post("/invitations/{link_id}/revoke", status_code=204)
async def revoke_invitation(caller: CallerDependency, link_id: str, body: Why) -> None:
    await act(caller, body.reason, lambda acting: acts.revoke_invitation(acting, link_id))


@router.post("/rosters/preview")
async def preview_roster(
    caller: CallerDependency, wanted: Annotated[schemas.RosterParameters, Query()]
) -> schemas.RosterPreview:
    """The body is the file as it was saved. Nothing is changed."""
    columns = [int(column) for column in wanted.columns.split(",")] if wanted.columns else None
    roster = await compute(read_roster, await caller.request.body(), wanted.encoding, columns)
    return await caller.read(lambda connection, _: rosters.preview(connection, roster, caller.language))


@router.post("/rosters", status_code=201)
async def enrol(caller: CallerDependency, body: schemas.NewRoster) -> schemas.Sheet:
    codes, league_id = await act(
        caller, body.reason, lambda acting: acts.enrol(acting, body.people, body.league, fixed=body.fixed)
    )
    slips = []
    for person, code in zip(body.people, codes, strict=True):
        link = welcome_link(caller.origin, code)
        slips.append(schemas.Slip(name=person.name, link=link, qr_code=await compute(qr_code, link)))
    return schemas.Sheet(slips=slips, league=league_id, days=PERSONAL_LIFETIME // DAY)


@router.post("/jobs/retry", status_code=204)
async def retry_jobs(caller: CallerDependency, body: Why) -> None:
    await act(caller, body.reason, acts.retry_jobs)
    caller.services.job_added.set()
