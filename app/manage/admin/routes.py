"""What the console's forms call. These are not part of the API, and may change with the pages."""

from contextlib import suppress
from typing import Annotated, Literal

from fastapi import Query

from app.core.clock import DAY
from app.core.errors import NotFound
from app.core.http.qr_codes import qr_code
from app.core.http.routing import PREFIX
from app.core.jobs.kinds import JobKind
from app.core.jobs.waiting import wait_for_job
from app.core.threads import run_in_thread
from app.manage.accounts.credentials import reset_link
from app.manage.admin import enrolling, operations, removals, rosters, schemas
from app.manage.admin.audit import Operator
from app.manage.admin.enrolments import Enrolled
from app.manage.admin.gate import as_operator, console_router
from app.manage.admin.roster_lines import read_roster
from app.manage.admin.schemas import Link, Why
from app.play.players.caller import Caller, CallerDependency
from app.play.players.invitations import PERSONAL_LIFETIME, welcome_link
from app.play.players.receipts import made_before, note_made

router = console_router(f"{PREFIX}/admin")


@router.post("/players/{player_id}/rename", status_code=204)
async def rename_player(caller: CallerDependency, player_id: str, body: schemas.PlayerRenaming) -> None:
    await as_operator(
        caller,
        body.reason,
        operations.rename_player,
        player_id,
        body.name,
        fixed=body.fixed,
    )


@router.post("/players/{player_id}/reset-link")
async def make_reset_link(caller: CallerDependency, player_id: str, body: Why) -> Link:
    code = await as_operator(caller, body.reason, operations.reset_code, player_id)
    return Link(link=reset_link(caller.origin, code))


@router.post("/players/{player_id}/sign-in-link")
async def make_sign_in_link(caller: CallerDependency, player_id: str, body: Why) -> Link:
    code = await as_operator(caller, body.reason, operations.sign_in_code, player_id)
    return Link(link=welcome_link(caller.origin, code))


@router.post("/players/{player_id}/clear", status_code=204)
async def clear_suspect(caller: CallerDependency, player_id: str, body: Why) -> None:
    await as_operator(caller, body.reason, operations.clear_suspect, player_id)


@router.post("/players/{player_id}/delete", status_code=204)
async def delete_person(caller: CallerDependency, player_id: str, body: Why) -> None:
    await _wait_for_deletions(
        caller, await as_operator(caller, body.reason, removals.delete_person, player_id)
    )


@router.post("/lists/{list_key}/delete", status_code=204)
async def delete_list(caller: CallerDependency, list_key: str, body: Why) -> None:
    await _wait_for_deletions(caller, await as_operator(caller, body.reason, removals.delete_list, list_key))


async def _wait_for_deletions(caller: Caller, player_ids: list[str]) -> None:
    """Jobs that fall due together run in the order of their keys, so this waits for the last."""
    await wait_for_job(caller.services, JobKind.DELETE_PLAYER, max(player_ids))


@router.post("/players/{player_id}/{banning}", status_code=204)
async def set_banned(
    caller: CallerDependency, player_id: str, banning: Literal["ban", "unban"], body: Why
) -> None:
    account_id = await as_operator(
        caller,
        body.reason,
        operations.set_banned,
        player_id,
        banned=banning == "ban",
    )
    await wait_for_job(caller.services, JobKind.SYNC_RESULTS, account_id)


@router.post("/results/{game_id}/{striking}", status_code=204)
async def set_struck(
    caller: CallerDependency, game_id: str, striking: Literal["strike", "restore"], body: Why
) -> None:
    await as_operator(
        caller,
        body.reason,
        operations.set_struck,
        game_id,
        struck=striking == "strike",
    )


@router.post("/leagues/{league_id}/rename", status_code=204)
async def rename_league(caller: CallerDependency, league_id: str, body: schemas.GroupRenaming) -> None:
    await as_operator(caller, body.reason, operations.rename_league, league_id, body.name)


@router.post("/leagues/{league_id}/close", status_code=204)
async def close_league(caller: CallerDependency, league_id: str, body: Why) -> None:
    await as_operator(caller, body.reason, operations.close_league, league_id)


@router.post("/tournaments/{tournament_id}/rename", status_code=204)
async def rename_tournament(
    caller: CallerDependency, tournament_id: str, body: schemas.GroupRenaming
) -> None:
    await as_operator(caller, body.reason, operations.rename_tournament, tournament_id, body.name)


@router.post("/tournaments/{tournament_id}/close", status_code=204)
async def close_tournament(caller: CallerDependency, tournament_id: str, body: Why) -> None:
    await as_operator(caller, body.reason, operations.close_tournament, tournament_id)


@router.post("/invitations", status_code=201)
async def invite(caller: CallerDependency, body: schemas.NewInvitation) -> Link:
    def issue(operator: Operator) -> str:
        # Nobody has seen the code of a link that this request made before.
        if unseen := made_before(operator.connection, caller):
            with suppress(NotFound):
                operations.revoke_invitation(operator, unseen)
        link_id, code = operations.invite(operator, body.uses, body.days)
        note_made(operator.connection, caller, str(operator.actor_id), link_id)
        return code

    return Link(link=welcome_link(caller.origin, await as_operator(caller, body.reason, issue)))


@router.post("/invitations/{link_id}/revoke", status_code=204)
async def revoke_invitation(caller: CallerDependency, link_id: str, body: Why) -> None:
    await as_operator(caller, body.reason, operations.revoke_invitation, link_id)


@router.post("/rosters/preview")
async def preview_roster(
    caller: CallerDependency, wanted: Annotated[schemas.RosterParameters, Query()]
) -> schemas.RosterPreview:
    """The body is the file as it was saved, or pasted cells. Nothing is changed."""
    roster = await run_in_thread(read_roster, await caller.request.body(), wanted)
    known = await caller.read(lambda connection, _: rosters.known_people(connection))
    return await run_in_thread(rosters.preview, roster, known, caller.language)


@router.post("/rosters", status_code=201)
async def enrol(caller: CallerDependency, body: schemas.NewRoster) -> schemas.Sheet:
    def enrol_once(operator: Operator) -> tuple[list[tuple[Enrolled, str]], str | None]:
        """Sent again, it gives new slips to the people whom it made."""
        people = body.people
        if made := made_before(operator.connection, caller):
            pairs = zip(people, made.split(), strict=False)
            people = [person.model_copy(update={"player": player_id}) for person, player_id in pairs]
        issued, league_id = enrolling.enrol(operator, people, body.league, fixed=body.fixed)
        ids = " ".join(person.player_id for person, _ in issued)
        note_made(operator.connection, caller, str(operator.actor_id), ids)
        return issued, league_id

    issued, league_id = await as_operator(caller, body.reason, enrol_once)
    slips = []
    for person, code in issued:
        link = welcome_link(caller.origin, code)
        slips.append(
            schemas.Slip(
                player=person.player_id,
                name=person.given_name,
                plays_as=person.name,
                link=link,
                qr_code=await run_in_thread(qr_code, link),
            )
        )
    return schemas.Sheet(slips=slips, league=league_id, days=PERSONAL_LIFETIME // DAY)


@router.post("/jobs/retry", status_code=204)
async def retry_jobs(caller: CallerDependency, body: Why) -> None:
    await as_operator(caller, body.reason, operations.retry_jobs)
    caller.services.job_added.set()
