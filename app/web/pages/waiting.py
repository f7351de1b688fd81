"""What waits for a player on the home page: rounds, challenges, rematches and yesterday's unfinished game."""

from datetime import datetime
from typing import Literal, NamedTuple

from sqlalchemy import Connection

from app.competition.contests.challenges import challenges_of
from app.competition.contests.schemas import ContestView, OwnEntry, is_left_to_play
from app.competition.tournaments.service import is_unfinished, tournaments_of
from app.core.clock import Millis
from app.core.http.schemas import PageParameters
from app.play.games.schemas import ModeAnswer

# Both lists put what is unfinished first.
_LOOKED_AT = PageParameters(limit=20)


class Waiting(NamedTuple):
    kind: Literal["daily", "round", "coming_round", "challenge", "own_challenge", "rematch", "own_rematch"]
    name: str | None
    """The tournament's, or the challenger's."""
    page: str
    contest_id: str
    mode: ModeAnswer
    entry: OwnEntry | None
    until: datetime
    """When it ends, or for a coming round when it opens."""


def waiting_for(
    connection: Connection, player_id: str, yesterday: list[ContestView], now: Millis
) -> list[Waiting]:
    """What can be played now comes first, and of that what ends soonest."""
    in_grace = [
        Waiting("daily", None, f"/contests/{each.id}", each.id, each, each.entry, each.final_at)
        for each in yesterday
        if each.entry and is_left_to_play(each.entry)
    ]
    found = [*in_grace, *_rounds(connection, player_id, now), *_challenges(connection, player_id, now)]
    return sorted(found, key=lambda each: (each.kind == "coming_round", each.until))


def _rounds(connection: Connection, player_id: str, now: Millis) -> list[Waiting]:
    found = []
    for tournament in tournaments_of(connection, player_id, now, _LOOKED_AT, is_unfinished).tournaments:
        name, page = tournament.name, f"/tournaments/{tournament.id}"
        to_play = [each for each in tournament.rounds if each.state == "open" and is_left_to_play(each.entry)]
        coming = [each for each in tournament.rounds if each.state in ("waiting", "proving")]
        if to_play:
            first = min(to_play, key=lambda each: each.closes_at)
            found.append(Waiting("round", name, page, first.contest, first, first.entry, first.closes_at))
        elif coming:
            first = min(coming, key=lambda each: each.opens_at)
            found.append(Waiting("coming_round", name, page, first.contest, first, None, first.opens_at))
    return found


def _challenges(connection: Connection, player_id: str, now: Millis) -> list[Waiting]:
    found, listed = [], challenges_of(connection, player_id, now, _LOOKED_AT)
    for each in listed.contests:
        if each.state != "open" or not is_left_to_play(each.entry):
            continue
        is_own, is_rematch = bool(each.host and each.host.id == player_id), each.id in listed.rematches
        found.append(
            Waiting(
                kind=("own_rematch" if is_own else "rematch")
                if is_rematch
                else ("own_challenge" if is_own else "challenge"),
                name=each.host.name if each.host else None,
                page=f"/contests/{each.id}",
                contest_id=each.id,
                mode=each,
                entry=each.entry,
                until=each.closes_at,
            )
        )
    return found
