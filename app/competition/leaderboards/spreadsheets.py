"""Leaderboards and standings as CSV that Excel and LibreOffice open as it was meant."""

import codecs
import csv
import io
import zlib
from collections.abc import Callable, Iterable, Sequence
from datetime import date
from functools import partial
from itertools import chain
from typing import Any, Protocol, TypeVar

import regex
from fastapi.responses import StreamingResponse
from sqlalchemy import Connection

from app.competition.leaderboards.cell_text import as_text
from app.competition.leaderboards.schemas import (
    FormatParameters,
    LeaderboardEntry,
    PeriodParameters,
    Standing,
)
from app.core.clock import SECOND
from app.core.threads import run_in_thread
from app.core.throttling.rates import Rate
from app.play.players.caller import Caller
from app.play.players.schemas import PublicPlayer
from app.play.results.standings import period_name

Entry = TypeVar("Entry")
Entry_co = TypeVar("Entry_co", covariant=True)
Wanted = TypeVar("Wanted", bound=FormatParameters)
Cell = str | int | None

ALSO_CSV: dict[int, Any] = {200: {"content": {"text/csv": {"schema": {"type": "string"}}}}}
_ROWS_AT_A_TIME = 500
_SEPARATORS = {"comma": ",", "semicolon": ";"}
# Without it, Excel takes UTF-8 for the computer's own code page.
_BYTE_ORDER_MARK = codecs.BOM_UTF8


class Page(Protocol[Entry_co]):
    @property
    def entries(self) -> Sequence[Entry_co]: ...

    @property
    def next(self) -> str | None: ...


async def spreadsheet(
    caller: Caller,
    name: str,
    wanted: Wanted,
    read: Callable[[Connection, str | None, Wanted], Page[Entry]],
    headings: Sequence[str],
    cells: Callable[[Entry], Iterable[Cell]],
) -> StreamingResponse:
    """Every page that `read` gives, from one snapshot of the database. `name` is the file's, in plain ASCII."""
    caller.spend_by_address(Rate.SPREADSHEETS)
    written = partial(_written, separator=_SEPARATORS[wanted.separator])

    def page_at(connection: Connection, me: str | None, cursor: str | None) -> Page[Entry]:
        paging = {"limit": _ROWS_AT_A_TIME, "cursor": cursor, "around": None}
        return read(connection, me, wanted.model_copy(update=paging))

    def all_pages(connection: Connection, me: str | None) -> list[bytes]:
        """Compressed and kept in memory, so that a slow client does not hold the snapshot open."""
        parts, cursor = [], None
        while True:
            page = page_at(connection, me, cursor)
            parts.append(zlib.compress(written(map(cells, page.entries))))
            if not (cursor := page.next):
                return parts

    # Most fit one page, and need not queue behind a long one.
    viewer_id, first = await caller.read_public(lambda connection, me: (me, page_at(connection, me, None)))
    if first.next:
        parts = await caller.services.db.read_long(partial(all_pages, me=viewer_id))
        rows: Iterable[bytes] = map(zlib.decompress, parts)
    else:
        rows = [await run_in_thread(written, map(cells, first.entries), brief=True)]
    return StreamingResponse(
        chain([_BYTE_ORDER_MARK + written([headings])], rows),
        media_type="text/csv",
        headers={"Content-Disposition": f'attachment; filename="{name}.csv"'},
    )


PLAYER_HEADINGS = ("rank", "name", "kind")
LEADERBOARD_HEADINGS = (
    *PLAYER_HEADINGS,
    "won",
    "runs",
    "hidden",
    "moves",
    "undos",
    "seconds",
    "score",
    "points",
    "player",
    "game",
)
STANDINGS_HEADINGS = (*PLAYER_HEADINGS, "points", "dailies", "wins", "player")


def leaderboard_name(contest_id: str) -> str:
    """Only a daily's id, as another contest's is its key, and a file is passed on."""
    return (
        f"leaderboard-{contest_id}" if regex.fullmatch(r"[0-9-]{11}[a-z0-9-]+", contest_id) else "leaderboard"
    )


def standings_name(wanted: PeriodParameters, today: date) -> str:
    return f"standings-{period_name(wanted.period, wanted.date or today)}-{wanted.mode.slug}"


def player_cells(rank: int, player: PublicPlayer) -> tuple[Cell, ...]:
    return rank, player.name, player.kind


def leaderboard_cells(entry: LeaderboardEntry) -> tuple[Cell, ...]:
    """Whole numbers only, as the decimal mark differs from one computer to the next."""
    figures = (int(entry.won), entry.runs, entry.hidden, entry.moves, entry.undos, entry.elapsed_ms // SECOND)
    return (
        *player_cells(entry.rank, entry.player),
        *figures,
        entry.score,
        entry.points,
        entry.player.id,
        entry.game,
    )


def standing_cells(entry: Standing) -> tuple[Cell, ...]:
    return *player_cells(entry.rank, entry.player), entry.points, entry.dailies, entry.wins, entry.player.id


def _written(rows: Iterable[Iterable[Cell]], separator: str) -> bytes:
    text = io.StringIO()
    writer = csv.writer(text, delimiter=separator)
    writer.writerows([as_text(cell) if isinstance(cell, str) else cell for cell in row] for row in rows)
    return text.getvalue().encode()
