"""Which row of a list has its headings, and which columns its names.

Headings such as "Surname" are known in some languages. In any other, the kinds of value in each column decide.
"""

from collections import Counter
from collections.abc import Iterable
from typing import Literal

import regex

Table = list[list[str]]
Kind = Literal["empty", "address", "number", "code", "text"]

MOST_TITLE_ROWS = 10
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
_NAME_LIKE = regex.compile(r"[^\d@:/?]*\p{L}[^\d@:/?]*")
_QUESTION = regex.compile(r"[?？؟]")
# A column with more different values than this is not one of classes or teams.
_MOST_GROUPS = 30


def kind_of(cell: str) -> Kind:
    """Dates and times are numbers, and `7B` is a code."""
    if not cell or "@" in cell:
        return "address" if cell else "empty"
    if not regex.search(r"\d", cell):
        return "text"
    return "code" if regex.search(r"\p{L}", cell) else "number"


def usual_kind(cells: Iterable[str]) -> Kind:
    return next((kind for kind, _ in Counter(map(kind_of, filter(None, cells))).most_common()), "empty")


def usual_width(table: Table) -> int:
    return Counter(map(width_of, table)).most_common(1)[0][0]


def width_of(row: list[str]) -> int:
    return sum(map(bool, row))


def is_name_like(text: str) -> bool:
    return bool(_NAME_LIKE.fullmatch(text))


def is_capitalised_name(text: str) -> bool:
    """By its last word, which leaves room for "van" and "de". A script without capitals passes."""
    return is_name_like(text) and not text.split()[-1][0].islower()


def heading_row(table: Table) -> int | None:
    """The index of the row of column headings, if there certainly is one."""
    known = _row_of_known_headings(table)
    return _row_unlike_its_columns(table) if known is None else known


def name_columns(headings: list[str], people: Table) -> list[int]:
    """Empty if that is unclear."""
    if named := _named_columns(headings):
        return named
    columns = dict(enumerate([cell for cell in cells if cell] for cells in zip(*people, strict=True)))
    filled = {place: cells for place, cells in columns.items() if 2 * len(cells) > len(people)}
    texts = {place: cells for place, cells in filled.items() if _mostly(map(is_name_like, cells))}
    if not texts:
        # Such as "Pupil 12", or members' numbers.
        return [place for place, cells in filled.items() if usual_kind(cells) == "code"][:1] or [*filled][:1]
    varied = {place: cells for place, cells in texts.items() if not _are_groups(cells)} or texts
    if len(varied) == 1:
        return [*varied]
    distinct = [place for place, cells in varied.items() if _are_distinct(cells)]
    whole = [place for place in distinct if _mostly(" " in cell for cell in varied[place])]
    if len(whole) > 1:
        # A form's free answers are sentences.
        whole = [place for place in whole if _mostly(map(is_capitalised_name, varied[place]))] or whole
    if whole:
        # After a column of single words, it may hold double family names.
        return whole if len(whole) == 1 and whole[0] - 1 not in distinct else []
    is_pair = len(varied) == len(distinct) == 2 and distinct[1] == distinct[0] + 1
    return distinct if is_pair and not any(map(_QUESTION.search, headings)) else []


def _mostly(facts: Iterable[bool]) -> bool:
    counts = Counter(facts)
    return counts[True] > counts[False]


def _are_groups(cells: list[str]) -> bool:
    return len(set(cells)) <= min(len(cells) / 2, _MOST_GROUPS)


def _are_distinct(cells: list[str]) -> bool:
    """A few namesakes are allowed."""
    return len(set(cells)) >= min(0.75 * len(cells), _MOST_GROUPS)


def _row_unlike_its_columns(table: Table) -> int | None:
    """A row of questions, or one with words above two columns of numbers, codes or addresses. Only titles precede it.

    One such word is not enough, as it may be a person's "absent" in a column of points.
    """
    width = usual_width(table)
    for place, row in enumerate(table[: min(MOST_TITLE_ROWS, len(table) - 1)]):
        below = list(zip(*table[place + 1 :], strict=True))
        kinds = [(kind_of(cell), usual_kind(cells)) for cell, cells in zip(row, below, strict=True)]
        labels = sum(own in ("text", "code") and usual not in (own, "text", "empty") for own, usual in kinds)
        asks = any(_QUESTION.search(cell) and regex.search(r"\p{L}", cell) for cell in row)
        has_values = any(own == usual and own in ("number", "address") for own, usual in kinds)
        if (labels > 1 or asks) and not has_values and width_of(row) >= min(2, width):
            return place
        if width_of(row) >= width:
            break
    return None


def _row_of_known_headings(table: Table) -> int | None:
    """Two things look like headings and are skipped: a title such as "Students", which has fewer cells than the
    table, and a role such as "Student", which repeats down its column.
    """
    filled = [width_of(row) for row in table]
    narrowest = min(2, usual_width(table))
    found, most_named = None, 0
    for place, row in enumerate(table[:MOST_TITLE_ROWS]):
        named = _named_columns(row)
        repeats = any(other[column] == row[column] and other != row for other in table for column in named)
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
