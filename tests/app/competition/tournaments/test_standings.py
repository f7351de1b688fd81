from runpy import run_path

import pytest
from alembic.migration import MigrationContext
from alembic.operations import Operations
from sqlalchemy import select, update

from app.competition.tournaments.standings import read_standings
from app.core.clock import HOUR, SECOND
from app.core.db.tables import metadata, results, tournament_standings
from app.core.paths import MIGRATIONS
from app.play.results import ledger
from tests.support.tournaments import a_round, hold_tournament


def table(visitor, path, **query):
    entries = visitor.get(f"{path}/standings", **query)["entries"]
    return [(each["rank"], each["player"]["id"], each["points"], each["rounds"]) for each in entries]


def win_in(player, contest, seconds):
    game = player.enter(contest)
    player.server.now += seconds * SECOND
    player.play_all(game, player.server.solution_of(contest))


@pytest.fixture
def cup(site, me, new_player):
    path, rounds = hold_tournament(me, *[a_round(site)] * 3, best_of=2)
    quick, slow, level = new_player(), new_player(), new_player()
    for player, seconds in ((quick, 1), (slow, 2), (level, 2)):
        win_in(player, rounds[0], seconds)
        win_in(player, rounds[2], seconds)
    slow.finish(rounds[1], "deal")
    me.finish(rounds[1])
    new_player(kind="bot").win(rounds[0])
    return path, rounds, quick, slow, level


def test_the_best_rounds_count_and_less_time_breaks_a_tie(me, cup):
    path, _, quick, slow, level = cup
    sharing = sorted([(2, slow.id, 448, [224, 0, 224]), (2, level.id, 448, [224, None, 224])])
    expected = [(1, quick.id, 448, [224, None, 224]), *sharing, (4, me.id, 0, [None, 0, None])]
    assert table(me, path) == expected
    first = slow.get(f"{path}/standings", limit=2)
    assert (first["total"], first["me"]["counted"], first["me"]["wins"]) == (4, [True, False, True], 2)
    assert table(me, path, cursor=first["next"]) == table(me, path, around="me", limit=2) == expected[2:]
    assert [row[2] for row in table(me, path, kind="bot")] == [224]


def test_a_page_that_begins_among_equals_gives_them_their_shared_rank(me, cup):
    path = cup[0]
    pages, cursor = [], {}
    while cursor is not None:
        page = me.get(f"{path}/standings", limit=1, **cursor)
        pages, cursor = [*pages, page["entries"][0]["rank"]], page["next"] and {"cursor": page["next"]}
    assert pages == [1, 2, 2, 4]


def test_the_standings_follow_a_ban_a_sign_in_and_a_deletion(site, me, new_player, cup):
    path, rounds, quick, slow, level = cup
    site.command("players", "ban", quick.id)
    site.wait_for_database_jobs()
    assert [row[0] for row in table(me, path)] == [1, 1, 3]
    account = new_player().add_password()
    account.win(rounds[1])
    level.sign_in_as(account)
    slow.post("/me/delete", status=204)
    site.wait_for_database_jobs()
    assert table(me, path) == [(1, account.id, 448, [224] * 3), (2, me.id, 0, [None, 0, None])]


def test_the_migration_adds_up_as_the_server_does(site, cup):
    """On the tables as they are now, which the migration's query still fits."""
    upgrade = run_path(str(MIGRATIONS / "versions/0015_tournament_standings.py"))["upgrade"]
    with site.database(writing=True) as connection:
        before = set(connection.execute(select(tournament_standings)))
        tournament_standings.drop(connection)
        with Operations.context(MigrationContext.configure(connection, opts={"target_metadata": metadata})):
            upgrade()
        assert set(connection.execute(select(tournament_standings))) == before


def test_more_wins_go_before_less_time(site, me, new_player):
    path, (only,) = hold_tournament(me, a_round(site))
    rival = new_player()
    rival.finish(only)
    win_in(me, only, 9)
    with site.database(writing=True) as connection:
        ledger.amend(connection, results.c.contest_id == only, points=100)
    assert [row[:2] for row in table(me, path)] == [(1, me.id), (2, rival.id)]


def test_the_standings_are_live_and_follow_a_strike(site, me, nobody):
    path, (only,) = hold_tournament(me, a_round(site))
    with nobody.watching(path.split("/")[-1], "tournaments") as events:
        assert events.until("tournament")["state"] == "open"
        game = me.win(only)
        assert events.until("standings", lambda page: page["total"])["entries"][0]["points"] == 224
        assert me.get(f"/contests/{only}/summary")["tournament"]["rank"] == 1
        site.command("results", "strike", game["id"])
        events.until("standings", lambda page: not page["total"])


def test_verify_checks_every_round_and_the_standings(site, cup, monkeypatch):
    path, rounds, quick, *_ = cup
    early = site.command("verify", site.url + path)
    assert (early.exit_code, "only 0 of 3 rounds are final" in early.output) == (1, True)
    site.now += HOUR
    honest = site.command("verify", site.url + path)
    assert (honest.exit_code, honest.output.count("ok  ")) == (0, 4), honest.output

    with monkeypatch.context() as patch:
        patch.setattr("app.competition.tournaments.routes.read_standings", with_a_point_more(read_standings))
        assert (
            "the standings say points 449, the rounds 448" in site.command("verify", site.url + path).output
        )
    with site.database(writing=True) as connection:
        theirs = (results.c.player_id == quick.id) & (results.c.contest_id == rounds[0])
        connection.execute(update(results).where(theirs).values(points=300))
    padded = site.command("verify", site.url + path)
    assert (padded.exit_code, "the board says points 300, its record 224" in padded.output) == (1, True)


def with_a_point_more(read):
    def dishonest(*arguments):
        standings = read(*arguments)
        standings.entries[0].points += 1
        return standings

    return dishonest
