from typing import Annotated, Any

from fastapi import Query, Response
from fastapi.responses import StreamingResponse
from sqlalchemy import Connection

from app.core import reasons
from app.core.errors import (
    ConfirmationNeeded,
    Forbidden,
    LimitReached,
    NameTaken,
    NotFound,
    NotReady,
    OtherPlayer,
)
from app.core.http.routing import api_router
from app.core.jobs.kinds import JobKind
from app.core.jobs.waiting import wait_for_job
from app.core.throttling.rates import Rate
from app.manage.accounts import (
    credentials,
    deletion,
    devices,
    export,
    lifecycle,
    result_sync,
    schemas,
    signing_in,
)
from app.manage.accounts.export_profile import profile
from app.manage.accounts.hashing import hash_password
from app.play.games.expiry import NowWithOwnResults
from app.play.players.caller import Caller, CallerDependency, for_anyone, for_players
from app.play.players.guesses import guessing
from app.play.players.invitations import has_personal
from app.play.players.receipts import made_before, note_made
from app.play.players.schemas import Player, Rename
from app.play.players.service import get_player, has_fixed_name

router = api_router("Accounts")

_EXPORT = {"description": "Your data", "content": {"application/json": {"schema": {"type": "object"}}}}


@router.patch("/me", **for_players(Forbidden, NameTaken))
async def rename_me(caller: CallerDependency, body: Rename) -> Player:
    """Choose the name that leaderboards show and that you sign in with."""

    def rename(connection: Connection, me: str) -> Player:
        if has_fixed_name(connection, me):
            raise Forbidden(reasons.NAME_IS_FIXED())
        lifecycle.rename(connection, me, body.name, caller.services.clock())
        return get_player(connection, me)

    return await caller.write(rename, Rate.CHANGES)


@router.put("/me/password", **for_players(Forbidden, NotReady))
async def set_password(caller: CallerDependency, body: schemas.SetPassword) -> Player:
    """Add a password, which turns a guest into an account, or change it. Other sign-ins end; API tokens stay."""
    # Sent again, it would be refused for giving the old password as the current one.
    if await caller.read(lambda connection, _: made_before(connection, caller)):
        return await caller.read(get_player)
    login = await signing_in.confirm_password(caller, body.current_password)
    async with caller.services.rates.few_guesses(caller.address):
        password_hash = await hash_password(body.password)

    def change(connection: Connection, me: str) -> Player:
        credentials.confirm_unchanged(connection, login)
        credentials.store_password(connection, me, password_hash)
        credentials.end_other_sign_ins(connection, me, caller.required_token())
        note_made(connection, caller, me, "password")
        return get_player(connection, me)

    return await caller.write(change)


@router.post("/session", **for_anyone(ConfirmationNeeded, NotReady))
async def sign_in(caller: CallerDependency, body: schemas.SignIn, response: Response) -> schemas.SignedIn:
    """Sign in: the answer has a token, and sets the cookie unless the request had a token.

    If the request carries a human guest's token or cookie, that guest's games and leagues move to the account.
    Where both have entered a contest, the account's own entry stands unless it is untouched. See `give_up`.
    """
    signed_in = await signing_in.sign_in(caller, body.name, body.password, body.give_up)
    return await go_on_as(caller, signed_in, response)


@router.delete("/session", status_code=204, **for_players(Forbidden))
async def sign_out(caller: CallerDependency, response: Response) -> None:
    """End this sign-in. A guest with no link or other device is refused, as nothing would lead back to their games."""

    def end(connection: Connection, me: str) -> None:
        player = get_player(connection, me, lock=True)
        has_account = player.has_password or (player.sso and caller.services.settings.oidc_issuer)
        elsewhere = any(not each.current for each in devices.sign_ins(connection, caller, me))
        if not (has_account or elsewhere or has_personal(connection, me, caller.services.clock())):
            raise Forbidden(reasons.GUEST_SIGNING_OUT())
        credentials.end_sign_in(connection, caller.required_token())
        credentials.end_device_codes(connection, me)

    await caller.write(end)
    caller.set_cookie(response, None)


@router.post("/password-reset", **for_anyone(NotFound, ConfirmationNeeded, NotReady))
async def reset_password(
    caller: CallerDependency, body: schemas.ResetPassword, response: Response
) -> schemas.SignedIn:
    """Set a password with a one-time code from the operator, and sign in. All earlier tokens end."""
    signed_in = await signing_in.reset_password(caller, body.code, body.password, body.give_up)
    return await go_on_as(caller, signed_in, response)


@router.post("/password-reset/preview", **for_anyone(NotFound))
async def preview_reset(caller: CallerDependency, body: schemas.ResetCode) -> schemas.ResetPreview:
    """Whose password a code would set, and what would become of the caller. It changes nothing."""
    async with guessing(caller, Rate.LINK_CODES):
        return await caller.services.db.read(
            lambda connection: signing_in.preview_reset(connection, caller, body.code)
        )


@router.post("/welcome", **for_anyone(Forbidden, NotFound, NameTaken, ConfirmationNeeded))
async def accept_welcome(
    caller: CallerDependency, body: schemas.Welcome, response: Response
) -> schemas.SignedIn:
    """Come in by a link from the operator: as the player whom it is for, or else as a new guest."""
    async with guessing(caller, Rate.LINK_CODES):
        signed_in = await caller.services.db.write(
            lambda connection: signing_in.welcome(connection, caller, body.code, body.name, body.give_up)
        )
    return await go_on_as(caller, signed_in, response)


@router.post("/welcome/preview", **for_anyone(Forbidden, NotFound))
async def preview_welcome(caller: CallerDependency, body: schemas.WelcomeCode) -> schemas.WelcomePreview:
    """Whom a link would sign in, and what would become of the caller. It changes nothing."""
    async with guessing(caller, Rate.LINK_CODES):
        return await caller.services.db.read(
            lambda connection: signing_in.preview_welcome(connection, caller, body.code)
        )


@router.get("/me/tokens", **for_players())
async def list_tokens(caller: CallerDependency) -> schemas.Tokens:
    """Your API tokens, without their secrets."""
    return schemas.Tokens(tokens=await caller.read(credentials.api_tokens))


@router.post("/me/tokens", status_code=201, **for_players(LimitReached))
async def create_token(caller: CallerDependency, body: schemas.NewToken) -> schemas.TokenWithSecret:
    """A named token for a program that plays as you."""

    def create(connection: Connection, me: str) -> schemas.TokenWithSecret:
        # Nobody has seen the secret of one that this request made before, and it cannot be shown again.
        if unseen := made_before(connection, caller):
            credentials.end_token(connection, me, unseen)
        token = credentials.create_api_token(connection, me, body.name, caller.services.clock())
        note_made(connection, caller, me, token.id)
        return token

    return await caller.write(create, Rate.CHANGES)


@router.delete("/me/tokens/{token_id}", status_code=204, **for_players(NotFound))
async def revoke_token(caller: CallerDependency, token_id: str) -> None:
    """The token stops working at once."""
    await caller.write(
        lambda connection, me: credentials.revoke_api_token(connection, me, token_id), Rate.CHANGES
    )


@router.get("/me/export", response_class=Response, **for_players(NotReady, also={200: _EXPORT}))
async def export_me(
    caller: CallerDependency, now: NowWithOwnResults, wanted: Annotated[schemas.ExportParameters, Query()]
) -> Response:
    """All that is stored about you, with your games and their reports. A live game has no `record` yet."""

    def read(connection: Connection, me: str) -> dict[str, Any]:
        if wanted.player not in (None, me):
            raise OtherPlayer
        return profile(connection, me, now)

    opening = await caller.read(read, Rate.EXPORTS)
    headers = {"Content-Disposition": 'attachment; filename="spider-daily-export.json"'}
    return StreamingResponse(
        export.document(caller.services, opening, caller.language, now),
        media_type="application/json",
        headers=headers,
    )


@router.post("/me/delete", status_code=204, **for_players(Forbidden, NotReady))
async def delete_me(
    caller: CallerDependency, response: Response, body: schemas.DeleteAccount | None = None
) -> None:
    """Delete your player with every game and result, for good."""
    login = await signing_in.confirm_password(caller, body.password if body else None)

    def remove(connection: Connection, me: str) -> bool:
        credentials.confirm_unchanged(connection, login)
        return deletion.begin(connection, me, caller.services.clock())

    if not await caller.write(remove):
        await wait_for_job(caller.services, JobKind.DELETE_PLAYER, login.player_id)
    caller.set_cookie(response, None)


async def go_on_as(caller: Caller, signed_in: schemas.SignedIn, response: Response) -> schemas.SignedIn:
    if len(signed_in.merged_entries) > result_sync.RESULTS_A_STEP:
        await wait_for_job(caller.services, JobKind.SYNC_RESULTS, signed_in.id)
    caller.set_cookie(response, signed_in.token)
    return signed_in
