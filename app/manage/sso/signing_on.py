"""What happens once the provider has said who someone is."""

import math
from typing import cast

from sqlalchemy import Connection

from app.core.clock import HOUR, SECOND
from app.core.db.statements import take_lock
from app.core.errors import ConfirmationNeeded, Forbidden
from app.core.i18n.durations import in_words
from app.manage.accounts import credentials, lifecycle
from app.manage.accounts.schemas import SignedIn
from app.manage.accounts.signing_in import switch_to, would_merge
from app.manage.accounts.sso_waits import time_to_wait
from app.manage.sso import faults, identities, questions
from app.manage.sso.identities import Identity
from app.manage.sso.questions import Question
from app.play.players.caller import Caller
from app.play.players.invitations import end_personal
from app.play.players.receipts import note_sign_in, signed_in_before
from app.play.players.schemas import Player
from app.play.players.service import create_player, get_player, has_fixed_name


def arrive(connection: Connection, caller: Caller, identity: Identity) -> SignedIn | None:
    """Sign the person in. None means that the browser's player has been asked a question first."""
    _lock(connection, identity)
    present = _present_player(connection, caller)
    if present and not would_merge(present) and _may_link(connection, present, identity):
        questions.ask(connection, caller, Question(identity, None))
        return None
    try:
        with connection.begin_nested():
            return switch_to(connection, caller, _own_player(connection, caller, identity), give_up=[])
    except ConfirmationNeeded as needed:
        questions.ask(connection, caller, Question(identity, needed.message))
        return None


def go_on(connection: Connection, caller: Caller, give_up: list[str]) -> SignedIn:
    """Answer the question by signing in as the provider's person, and giving up the results that it named."""
    named: list[str] = []

    def find() -> str:
        identity, losses = questions.asked_of(connection, caller)
        if losses:
            named.extend(cast(list[str], losses.values["games"]))
        _lock(connection, identity)
        return _own_player(connection, caller, identity)

    player_id = signed_in_before(connection, caller, "") or find()
    signed_in = switch_to(connection, caller, player_id, [*named, *give_up])
    note_sign_in(connection, caller, "", player_id, signed_in.token)
    return signed_in


def link(connection: Connection, caller: Caller, player_id: str) -> None:
    """Answer the question by linking the browser's player to the person whom the provider named."""
    identity = questions.asked_of(connection, caller).identity
    _lock(connection, identity)
    player = get_player(connection, player_id, lock=True)
    if identities.player_of(connection, identity) or not _may_link(connection, player, identity):
        raise Forbidden(faults.LINKED_ALREADY())
    _refuse_a_second_attempt(connection, caller, identity)
    identities.store(connection, player_id, identity)
    # Like a password, the link takes the place of a slip, which anyone may have found.
    end_personal(connection, player_id)
    questions.withdraw(connection, caller)


def _own_player(connection: Connection, caller: Caller, identity: Identity) -> str:
    """The person's player. At their first sign-in that is the browser's guest, or else a new one."""
    if player_id := identities.player_of(connection, identity):
        return get_player(connection, player_id, lock=True).id
    _refuse_a_second_attempt(connection, caller, identity)
    now, present = caller.services.clock(), _present_player(connection, caller)
    if present and would_merge(get_player(connection, present.id, lock=True)):
        player = present
        # On a shared computer, someone else may have had this guest too.
        credentials.end_other_sign_ins(connection, player.id, caller.required_token())
    else:
        player = create_player(connection, None, "human", now)
    identities.store(connection, player.id, identity)
    if not has_fixed_name(connection, player.id):
        identities.take_free_name(
            connection, identity.name, lambda name: lifecycle.rename(connection, player.id, name, now)
        )
    return player.id


def _may_link(connection: Connection, player: Player, identity: Identity) -> bool:
    return player.kind == "human" and not identities.is_linked(connection, player.id, identity.issuer)


def _refuse_a_second_attempt(connection: Connection, caller: Caller, identity: Identity) -> None:
    """On an open site anyone can be a new guest, so a wait would protect nothing."""
    wait = time_to_wait(connection, identity.issuer, identity.subject, caller.services.clock())
    if wait and caller.services.settings.is_for_the_providers_people:
        rounded = math.ceil(wait / HOUR) * HOUR if wait > HOUR else wait
        raise Forbidden(faults.DELETED_LATELY(pause=in_words(math.ceil(rounded / SECOND))))


def _present_player(connection: Connection, caller: Caller) -> Player | None:
    player_id = caller.player_if_any(connection)
    return get_player(connection, player_id) if player_id else None


def _lock(connection: Connection, identity: Identity) -> None:
    """Two devices that sign in for the first time at once must make one player."""
    take_lock(connection, f"sso {identity.issuer} {identity.subject}")
