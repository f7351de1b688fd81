from functools import partial
from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from app.core.http.schemas import Answer, Body, Parameters
from app.play.players.names import clean_name
from app.play.players.schemas import Label, Name

MAX_REASON_LENGTH = 200
# With the operator, they fill a league.
MAX_ROSTER = 499

clean_reason = partial(clean_name, longest=MAX_REASON_LENGTH)
Encoding = Literal[
    "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252", "cp1250", "cp1251", "cp1253", "cp1254",
    "cp1255", "cp1256", "cp1257", "cp932", "gb18030", "cp949", "big5hkscs", "cp850", "mac-roman",
]  # fmt: skip


class Why(Body):
    reason: Annotated[str, Field(max_length=5 * MAX_REASON_LENGTH), AfterValidator(clean_reason)]


class PlayerRenaming(Why):
    name: Name
    fixed: bool = False


class GroupRenaming(Why):
    name: Label


class NewInvitation(Why):
    uses: int = Field(ge=1, le=10_000)
    days: int = Field(ge=1, le=365)


class Link(Answer):
    link: str


class RosterParameters(Parameters):
    encoding: Encoding | None = None
    columns: str | None = Field(default=None, pattern=r"^[0-9]{1,2}(,[0-9]{1,2}){0,4}$")
    """Those that make up a name, counted from 0."""


class RosterRow(Answer):
    line: int
    name: str
    take: bool
    renew: bool
    note: str | None
    rest: str
    """The row's other cells, which tell namesakes apart. They are not kept."""


class RosterPreview(Answer):
    encoding: str
    samples: list[str]
    """For each column, its heading or its first value."""
    columns: list[int]
    rows: list[RosterRow]


class RosterPerson(Body):
    name: Name
    renew: bool = False
    """If a player without a password has this name, give that player a new link."""


class NewRoster(Why):
    people: list[RosterPerson] = Field(min_length=1, max_length=MAX_ROSTER)
    league: Label | None = None
    fixed: bool = False
    """Those who are made cannot change their names."""


class Slip(Link):
    name: str
    qr_code: str


class Sheet(Answer):
    slips: list[Slip]
    league: str | None
    days: int
    """How long the links work."""
