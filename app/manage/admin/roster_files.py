"""Reading a list of people as spreadsheets really save it. Each guess is shown, and can be overruled."""

import csv
import io
from collections import Counter
from typing import Literal, NamedTuple, get_args

import chardet
import regex

from app.core import reasons
from app.core.errors import InvalidRequest
from app.manage.admin.schemas import MAX_ROSTER, Encoding

_CONTROL = regex.compile(r"[\x00-\x08\x0e-\x19]")
_SEPARATOR_LINE = regex.compile(r'"?sep=(.)"?\r?\n', regex.IGNORECASE)
_MOST_COLUMNS = 100
_MOST_TITLE_ROWS = 10
_LONGEST_CELL = 200
_LONGEST_REST = 80
_GIVEN = regex.compile(
    r"(first|given|fore) ?names?|first|etunim(i|et)|kutsumanimi|fornavn|förnamn|vorname|prénom|voornaam|imię|имя|名"
)
_FAMILY = regex.compile(
    r"(last|family|sur) ?name|last|sukunimi|e[tf]ternavn|efternamn|nachname|familienname|nom de famille|apellidos?"
    r"|achternaam|nazwisko|фамилия|姓"
)
_WHOLE = regex.compile(
    r"((full|display|nick|player|student|pupil|member|employee)('?s)? ?)?names?|players?|students?|pupils?|members?"
    r"|participants?|(oppilaan |pelaajan |koko )?nimi|pelaaja|oppilas|jäsen|osallistuja|(fullt )?navn|spiller|elev"
    r"|medlem|deltaker|namn|nom|nombre|nome|naam|spieler|schüler|фио|氏名|名前|姓名|이름"
)
_NAME_LIKE = regex.compile(r"[^\d@:/]*\p{L}[^\d@:/]*")


class Line(NamedTuple):
    number: int
    text: str
    role: Literal["title", "heading", "person"]
    rest: str = ""
    """A person's other cells."""


class Roster(NamedTuple):
    encoding: str
    samples: list[str]
    columns: list[int]
    lines: list[Line]
    """All but the empty ones."""


def read_roster(data: bytes, encoding: str | None = None, columns: list[int] | None = None) -> Roster:
    encoding = (
        encoding or chardet.detect(data, include_encodings=get_args(Encoding), compat_names=False)["encoding"]
    )
    if not encoding:
        raise InvalidRequest(reasons.ROSTER_NOT_TEXT())
    rows = _rows(_decoded(data, encoding))
    if not rows:
        raise InvalidRequest(reasons.ROSTER_EMPTY())
    table = list(rows.values())
    heading = _heading_row(table)
    start = _first_person(rows) if heading is None else heading + 1
    people = table[start:]
    if not people:
        raise InvalidRequest(reasons.ROSTER_EMPTY())
    if len(people) > MAX_ROSTER:
        raise InvalidRequest(reasons.ROSTER_TOO_LONG(most=MAX_ROSTER))
    columns = columns or (_likely_columns(people) if heading is None else _named_columns(table[heading]))
    width = max(map(len, table))
    samples = [
        next(
            (row[column] for row in table[start if heading is None else heading :] if _cell(row, column)), ""
        )
        for column in range(width)
    ]
    lines = [
        Line(
            number, " ".join(_cell(row, column) for column in columns).strip(), "person", _rest(row, columns)
        )
        if place >= start
        else Line(number, " ".join(filter(None, row)), "heading" if place == heading else "title")
        for place, (number, row) in enumerate(rows.items())
    ]
    return Roster(encoding, samples, columns, lines)


def _decoded(data: bytes, encoding: str) -> str:
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError:
        raise InvalidRequest(reasons.ROSTER_ENCODING(encoding=encoding)) from None
    if _CONTROL.search(text):
        raise InvalidRequest(reasons.ROSTER_NOT_TEXT())
    return text


def _rows(text: str) -> dict[int, list[str]]:
    """By line number. The separator is the one that splits the most lines."""
    if declared := _SEPARATOR_LINE.match(text):
        return _split("\n" + text[declared.end() :], declared[1])
    lines = [line for line in regex.sub(r'"[^"]*"', "x", text).splitlines() if line.strip()][:MAX_ROSTER]
    separator = max("\t;,|", key=lambda each: sum(each in line for line in lines))
    # In a single column, a comma belongs to a name such as "Lee, Ann".
    is_table = 2 * sum(separator in line for line in lines) > len(lines)
    return _split(text, separator if is_table else "\t")


def _split(text: str, separator: str) -> dict[int, list[str]]:
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=separator != " ")
    rows, number = {}, 1
    try:
        for row in reader:
            if reader.line_num > number and "".join(row).count("\n") and text.count('"') % 2:
                raise InvalidRequest(reasons.ROSTER_OPEN_QUOTE(line=number))
            if any(cells := [" ".join(cell.split())[:_LONGEST_CELL] for cell in row[:_MOST_COLUMNS]]):
                rows[number] = cells
            if len(rows) > MAX_ROSTER + _MOST_TITLE_ROWS:
                raise InvalidRequest(reasons.ROSTER_TOO_LONG(most=MAX_ROSTER))
            number = reader.line_num + 1
    except csv.Error:
        raise InvalidRequest(reasons.ROSTER_NOT_TEXT()) from None
    return rows


def _heading_row(table: list[list[str]]) -> int | None:
    """The index of the row of column headings, if there is one.

    Two things look like headings and are skipped: a title such as "Students", which has fewer cells than the
    table, and a role such as "Student", which repeats down its column.
    """
    filled = [sum(map(bool, row)) for row in table]
    narrowest = min(2, Counter(filled).most_common(1)[0][0])
    found, most_named = None, 0
    for place, row in enumerate(table[:_MOST_TITLE_ROWS]):
        named = _named_columns(row)
        repeats = any(sum(_cell(other, column) == row[column] for other in table) > 1 for column in named)
        follows_a_title = found == place - 1 and filled[place - 1] == 1
        if (
            named
            and filled[place] >= narrowest
            and not repeats
            and (len(named) > most_named or follows_a_title)
        ):
            found, most_named = place, len(named)
    return found


def _named_columns(row: list[str]) -> list[int]:
    """If this is a row of headings, where a name's parts are."""
    given, family, whole = (
        [
            column
            for column, cell in enumerate(row)
            if pattern.fullmatch(cell.casefold().replace("_", " ").strip(" :*"))
        ][:1]
        for pattern in (_GIVEN, _FAMILY, _WHOLE)
    )
    # Next to a column of given names, a heading such as "Name" or "Nom" means the family name.
    return given + (family or whole) if given else whole + family


def _first_person(rows: dict[int, list[str]]) -> int:
    """The index of the first person in a list without headings.

    A row above it is a title: it has fewer cells than the rest, an empty line after it, or the only digits.
    """
    numbers, table = list(rows), list(rows.values())
    filled = [sum(map(bool, row)) for row in table]
    if Counter(filled).most_common(1)[0][0] > 1:
        return min(next(place for place, count in enumerate(filled) if count > 1), _MOST_TITLE_ROWS)
    if len(table) < 3:
        return 0
    stands_apart = numbers[1] - numbers[0] > 1 and numbers[2] - numbers[1] == 1
    name_like = [bool(_NAME_LIKE.fullmatch("".join(row))) for row in table]
    return int(stands_apart or (not name_like[0] and all(name_like[1:])))


def _likely_columns(people: list[list[str]]) -> list[int]:
    def mostly(values: list[object]) -> bool:
        return 2 * sum(map(bool, values)) > len(values)

    cells = [[_cell(row, column) for row in people] for column in range(max(map(len, people)))]
    names = [
        column
        for column, values in enumerate(cells)
        if mostly([_NAME_LIKE.fullmatch(each) for each in values])
    ]
    first = names[0] if names else next(column for column, values in enumerate(cells) if any(values))
    is_whole = mostly([" " in each for each in cells[first]])
    # A column of few different words is a class or a team.
    goes_on = first + 1 in names and 2 * len(set(cells[first + 1])) > len(people)
    return [first, first + 1] if goes_on and not is_whole else [first]


def _rest(row: list[str], columns: list[int]) -> str:
    return " · ".join(cell for column, cell in enumerate(row) if cell and column not in columns)[
        :_LONGEST_REST
    ]


def _cell(row: list[str], column: int) -> str:
    return row[column] if column < len(row) else ""
