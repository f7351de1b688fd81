"""The API's answers. Fields that a later server adds are kept, so an old client goes on working."""

from datetime import datetime

from pydantic import BaseModel, ConfigDict, Field


class _Model(BaseModel):
    model_config = ConfigDict(extra="allow", frozen=True)


class Player(_Model):
    id: str
    name: str
    kind: str


class Column(_Model):
    hidden: int
    cards: list[str]


class Move(_Model):
    source: int = Field(alias="from")
    target: int = Field(alias="to")
    count: int

    def __str__(self) -> str:
        return f"{self.source}>{self.target}:{self.count}"


class Rules(_Model):
    """The rule options. A server that sends none plays by these."""

    undo: bool = True
    deal_on_empty: bool = False


class Game(_Model):
    id: str
    variant: str
    suits: int
    rules: Rules = Rules()
    status: str
    version: int
    columns: list[Column]
    stock_rows: int
    completed: list[str]
    moves: int
    score: int
    elapsed_ms: int
    can_deal: bool
    can_undo: bool
    can_redo: bool
    legal_moves: list[Move]
    seed: str | None
    contest: str | None
    ranked: bool

    @property
    def finished(self) -> bool:
        return self.status not in ("playing", "stuck")


class Contest(_Model):
    id: str
    kind: str
    variant: str
    suits: int
    rules: Rules = Rules()
    state: str
    opens_at: datetime
    closes_at: datetime
    final_at: datetime
    commitment: str
    par: int
    seed: str | None
    solution: list[str] | None


class Entry(_Model):
    rank: int
    player: Player
    game: str
    won: bool
    runs: int
    hidden: int
    moves: int
    undos: int
    elapsed_ms: int
    score: int


class Layout(_Model):
    columns: list[list[str]]
    stock: list[str]


class Record(_Model):
    variant: str
    suits: int
    rules: Rules = Rules()
    layout: Layout
    actions: list[str]
