"""What each line of a list is: a title, the headings or a person. Each guess is shown, and can be overruled."""

from typing import Literal, NamedTuple

from app.core import reasons
from app.core.errors import InvalidRequest
from app.manage.admin.roster_columns import (
    MOST_TITLE_ROWS,
    heading_row,
    is_name_like,
    name_columns,
    usual_width,
    width_of,
)
from app.manage.admin.roster_files import Cells, read_file, read_pasted
from app.manage.admin.roster_oddities import odd_lines
from app.manage.admin.schemas import MAX_ROSTER, RosterParameters

_LONGEST_REST = 80


class Line(NamedTuple):
    number: int
    text: str
    role: Literal["title", "heading", "person", "odd"]
    """An odd line may or may not be a person."""
    rest: str = ""
    """A person's other cells."""
    list_id: str = ""


class Roster(NamedTuple):
    cells: Cells
    samples: list[str]
    columns: list[int]
    """Those of the names. Empty if it is unclear which they are."""
    lines: list[Line]
    """All but the empty ones."""


def read_roster(data: bytes, wanted: RosterParameters) -> Roster:
    cells = read_pasted(data) if wanted.pasted else read_file(data, wanted.encoding, wanted.sheet)
    rows, table = cells.rows, list(cells.rows.values())
    # One typed name is a person, whatever it looks like.
    heading = heading_row(table) if len(table) > int(wanted.pasted) else None
    start = _first_person(rows) if heading is None else heading + 1
    headings = [] if heading is None else table[heading]
    # A long list may repeat its headings on each page.
    people = {number: row for number, row in list(rows.items())[start:] if row != headings}
    if not people:
        if len(cells.sheets) > 1:
            return Roster(cells, [], [], [])
        raise InvalidRequest(reasons.ROSTER_EMPTY())
    columns = wanted.name_columns or name_columns(headings, list(people.values()))
    names = {number: " ".join(filter(None, _cells_at(row, columns))) for number, row in people.items()}
    odd = odd_lines(people, names, has_headings=bool(headings))
    if len(people) - len(odd) > MAX_ROSTER:
        raise InvalidRequest(reasons.ROSTER_TOO_LONG(most=MAX_ROSTER))

    def line(number: int, row: list[str]) -> Line:
        if number not in people:
            return Line(number, " ".join(filter(None, row)), "heading" if row == headings else "title")
        rest = " · ".join(cell for column, cell in enumerate(row) if cell and column not in columns)
        list_id = "".join(_cells_at(row, [] if wanted.id_column is None else [wanted.id_column]))
        return Line(
            number, names[number], "odd" if number in odd else "person", rest[:_LONGEST_REST], list_id
        )

    from_headings = table[start if heading is None else heading :]
    samples = [next(filter(None, column), "") for column in zip(*from_headings, strict=True)]
    return Roster(cells, samples, columns, [line(number, row) for number, row in rows.items()])


def _first_person(rows: dict[int, list[str]]) -> int:
    """The index of the first person in a list without headings.

    A row above it is a title: it has fewer cells than the rest, an empty line after it, or the only digits.
    """
    numbers, table = list(rows), list(rows.values())
    if table and usual_width(table) > 1:
        return min(next(place for place, row in enumerate(table) if width_of(row) > 1), MOST_TITLE_ROWS)
    if len(table) < 3:
        return 0
    stands_apart = numbers[1] - numbers[0] > 1 and numbers[2] - numbers[1] == 1
    name_like = [is_name_like("".join(row)) for row in table]
    return int(stands_apart or (not name_like[0] and all(name_like[1:])))


def _cells_at(row: list[str], columns: list[int]) -> list[str]:
    return [row[column] for column in columns if column < len(row)]
