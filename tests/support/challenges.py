"""Challenges that have their deals at once."""

from app.competition.contests.challenges import create_challenge
from spider_daily.rules.modes import MODES
from tests.support.deals import PROOFS

ONE_SUIT = MODES["spider-1"]


def challenge_by(site, host, duration):
    with site.database(writing=True) as connection:
        return create_challenge(connection, host.id, ONE_SUIT, PROOFS[ONE_SUIT], duration, site.now).id
