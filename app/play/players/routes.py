from contextlib import nullcontext

from fastapi import Response
from sqlalchemy import Connection

from app.core.errors import NameTaken, NotFound, Unauthenticated
from app.core.http.routing import api_router
from app.core.throttling.rates import Rate
from app.play.players import former, invitations, service
from app.play.players.caller import CallerDependency, for_anyone, for_players
from app.play.players.guesses import guessing
from app.play.players.receipts import note_sign_in, signed_in_before
from app.play.players.schemas import DeletedPlayers, NewPlayer, Player, PlayerIds, PlayerWithToken
from app.play.players.tokens import issue_token, start_sign_in

router = api_router("Players")


@router.post(
    "/players",
    status_code=201,
    **for_anyone(NameTaken, NotFound),
)
async def create_player(caller: CallerDependency, body: NewPlayer | None = None) -> PlayerWithToken:
    """Start here. Keep the token: it is the player's only key until a password is added."""
    caller.spend_by_address(Rate.NEW_PLAYERS)
    wanted, now = body or NewPlayer(), caller.services.clock()
    if not wanted.invitation:
        caller.refuse_strangers()
    elif wanted.kind == "human":
        caller.refuse_invited_people()

    def new_player(connection: Connection) -> str:
        if wanted.invitation:
            invitations.use_general(connection, wanted.invitation, now)
        return service.create_player(connection, wanted.name, wanted.kind, now).id

    def create(connection: Connection) -> PlayerWithToken:
        given = f"{wanted.name} {wanted.invitation}"
        player = service.get_player(
            connection, signed_in_before(connection, caller, given) or new_player(connection)
        )
        _, secret = issue_token(connection, player.id, "api", "first token", now)
        note_sign_in(connection, caller, given, player.id, secret)
        return PlayerWithToken(**player.model_dump(), token=secret)

    async with guessing(caller, Rate.LINK_CODES) if wanted.invitation else nullcontext():
        return await caller.services.db.write(create)


@router.post("/session/guest", **for_anyone())
async def become_guest(caller: CallerDependency, response: Response) -> Player:
    """For browsers: the cookie's player, or else a new guest and a cookie."""
    try:
        return await caller.read(service.get_player)
    except Unauthenticated:
        if not caller.by_cookie:
            raise
        caller.refuse_strangers()
        caller.spend_by_address(Rate.NEW_PLAYERS)
    now = caller.services.clock()

    def create(connection: Connection) -> tuple[Player, str]:
        guest = (
            signed_in_before(connection, caller, "")
            or service.create_player(connection, None, "human", now).id
        )
        secret = start_sign_in(connection, guest, now, caller.user_agent)
        note_sign_in(connection, caller, "", guest, secret)
        return service.get_player(connection, guest), secret

    player, secret = await caller.services.db.write(create)
    caller.set_cookie(response, secret)
    return player


@router.post("/players/deleted", **for_anyone())
async def find_deleted_players(caller: CallerDependency, body: PlayerIds) -> DeletedPlayers:
    """For browsers: which of these players have been deleted, so that their games are to be forgotten."""
    deleted = await caller.services.db.read(lambda connection: former.deleted_among(connection, body.players))
    return DeletedPlayers(deleted=deleted)


@router.get("/me", **for_players())
async def get_me(caller: CallerDependency) -> Player:
    """The player whom the token or cookie stands for."""
    return await caller.read(service.get_player)
