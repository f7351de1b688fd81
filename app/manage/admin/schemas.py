from datetime import datetime
from functools import partial
from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from app.core.http.schemas import Answer, Body, Parameters
from app.play.players.names import MAX_TYPED_LENGTH, clean_name
from app.play.players.schemas import Label, Name

MAX_REASON_LENGTH = 200
# A league has 500 places, and the operator takes one.
MAX_ROSTER = 499

clean_reason = partial(clean_name, longest=MAX_REASON_LENGTH)
ListedName = Annotated[
    str, Field(max_length=MAX_TYPED_LENGTH), AfterValidator(partial(clean_name, longest=MAX_TYPED_LENGTH))
]
Encoding = Literal[
    "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252", "cp1250", "cp1251", "cp1253", "cp1254",
    "cp1255", "cp1256", "cp1257", "cp932", "gb18030", "cp949", "big5hkscs", "cp850", "mac-roman", "ascii",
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
    id_column: int | None = Field(default=None, ge=0, le=99)
    sheet: int | None = Field(default=None, ge=0, le=9999)
    pasted: bool = False
    """The body is cells from the clipboard, or one typed name."""

    @property
    def name_columns(self) -> list[int]:
        return [int(column) for column in self.columns.split(",")] if self.columns else []


class Candidate(Answer):
    """An enrolled person whom a line could mean."""

    player: str
    enrolled_as: str
    name: str
    """What they are called now."""
    next_name: str
    """What they would be called if the line is theirs."""
    league: str | None
    enrolled_at: datetime
    gets_slips: bool


class RosterRow(Answer):
    line: int
    listed: str | None
    """The name as written; null if the line is no person."""
    name: str
    """For a new player."""
    take: bool
    unclear: bool
    """It may be no person, so the organiser is asked."""
    list_id: str | None
    candidates: list[Candidate]
    player: str | None
    """The candidate, if that is certain."""
    note: str | None
    rest: str
    """The row's other cells, which tell namesakes apart. They are not kept."""


class RosterPreview(Answer):
    encoding: str | None
    """A text file's."""
    sheets: list[str]
    sheet: int | None
    samples: list[str]
    """For each column, its heading or its first value."""
    columns: list[int]
    """Empty if it is unclear which hold the names. Nobody is then ticked."""
    rows: list[RosterRow]


class RosterPerson(Body):
    name: Name
    listed: ListedName | None = None
    """The name as written in the list, if that differs."""
    list_id: ListedName | None = None
    """From the list's id column."""
    player: Annotated[str, Field(pattern="^[a-z0-9]{1,32}$")] | None = None
    """The enrolled person who gets a new slip. Without it, a player is made."""
    rename: bool = False
    """That person takes `name` as their name."""
    namesake: bool = False
    """The organiser has seen who is enrolled under this name, and says that this is someone else."""


class NewRoster(Why):
    people: list[RosterPerson] = Field(min_length=1, max_length=MAX_ROSTER)
    league: Label | None = None
    fixed: bool = False
    """Those who are made cannot change their names."""


class Slip(Link):
    player: str
    name: str
    """As the organiser knows them."""
    plays_as: str
    qr_code: str


class Sheet(Answer):
    slips: list[Slip]
    league: str | None
    days: int
    """How long the links work."""
