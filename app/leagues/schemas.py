from pydantic import Field

from app.http.schemas import Answer, Body
from app.players.schemas import Label, PublicPlayer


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


class Invitation(Answer):
    name: str
    size: int
    league: str | None
    """The league's id, if you are already a member."""
