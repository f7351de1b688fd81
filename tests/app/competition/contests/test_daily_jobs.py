from datetime import date, datetime, timedelta
from itertools import pairwise

import pytest
from sqlalchemy import select

from app.core.clock import DAY, HOUR, MINUTE
from app.core.db.tables import contests
from tests.support.servers import eventually
from tests.support.sites import Site, moment
from tests.support.visitors import Visitor


def stored(site):
    with site.database() as connection:
        return connection.execute(select(contests).order_by(contests.c.id)).all()


@pytest.mark.slow
def test_dailies_are_proved_ahead_so_that_midnight_does_not_wait(database_url):
    with Site(database_url, solver=True, days_ahead=1) as site:
        eventually(lambda: len(stored(site)) == 8)
        assert len({contest.seed for contest in stored(site)}) == 8
        assert {len(bytes.fromhex(contest.seed)) for contest in stored(site)} == {16}
        site.now += DAY
        me = Visitor(site).register()
        for contest in me.get("/daily")["contests"]:
            won = me.win(contest["id"])
            assert (won["status"], won["moves"]) == ("won", contest["par"])


def test_a_new_server_deals_free_games_and_shows_progress_while_it_proves(new_database):
    with Site(new_database("sqlite")) as site:
        me = Visitor(site).register()
        response = me.send("GET", "/daily")
        assert (response.json()["code"], response.headers["retry-after"]) == ("not_ready", "1")
        assert "Ready: 0 of 4." in me.fetch("GET", "/").text
        assert me.code("POST", "/games", {"winnable": True}) == "not_ready"
        assert me.deal()["status"] == "playing"


@pytest.mark.parametrize(("day", "hours"), [(date(2030, 3, 31), 23), (date(2030, 10, 27), 25)])
@pytest.mark.slow
def test_in_helsinki_the_short_and_the_long_day_each_have_one_set_of_dailies(new_database, day, hours):
    site = Site(new_database("sqlite"), timezone="Europe/Helsinki")
    for offset in (1, 0, -1):
        site.go_to(day + timedelta(days=offset))
    with site:
        visitor, seen = Visitor(site), []
        site.now += 30 * MINUTE
        for _ in range(48):
            seen.append(visitor.get("/daily")["contests"][0])
            site.now += HOUR
        days = list({contest["id"]: contest for contest in seen}.values())
        assert [contest["id"] for contest in seen].count(f"{day}-spider-1") == hours
        assert all(earlier["closes_at"] == later["opens_at"] for earlier, later in pairwise(days))
        assert {contest["state"] for contest in seen} == {"open"}
        opens, closes = (datetime.fromisoformat(days[1][name]) for name in ("opens_at", "closes_at"))
        assert (closes - opens, len(stored(site))) == (timedelta(hours=hours), 12)


def test_a_new_time_zone_moves_only_the_dailies_that_have_not_opened(database_url):
    before = Site(database_url)
    before.go_to(date(2030, 1, 2))
    before.go_to(date(2030, 1, 1))
    with Site(database_url, now=before.now, timezone="Europe/Helsinki") as site:
        eventually(lambda: stored(site)[-1].opens_at == moment("2030-01-01T22:00Z"))
        assert stored(site)[0].opens_at == moment("2030-01-01T00:00Z")
