from pydantic import Field

from app.core.http.schemas import Answer, Body, Parameters
from app.play.players.schemas import Label, PublicPlayer

PLAYER_ID = "^[a-z2-7]{16}$"


class NewLeague(Body):
    name: Label


class LeagueSummary(Answer):
    id: str
    name: str
    owner: str
    """A player's id."""
    size: int


class League(LeagueSummary):
    invitation: str = Field(description="Anyone with this code may join; browsers go to `/join/CODE`.")
    members: list[PublicPlayer]
    """In the order they joined."""


class Leagues(Answer):
    leagues: list[LeagueSummary]


class InvitationParameters(Parameters):
    by: str | None = Field(default=None, pattern=PLAYER_ID)
    """The id of the member who sent it."""


class Invitation(Answer):
    name: str
    sender: str
    """The name of that member, or else of the owner."""
    size: int
    league: str | None
    """The league's id, if you are already a member."""
