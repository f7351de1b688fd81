"""The preview of a roster: the name that each line would get, and who it may already be."""

from collections.abc import Container
from itertools import count
from typing import NamedTuple

from sqlalchemy import Connection, select

from app.core.clock import as_datetime
from app.core.db.tables import players
from app.manage.admin.enrolments import Enrolled, all_enrolled
from app.manage.admin.roster_lines import Line, Roster
from app.manage.admin.roster_matching import Match, match_lines
from app.manage.admin.schemas import Candidate, RosterPreview, RosterRow
from app.play.players.house_names import is_house_name
from app.play.players.names import MAX_NAME_LENGTH, MAX_TYPED_LENGTH, clean_name, name_key
from spider_daily.messages import Message, Phrase, Wording
from spider_daily.rules.errors import Malformed

_NOT_PEOPLE = {
    "title": Phrase("roster_title", "Taken for a title."),
    "heading": Phrase("roster_heading", "Taken for the headings."),
}
_NO_NAME = Phrase("roster_no_name", "No name that can be used.")
_SHORTENED = Phrase("roster_shortened", "Shortened from “%(name)s”.")
_TWIN = Phrase("roster_twin", "The same name as on line %(line)s, so it is numbered.")
_HERE_ALREADY = Phrase("roster_here_already", "Already here. Tick for a new slip.")
_WHO_IS_IT = Phrase("roster_who_is_it", "%(name)s may be here already. Choose who this is.")
_ODD = Phrase("roster_odd", "Is this a person? It may be a total or a heading, so tick it if it is one.")
_HOUSE = Phrase("roster_house", "A house player has that name. Change it for a new player.")
_TAKEN = Phrase("roster_taken", "Someone already has that name. Change it for a new player.")


class KnownPeople(NamedTuple):
    """What a preview needs from the database."""

    enrolled: list[Enrolled]
    taken: set[str]
    """The keys of all players' names."""


class _Named(NamedTuple):
    name: str
    note: Message | None
    listed: str | None = None
    """The whole name as written. None if the line is no person."""


def known_people(connection: Connection) -> KnownPeople:
    return KnownPeople(all_enrolled(connection), set(connection.scalars(select(players.c.name_key))))


def preview(roster: Roster, known: KnownPeople, wording: Wording) -> RosterPreview:
    named = _name_lines(roster.lines)
    spellings = {
        number: (each.listed, _shortened(each.listed, MAX_NAME_LENGTH), each.name)
        for number, each in named.items()
        if each.listed
    }
    matches = match_lines(spellings, known.enrolled)
    used = known.taken | {name_key(each.name) for each in named.values()}
    rows = []
    for line in roster.lines:
        (name, note, listed), match = named[line.number], matches.get(line.number, Match([]))
        is_taken = name_key(name) in known.taken or is_house_name(name)
        unclear = bool(listed) and line.role == "odd" and not match.candidates
        if listed and match.candidates:
            note = _HERE_ALREADY() if match.certain else _WHO_IS_IT(name=listed)
            if is_taken:
                name = _numbered(listed, used)
                used.add(name_key(name))
        elif listed and is_taken:
            note = _HOUSE() if is_house_name(name) else _TAKEN()
        elif unclear:
            note = _ODD()
        rows.append(
            RosterRow(
                line=line.number,
                listed=listed,
                name=name,
                take=bool(listed) and not (match.candidates or is_taken or unclear),
                unclear=unclear,
                list_id=_cleaned(line.list_id),
                candidates=[_candidate(person, named[line.number], known) for person in match.candidates],
                player=match.candidates[0].player_id if match.certain else None,
                rest=line.rest,
                note=wording.word(note) if note and roster.columns else None,
            )
        )
    cells = roster.cells
    return RosterPreview(
        encoding=cells.encoding,
        sheets=list(cells.sheets),
        sheet=cells.sheet,
        samples=roster.samples,
        columns=roster.columns,
        rows=rows,
    )


def _candidate(person: Enrolled, line: _Named, known: KnownPeople) -> Candidate:
    """A name that was corrected in the list is offered as the person's new name, if it is free."""
    corrected = not {name_key(line.listed or ""), name_key(line.name)} & person.name_keys
    return Candidate(
        player=person.player_id,
        enrolled_as=person.given_name,
        name=person.name,
        next_name=line.name if corrected and name_key(line.name) not in known.taken else person.name,
        league=person.league or None,
        enrolled_at=as_datetime(person.enrolled_at),
        gets_slips=person.gets_slips,
    )


def _name_lines(lines: list[Line]) -> dict[int, _Named]:
    """By line number, with names that fit and that differ from each other."""
    first_lines: dict[str, int] = {}
    # A numbered name must not be one that a later line has.
    used = {name_key(line.text) for line in lines}
    # A line of digits is usually a total, unless most lines are such: then they are members' numbers.
    by_number = 2 * sum(line.text.isdecimal() for line in lines) > len(lines)

    def name_line(line: Line) -> _Named:
        if line.role in _NOT_PEOPLE:
            return _Named(line.text[:MAX_NAME_LENGTH], _NOT_PEOPLE[line.role]())
        if not (whole := _cleaned(line.text)):
            return _Named("", _NO_NAME())
        if whole.isdecimal() and not by_number:
            return _Named(whole[:MAX_NAME_LENGTH], _NO_NAME())
        name = _shortened(whole, MAX_NAME_LENGTH)
        note = None if name == whole else _SHORTENED(name=whole)
        if twin := first_lines.get(name_key(name)):
            name, note = _numbered(whole, used), _TWIN(line=twin)
        first_lines[name_key(name)] = line.number
        used.add(name_key(name))
        return _Named(name, note, whole)

    return {line.number: name_line(line) for line in lines}


def _cleaned(cell: str) -> str | None:
    try:
        return clean_name(cell[:MAX_TYPED_LENGTH], MAX_TYPED_LENGTH)
    except Malformed:
        return None


def _numbered(name: str, used: Container[str]) -> str:
    """With the lowest number from 2 that makes a name whose key is not `used`."""
    numbered = (f"{_shortened(name, MAX_NAME_LENGTH - 1 - len(str(number)))} {number}" for number in count(2))
    return next(each for each in numbered if name_key(each) not in used)


def _shortened(name: str, longest: int) -> str:
    """Words become initials from the last one back, as far as needed."""
    words = name.split()
    for place in reversed(range(1, len(words))):
        if len(" ".join(words)) > longest:
            words[place] = words[place][0] + "."
    return " ".join(words)[:longest].strip()
