from datetime import UTC, date

from sqlalchemy import select

from app import main
from app.competition.contests.challenges import create_challenge
from app.competition.contests.daily_jobs import store_daily
from app.core.clock import HOUR, MINUTE, start_of
from app.core.db.tables import jobs
from app.core.jobs.kinds import URGENT, JobKind
from app.play.players.service import create_player
from tests.support.challenges import ONE_SUIT, challenge_by
from tests.support.deals import PROOFS
from tests.support.servers import eventually
from tests.support.sites import Site


def test_house_players_stand_beside_a_leaderboard_and_show_their_games_once_it_is_final(
    site, me, new_player, nobody
):
    site.wait_for_jobs()
    with site.set_to(house_players="on"):
        contest = challenge_by(site, me, MINUTE)
        site.wait_for_jobs()
    path = f"/contests/{contest}"
    house, empty = nobody.get(path)["house"], nobody.leaderboard(contest)
    assert [(each["level"], each["name"]) for each in house] == [
        (1, "House Beginner"),
        (2, "House Regular"),
        (3, "House Expert"),
    ]
    assert (empty["total"], empty["entries"], empty["house"]) == (
        0,
        [],
        [{**each, "beaten": None} for each in house],
    )

    quitter = new_player()
    me.win(contest), quitter.finish(contest)
    for player, rank, beaten in ((me, 1, True), (quitter, 2, False)):
        leaderboard = player.leaderboard(contest)
        assert (leaderboard["me"]["rank"], [each["beaten"] for each in leaderboard["house"]]) == (
            rank,
            [beaten] * 3,
        )
        assert {(each["won"], each["lost"]) for each in player.get("/me/house")["house"]} == {
            (beaten, not beaten)
        }

    assert me.code("GET", f"{path}/replay?house=3") == "contest_not_final"
    site.now += MINUTE
    for each in house:
        replay = nobody.get(f"{path}/replay", house=each["level"])
        end = replay["frames"][-1]
        assert (replay["player"], end["moves"], len(end["completed"])) == (
            each["name"],
            each["moves"],
            each["runs"],
        )


def test_no_contest_waits_for_them(site, me):
    assert me.get(f"/contests/{site.daily()}")["house"] == []
    assert me.finish(contest := site.daily())["ranked"]
    site.next_day()
    assert me.refusal("GET", f"/contests/{contest}/replay?house=1")["reason"] == "house_has_not_played"


def test_a_flood_of_challenges_does_not_put_a_dailys_job_off(new_database, monkeypatch):
    order = []

    async def note(services, key):
        order.append(key)

    for kind in (JobKind.DAILY_HOUSE, JobKind.CHALLENGE_HOUSE):
        monkeypatch.setitem(main.JOBS, kind, note)
        monkeypatch.setattr(kind, "need", None)
    site = Site(new_database("sqlite"))
    with site.database(writing=True) as connection:
        host = create_player(connection, None, "human", site.now)
        for _ in range(10):
            create_challenge(connection, host.id, ONE_SUIT, PROOFS[ONE_SUIT], HOUR, site.now - MINUTE)
    site.go_to(date(2030, 1, 1))
    with site:
        eventually(lambda: len(order) == 14)
    assert [key.startswith("2030") for key in order] == [True] * 4 + [False] * 10


def test_house_players_of_a_coming_day_are_not_urgent(new_database):
    site = Site(new_database("sqlite"))
    with site.database(writing=True) as connection:
        for day in (date(2030, 1, 1), date(2030, 1, 2)):
            store_daily(connection, day, ONE_SUIT, PROOFS[ONE_SUIT], UTC, start_of(date(2030, 1, 1), UTC))
        waiting = connection.execute(select(jobs.c.key, jobs.c.kind).where(jobs.c.key != "")).all()
    assert dict(waiting) == {
        "2030-01-01-spider-1": "daily_house",
        "2030-01-02-spider-1": "coming_house",
    }
    assert JobKind.COMING_HOUSE not in URGENT
