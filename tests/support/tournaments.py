"""Tournaments whose rounds have their deals at once."""

from app.competition.tournaments.organising import create_tournament
from app.competition.tournaments.round_jobs import store_deal
from app.competition.tournaments.schemas import NewTournament
from app.core.clock import as_datetime
from tests.support.deals import PROOFS


def a_round(site, opens_in=0, duration_s=600, suits=1):
    return {
        "suits": suits,
        "duration_s": duration_s,
        "opens_at": as_datetime(site.now + opens_in).isoformat(),
    }


def hold_tournament(host, *rounds, proofs=PROOFS, **fields):
    """Returns its path in the API, and the ids of its rounds."""
    site = host.server
    wanted = NewTournament.model_validate({"name": "Cup", "rounds": list(rounds), **fields})
    with site.database(writing=True) as connection:
        made = create_tournament(connection, host.id, wanted, site.now)
        for contest in made.rounds:
            store_deal(connection, made.id, contest.id, proofs[contest.mode], site.now)
    return f"/tournaments/{made.id}", [contest.id for contest in made.rounds]
