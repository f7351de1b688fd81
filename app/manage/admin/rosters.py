"""Turning a roster's lines into names that the site can have."""

from itertools import count

from sqlalchemy import Connection, select

from app.core.db.tables import audit_log, players
from app.manage.admin.audit import AuditEvent
from app.manage.admin.roster_files import Line, Roster
from app.manage.admin.schemas import RosterPreview, RosterRow
from app.play.players.names import MAX_NAME_LENGTH, clean_name, name_key
from spider_daily.messages import Message, Phrase, Wording
from spider_daily.rules.errors import Malformed

_NOT_PEOPLE = {
    "title": Phrase("roster_title", "Taken for a title."),
    "heading": Phrase("roster_heading", "Taken for the headings."),
}
_NO_NAME = Phrase("roster_no_name", "No name that can be used.")
_SHORTENED = Phrase("roster_shortened", "Shortened from “%(name)s”.")
_TWIN = Phrase("roster_twin", "The same name as on line %(line)s, so it is numbered.")
_HERE_ALREADY = Phrase(
    "roster_here_already", "Already here. Tick for a new link, or change the name for a new player."
)
_RENAMED = Phrase("roster_renamed", "Already here, and was called %(name)s.")
_TAKEN = Phrase("roster_taken", "Someone already has that name. Change it for a new player.")


def preview(connection: Connection, roster: Roster, wording: Wording) -> RosterPreview:
    first_lines: dict[str, int] = {}
    # A twin's number must not make the name of someone further down.
    written = {name_key(line.text) for line in roster.lines}

    # Among names, a number is a total or the like. But some lists go by members' numbers.
    by_number = 2 * sum(line.text.isdecimal() for line in roster.lines) > len(roster.lines)

    def judge(line: Line) -> tuple[str, bool, Message | None]:
        if line.role != "person":
            return line.text[:MAX_NAME_LENGTH], False, _NOT_PEOPLE[line.role]()
        try:
            whole = clean_name(line.text, len(line.text))
        except Malformed:
            return "", False, _NO_NAME()
        if whole.isdecimal() and not by_number:
            return whole[:MAX_NAME_LENGTH], False, _NO_NAME()
        name = _shortened(whole, MAX_NAME_LENGTH)
        note = None if name == whole else _SHORTENED(name=whole)
        if twin := first_lines.get(name_key(name)):
            numbered = (f"{_shortened(whole, MAX_NAME_LENGTH - 1 - len(str(n)))} {n}" for n in count(2))
            name = next(
                each
                for each in numbered
                if name_key(each) not in first_lines and name_key(each) not in written
            )
            note = _TWIN(line=twin)
        first_lines[name_key(name)] = line.number
        return name, True, note

    judged = [(line.number, *judge(line)) for line in roster.lines]
    enrolled = (
        select(audit_log.c.subject_name, players)
        .join_from(audit_log, players, players.c.id == audit_log.c.subject_id)
        .where(
            audit_log.c.act == AuditEvent.enrol.name,
            audit_log.c.subject_name.in_([name for _, name, *_ in judged]),
        )
    )
    # Also by the name that an earlier roster gave, which may have been changed since.
    known = {name_key(row.subject_name): row for row in connection.execute(enrolled)}
    known |= {
        row.name_key: row
        for row in connection.execute(select(players).where(players.c.name_key.in_(first_lines)))
    }
    rows, rest = [], {line.number: line.rest for line in roster.lines}
    for number, name, take, note in judged:
        renew = False
        if take and (player := known.get(name_key(name))):
            take, renew = (
                False,
                player.invited and not (player.password_hash or player.banned or player.operator),
            )
            note = _HERE_ALREADY() if renew else _TAKEN()
            if player.name_key != name_key(name):
                name, note = player.name, _RENAMED(name=name)
        rows.append(
            RosterRow(
                line=number,
                name=name,
                take=take,
                renew=renew,
                rest=rest[number],
                note=wording.word(note) if note else None,
            )
        )
    return RosterPreview(encoding=roster.encoding, samples=roster.samples, columns=roster.columns, rows=rows)


def _shortened(name: str, longest: int) -> str:
    """Words become initials from the last one back, as far as needed."""
    words = name.split()
    for place in reversed(range(1, len(words))):
        if len(" ".join(words)) > longest:
            words[place] = words[place][0] + "."
    return " ".join(words)[:longest].strip()
