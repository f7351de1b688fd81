"""Leaderboards and standings as CSV that Excel and LibreOffice open as it was meant."""

import codecs
import csv
import io
import zlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import chain
from typing import Any, Generic, Protocol, TypeVar
from urllib.parse import quote

import regex
from anyascii import anyascii
from fastapi.responses import StreamingResponse
from sqlalchemy import Connection, select

from app.competition.leaderboards.attendance import attendees
from app.competition.leaderboards.cell_text import as_text
from app.competition.leaderboards.schemas import FormatParameters
from app.competition.leaderboards.sheet_layouts import LIST_ID, PLAYER_HEADINGS, PLAYER_ID, Cell, Layout
from app.core.db.tables import players, tokens
from app.core.i18n.languages import Language, choose_language
from app.core.threads import run_in_thread
from app.core.throttling.rates import Rate
from app.play.players.caller import Caller
from app.play.players.schemas import PublicPlayer


class Ranked(Protocol):
    rank: int
    player: PublicPlayer


Entry = TypeVar("Entry", bound=Ranked)
Entry_co = TypeVar("Entry_co", covariant=True)
Wanted = TypeVar("Wanted", bound=FormatParameters)

ALSO_CSV: dict[int, Any] = {200: {"content": {"text/csv": {"schema": {"type": "string"}}}}}
_ROWS_AT_A_TIME = 500
_SEPARATORS = {"comma": ",", "semicolon": ";"}
# Without it, Excel takes UTF-8 for the computer's own code page.
_BYTE_ORDER_MARK = codecs.BOM_UTF8
# A spreadsheet shows a longer number with an exponent, and drops a leading zero.
_PLAIN_NUMBER = regex.compile(r"[1-9][0-9]{0,10}")


class Page(Protocol[Entry_co]):
    @property
    def entries(self) -> Sequence[Entry_co]: ...

    @property
    def next(self) -> str | None: ...


class _Sheet(Generic[Entry]):
    """The rows of one file. It notes who has had a row, so that a league's other members can follow."""

    def __init__(
        self, connection: Connection, caller: Caller, layout: Layout[Entry], wanted: FormatParameters
    ) -> None:
        self.layout = layout
        members = attendees(connection, layout.league_id) if layout.league_id and wanted.members else []
        kind = getattr(wanted, "kind", None)
        self._absent = {each.player.id: each.player for each in members if kind in (None, each.player.kind)}
        # The ids are from an operator's list, and anyone can make a league or a tournament.
        sees_ids = members and _is_operators_sign_in(connection, caller)
        self._list_ids = {each.player.id: each.list_id for each in members if each.list_id and sees_ids}

    def headings(self, language: Language) -> list[str]:
        ids = [LIST_ID] if self._list_ids else []
        return [language.word(each) for each in (*PLAYER_HEADINGS, *self.layout.headings, *ids)]

    def rows(self, page: Page[Entry]) -> Iterator[Sequence[Cell]]:
        for entry in page.entries:
            self._absent.pop(entry.player.id, None)
            yield self._row(entry.rank, entry.player, self.layout.cells(entry))
        if not page.next:
            for player in self._absent.values():
                cells = [player.id if each == PLAYER_ID else None for each in self.layout.headings]
                yield self._row(None, player, cells)

    def _row(self, rank: int | None, player: PublicPlayer, cells: Sequence[Cell]) -> Sequence[Cell]:
        row = [rank, player.name, player.kind, *cells]
        if self._list_ids:
            list_id = self._list_ids.get(player.id, "")
            # As a number where it was one, so that a lookup finds it in the organiser's own list.
            row.append(int(list_id) if _PLAIN_NUMBER.fullmatch(list_id) else list_id)
        return row


async def spreadsheet(
    caller: Caller,
    wanted: Wanted,
    read: Callable[[Connection, str | None, Wanted], Page[Entry]],
    lay_out: Callable[[Connection, str | None], Layout[Entry]],
) -> StreamingResponse:
    """Every page that `read` gives, from one snapshot of the database."""
    caller.spend(Rate.SPREADSHEETS)
    written = partial(_written, separator=_SEPARATORS[wanted.separator])

    def page_at(connection: Connection, me: str | None, cursor: str | None) -> Page[Entry]:
        paging = {"limit": _ROWS_AT_A_TIME, "cursor": cursor, "around": None}
        return read(connection, me, wanted.model_copy(update=paging))

    def begin(connection: Connection, me: str | None) -> tuple[str | None, Page[Entry], _Sheet[Entry]]:
        return me, page_at(connection, me, None), _Sheet(connection, caller, lay_out(connection, me), wanted)

    # Most fit one page, and need not queue behind a long one.
    viewer_id, first, sheet = await caller.read_public(begin)

    def all_pages(connection: Connection) -> list[bytes]:
        """Compressed and kept in memory, so that a slow client does not hold the snapshot open."""
        parts, cursor = [], None
        while True:
            page = page_at(connection, viewer_id, cursor)
            parts.append(zlib.compress(written(sheet.rows(page))))
            if not (cursor := page.next):
                return parts

    if first.next:
        rows: Iterable[bytes] = map(zlib.decompress, await caller.services.db.read_long(all_pages))
    else:
        rows = [await run_in_thread(written, sheet.rows(first), brief=True)]
    language = choose_language(wanted.language) if wanted.language else caller.language
    name = " ".join(part if isinstance(part, str) else language.word(part) for part in sheet.layout.name)
    return StreamingResponse(
        chain([_BYTE_ORDER_MARK + written([sheet.headings(language)])], rows),
        media_type="text/csv",
        headers={"Content-Disposition": _attachment(name)},
    )


def _is_operators_sign_in(connection: Connection, caller: Caller) -> bool:
    """An API token was given to a program, to play with."""
    this = (tokens.c.hash == caller.token_hash) & (tokens.c.kind == "sign_in")
    return bool(connection.scalar(select(players.c.operator).join(tokens).where(this)))


def _attachment(name: str) -> str:
    """Only the name's words are kept, with dashes between. A client that cannot read UTF-8 has them in ASCII."""
    plain, whole = ("-".join(regex.findall(r"[\p{L}\p{M}\p{N}]+", each)) for each in (anyascii(name), name))
    return f"attachment; filename=\"{plain}.csv\"; filename*=UTF-8''{quote(whole)}.csv"


def _written(rows: Iterable[Iterable[Cell]], separator: str) -> bytes:
    text = io.StringIO()
    writer = csv.writer(text, delimiter=separator)
    writer.writerows([as_text(cell) if isinstance(cell, str) else cell for cell in row] for row in rows)
    return text.getvalue().encode()
