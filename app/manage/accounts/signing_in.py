"""Checking passwords, with failures throttled, and starting a sign-in."""

from functools import partial

from sqlalchemy import Connection, func, select

from app.core import reasons
from app.core.db.tables import games
from app.core.errors import Banned, Forbidden, Unauthenticated
from app.core.throttling.rates import Rate
from app.manage.accounts import credentials, lost_results
from app.manage.accounts.credentials import Login
from app.manage.accounts.hashing import hash_password, password_matches
from app.manage.accounts.merging import merge_guest
from app.manage.accounts.schemas import MergedEntry, ResetPreview, SignedIn, WelcomePreview
from app.play.players import invitations
from app.play.players.authentication import ban_of
from app.play.players.caller import Caller
from app.play.players.guesses import guessing
from app.play.players.receipts import note_sign_in, signed_in_before
from app.play.players.schemas import Player
from app.play.players.service import create_player, get_player
from app.play.players.tokens import hash_of, start_sign_in


async def sign_in(caller: Caller, name: str, password: str, give_up: list[str] | None) -> SignedIn:
    db = caller.services.db
    async with guessing(caller, Rate.PASSWORDS, Unauthenticated):
        login = await db.read(lambda connection: credentials.login_by_name(connection, name))
        if not login or not await _matches(caller, login, password, by_name_too=True):
            raise Unauthenticated(reasons.WRONG_NAME_OR_PASSWORD())

    def start(connection: Connection) -> SignedIn:
        # This ends a sign-in whose answer was lost, which would stay in the list of devices.
        signed_in_before(connection, caller, name)
        credentials.confirm_unchanged(connection, login)
        signed_in = switch_to(connection, caller, login.player_id, give_up)
        note_sign_in(connection, caller, name, signed_in.id, signed_in.token)
        return signed_in

    return await db.write(start)


async def reset_password(caller: Caller, code: str, password: str, give_up: list[str] | None) -> SignedIn:
    """The old password may be in other hands, so every token and sign-in ends."""

    def reset(connection: Connection, password_hash: str) -> SignedIn:
        if player_id := signed_in_before(connection, caller, code):
            signed_in = switch_to(connection, caller, player_id, give_up)
        else:
            player_id = credentials.reset_holder(connection, code, caller.services.clock(), redeem=True)
            credentials.store_password(connection, player_id, password_hash)
            signed_in = switch_to(connection, caller, player_id, give_up, ending_others=True)
        note_sign_in(connection, caller, code, player_id, signed_in.token)
        return signed_in

    async with guessing(caller, Rate.LINK_CODES):
        return await caller.services.db.write(partial(reset, password_hash=await hash_password(password)))


def preview_reset(connection: Connection, caller: Caller, code: str) -> ResetPreview:
    player_id = credentials.reset_holder(connection, code, caller.services.clock(), redeem=False)
    return _preview(connection, caller, player_id)


def preview_welcome(connection: Connection, caller: Caller, code: str) -> WelcomePreview:
    if not (player_id := _welcomed_player(connection, caller, code)):
        _refuse_a_player(connection, caller)
        caller.refuse_invited_people()
        return WelcomePreview(name=None, caller=None, merged_games=None)
    return preview_link(connection, caller, player_id)


def preview_link(connection: Connection, caller: Caller, player_id: str) -> WelcomePreview:
    """What a slip or another device's code would do."""
    seen = _preview(connection, caller, player_id)
    merges = seen.caller and would_merge(seen.caller) and _links_merge(caller)
    return WelcomePreview(
        name=seen.name, caller=seen.caller, merged_games=seen.merged_games if merges else None
    )


def welcome(
    connection: Connection, caller: Caller, code: str, name: str | None, give_up: list[str] | None
) -> SignedIn:
    now = caller.services.clock()

    def find() -> str:
        if player_id := _welcomed_player(connection, caller, code):
            get_player(connection, player_id, lock=True)
            # Check the link again under the lock: setting a password meanwhile would have ended it.
            _welcomed_player(connection, caller, code)
            return player_id
        _refuse_a_player(connection, caller)
        caller.refuse_invited_people()
        invitations.use_general(connection, code, now)
        return create_player(connection, name, "human", now).id

    signed_in = sign_in_by_link(
        connection, caller, signed_in_before(connection, caller, code) or find(), give_up
    )
    note_sign_in(connection, caller, code, signed_in.id, signed_in.token)
    return signed_in


def sign_in_by_link(
    connection: Connection, caller: Caller, player_id: str, give_up: list[str] | None
) -> SignedIn:
    return switch_to(connection, caller, player_id, give_up, merging=_links_merge(caller))


def _links_merge(caller: Caller) -> bool:
    """Whether a slip merges the browser's guest. On a site by invitation, that guest is probably a classmate."""
    return caller.services.settings.sign_up == "open"


def _refuse_a_player(connection: Connection, caller: Caller) -> None:
    """Refuse a general link to someone who is a player already: it would replace a guest's only cookie."""
    if player_id := _previous_player(connection, caller):
        raise Forbidden(reasons.ALREADY_IN(name=get_player(connection, player_id).name))


def _welcomed_player(connection: Connection, caller: Caller, code: str) -> str | None:
    player_id = invitations.holder_of(connection, code, caller.services.clock())
    if player_id and credentials.login_of(connection, player_id).banned:
        raise ban_of(connection, player_id)
    return player_id


def _preview(connection: Connection, caller: Caller, player_id: str) -> ResetPreview:
    previous_id = _previous_player(connection, caller)
    previous = get_player(connection, previous_id) if previous_id and previous_id != player_id else None
    count = select(func.count()).where(games.c.player_id == previous_id)
    merged_games = connection.execute(count).scalar_one() if previous and would_merge(previous) else 0
    return ResetPreview(
        name=get_player(connection, player_id).name, caller=previous, merged_games=merged_games
    )


async def confirm_password(caller: Caller, password: str | None) -> Login:
    """Check the password before changing it or deleting the account. A guest has none to check."""
    login = await caller.read(credentials.login_of, Rate.CHANGES)
    async with caller.services.rates.few_guesses(caller.address):
        if login.password_hash and not (password and await _matches(caller, login, password)):
            raise Forbidden(reasons.WRONG_PASSWORD())
    return login


async def _matches(caller: Caller, login: Login, password: str, *, by_name_too: bool = False) -> bool:
    """Without `by_name_too`, others' guesses cannot lock a signed-in owner out of changing the password."""
    if not login.password_hash:
        return False
    # An attempt is counted before the check and cleared on success, so that concurrent guesses all count.
    rates = caller.services.rates
    # Guesses at an earlier password do not count, so a reset link lifts the wait on every worker.
    guessed_at = f"{login.player_id} {hash_of(login.password_hash)}"
    counts = {Rate.FAILED_SIGN_INS: f"{guessed_at} {caller.address}"}
    if by_name_too:
        counts[Rate.FAILED_SIGN_INS_BY_NAME] = guessed_at
    for rate, key in counts.items():
        rates.spend(rate, key)
    if not await password_matches(login.password_hash, password):
        return False
    for rate, key in counts.items():
        rates.forget(rate, key)
    return True


def switch_to(
    connection: Connection,
    caller: Caller,
    player_id: str,
    give_up: list[str] | None,
    *,
    ending_others: bool = False,
    merging: bool = True,
) -> SignedIn:
    caller.services.rates.spend(Rate.SIGN_INS, player_id)
    now, merged_games, entries = caller.services.clock(), 0, list[MergedEntry]()
    if previous_id := _previous_player(connection, caller):
        if (
            merging
            and previous_id != player_id
            and would_merge(get_player(connection, previous_id, lock=True))
        ):
            at_stake = (
                [] if give_up is None else lost_results.entries_at_stake(connection, previous_id, player_id)
            )
            merged_games, entries = merge_guest(connection, previous_id, player_id, now)
            if give_up is not None:
                lost_results.confirm_losses(connection, at_stake, player_id, give_up, now)
        credentials.end_sign_in(connection, caller.required_token())
    if ending_others:
        credentials.end_all_tokens(connection, player_id)
    # A repeated request skips the checks of its code, and the player may have been banned since.
    if credentials.login_of(connection, player_id).banned:
        raise ban_of(connection, player_id)
    secret = start_sign_in(connection, player_id, now, caller.user_agent)
    return SignedIn(
        **get_player(connection, player_id).model_dump(),
        token=secret,
        merged_games=merged_games,
        merged_entries=entries,
    )


def would_merge(player: Player) -> bool:
    """Only a human guest is merged.

    A bot's results would move to the humans' leaderboards. An invited player is usually a classmate who used the
    same computer before.
    """
    return not (player.has_password or player.sso or player.invited) and player.kind == "human"


def _previous_player(connection: Connection, caller: Caller) -> str | None:
    """The caller's current player. A token that no longer works is no error here, and gives None."""
    try:
        return caller.player_id(connection)
    except (Unauthenticated, Banned):
        return None
