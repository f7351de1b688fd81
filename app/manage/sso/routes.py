"""The two answers to a question of single sign-on. The visit to the provider is in `app.web.pages.sso`."""

from fastapi import Response
from sqlalchemy import Connection

from app.core.errors import ConfirmationNeeded, Forbidden, NotFound, NotReady
from app.core.http.routing import api_router
from app.core.throttling.rates import Rate
from app.manage.accounts import credentials
from app.manage.accounts.routes import go_on_as
from app.manage.accounts.schemas import SignedIn, SigningIn
from app.manage.accounts.signing_in import confirm_password
from app.manage.sso import signing_on
from app.manage.sso.schemas import LinkAccount
from app.play.players.caller import CallerDependency, for_players
from app.play.players.receipts import made_before, note_made
from app.play.players.schemas import Player
from app.play.players.service import get_player

router = api_router("Accounts")


@router.post("/session/sso", **for_players(NotFound, Forbidden, ConfirmationNeeded))
async def finish_sign_on(
    caller: CallerDependency, response: Response, body: SigningIn | None = None
) -> SignedIn:
    """For browsers, when `/sso` has ended in a question: sign in as the person whom the provider named."""
    caller.required_token()
    caller.spend_by_address(Rate.SIGN_ONS)
    give_up = (body.give_up if body else None) or []
    signed_in = await caller.services.db.write(
        lambda connection: signing_on.go_on(connection, caller, give_up)
    )
    return await go_on_as(caller, signed_in, response)


@router.post("/me/sso", **for_players(NotFound, Forbidden, NotReady))
async def link_sign_on(caller: CallerDependency, body: LinkAccount | None = None) -> Player:
    """For browsers, when `/sso` has ended in a question: let that person sign in as you from now on."""
    login = await confirm_password(caller, body.password if body else None)

    def link(connection: Connection, me: str) -> Player:
        if not made_before(connection, caller):
            signing_on.link(connection, caller, me)
            note_made(connection, caller, me, me)
        credentials.confirm_unchanged(connection, login)
        return get_player(connection, me)

    return await caller.write(link, Rate.CHANGES)
