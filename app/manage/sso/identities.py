"""A person at the provider, and the player that is theirs."""

import re
import textwrap
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from typing import NamedTuple

from sqlalchemy import Connection, select, update

from app.core.db.tables import players
from app.core.errors import NameTaken
from app.play.players.names import MAX_NAME_LENGTH, MAX_TYPED_LENGTH, clean_name
from spider_daily.rules.errors import Malformed

_NAME_CLAIMS = ("name", "preferred_username", "nickname", "given_name")
# Some providers give an e-mail address as the name, and it must not reach a leaderboard.
_EMAIL_ADDRESS = re.compile(r"\S@\S+\.\S")
_MOST_NAMESAKES = 99


class Identity(NamedTuple):
    issuer: str
    subject: str
    name: str | None
    """The name that a new player gets, unless it is taken."""


def name_from(claims: Mapping[str, object]) -> str | None:
    for claim in map(claims.get, _NAME_CLAIMS):
        if isinstance(claim, str) and not _EMAIL_ADDRESS.search(claim[:MAX_TYPED_LENGTH]):
            with suppress(Malformed):
                whole = clean_name(claim[:MAX_TYPED_LENGTH], MAX_TYPED_LENGTH)
                return clean_name(_shortened(whole, MAX_NAME_LENGTH))
    return None


def take_free_name(connection: Connection, wish: str | None, rename: Callable[[str], None]) -> None:
    """Call `rename` with the wish, or else with the wish and a number. If all are taken, nothing changes."""
    for name in _numbered(wish) if wish else ():
        with suppress(NameTaken, Malformed), connection.begin_nested():
            rename(clean_name(name))
            return


def player_of(connection: Connection, identity: Identity) -> str | None:
    theirs = (players.c.sso_issuer == identity.issuer) & (players.c.sso_subject == identity.subject)
    player_id: str | None = connection.scalar(select(players.c.id).where(theirs))
    return player_id


def is_linked(connection: Connection, player_id: str, issuer: str) -> bool:
    """A link to an earlier provider does not count. Issuers are typed with a closing slash and without."""
    linked_to = connection.scalar(select(players.c.sso_issuer).where(players.c.id == player_id))
    return bool(linked_to and linked_to.rstrip("/") == issuer.rstrip("/"))


def store(connection: Connection, player_id: str, identity: Identity) -> None:
    connection.execute(
        update(players)
        .where(players.c.id == player_id)
        .values(sso_issuer=identity.issuer, sso_subject=identity.subject)
    )


def _numbered(name: str) -> Iterator[str]:
    yield name
    for number in range(2, _MOST_NAMESAKES + 1):
        yield f"{_shortened(name, MAX_NAME_LENGTH - len(f' {number}'))} {number}"


def _shortened(name: str, longest: int) -> str:
    """Between words, where it has any."""
    return textwrap.wrap(name, longest, break_on_hyphens=False)[0]
