from functools import partial
from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from app.core.http.schemas import Answer, Body
from app.play.players.names import MAX_TYPED_LENGTH, clean_name

MAX_LABEL_LENGTH = 40

PlayerKind = Literal["human", "bot"]
Name = Annotated[
    str,
    Field(max_length=MAX_TYPED_LENGTH, description="1 to 24 characters in any script.", examples=["Ada"]),
    AfterValidator(clean_name),
]
Label = Annotated[
    str,
    Field(max_length=MAX_TYPED_LENGTH, description="1 to 40 characters.", examples=["Tuesday club"]),
    AfterValidator(partial(clean_name, longest=MAX_LABEL_LENGTH)),
]


class NewPlayer(Body):
    name: Name | None = None
    """Made up if absent."""
    kind: PlayerKind = "human"
    """Bots have leaderboards of their own."""
    invitation: str | None = Field(default=None, max_length=100)
    """On a site that is by invitation: what follows the `#` in an invitation link."""


class Rename(Body):
    name: Name


class PublicPlayer(Answer):
    id: str
    name: str
    kind: PlayerKind


class Player(PublicPlayer):
    has_password: bool
    """A player with neither this nor `sso` is a guest."""
    sso: bool
    """The player signs in through the site's single sign-on."""
    invited: bool
    """The operator made this player, who has been given a link to sign in with."""
    operator: bool


class PlayerWithToken(Player):
    token: str
    """Shown only this once. Send it as `Authorization: Bearer TOKEN`."""


class PlayerIds(Body):
    players: list[Annotated[str, Field(max_length=32)]] = Field(max_length=100, fail_fast=True)


class DeletedPlayers(Answer):
    deleted: list[str]
