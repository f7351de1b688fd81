import json

from sqlalchemy import select

from app.core.db.tables import metadata
from tests.support.deals import EASY
from tests.support.visitors import PASSWORD, unique


def test_the_export_has_everything_but_secrets(site, me):
    free = [me.deal()["id"] for _ in range(21)]
    me.finish(site.daily(), "deal")
    me.post("/leagues", {"name": "Ours"}, 201)
    export = me.add_password().get("/me/export")
    assert [game["id"] for game in export["games"][:-1]] == free
    assert me.deal(**export["games"][0]["record"])["columns"] == export["games"][0]["columns"]
    live = export["games"][-1]
    assert (live["record"], live["seed"], live["actions"]) == (
        None,
        None,
        [{"action": "deal", "elapsed_ms": 0}],
    )
    assert (export["player"]["name"], len(export["results"]), len(export["leagues"])) == (me.name, 1, 1)
    assert "argon2" not in json.dumps(export)


def test_long_games_are_exported_whole_a_few_at_a_time(me, monkeypatch):
    monkeypatch.setattr("app.manage.accounts.export._ACTIONS_AT_A_TIME", 50)
    lengths = [60, 0, 30, 30, 2]
    for length in lengths:
        me.deal(**EASY, actions=["deal", "undo"] * (length // 2))
    assert [len(game["record"]["actions"]) for game in me.get("/me/export")["games"]] == lengths


def test_deleting_an_account_leaves_no_trace_and_ranks_close_up(site, me, new_player):
    contest, guest, rival = site.daily(), new_player(), new_player()
    guest_id, guest_name = guest.id, guest.name
    guest.win(contest)
    rival.finish(contest)
    site.next_day()
    site.wait_for_solver()
    guest.sign_in_as(me.add_password())
    me.win(site.daily())
    challenge = me.post("/contests", {"suits": 1}, 201)
    rival.post(f"/invitations/{me.post('/leagues', {'name': 'Ours'}, 201)['invitation']}")

    assert me.code("POST", "/me/delete", {"password": "wrong"}) == "forbidden"
    me.post("/me/delete", {"password": PASSWORD}, 204)
    assert (rival.leaderboard(contest)["me"]["rank"], rival.get("/standings", suits=1)["total"]) == (1, 1)
    assert rival.get("/leagues")["leagues"][0]["owner"] == rival.id
    assert rival.enter(challenge["id"])["ranked"] is True
    with site.database() as connection:
        everything = str([connection.execute(select(table)).all() for table in metadata.sorted_tables])
    assert not [trace for trace in (me.id, guest_id, repr(guest_name)) if trace in everything]


def test_a_banned_name_shows_nowhere_and_another_member_looks_after_the_league(site, me, new_player, nobody):
    site.wait_for_solver()
    rude, third = new_player(name=unique("Rude")), new_player()
    league = rude.post("/leagues", {"name": "Ours"}, 201)
    for member in (me, third):
        site.now += 1
        member.post(f"/invitations/{league['invitation']}")
    challenge = rude.post("/contests", {"suits": 1, "duration_s": 30}, 201)["id"]
    game = rude.finish(challenge)["id"]
    me.finish(challenge)
    site.next_day()
    addresses = [
        *(
            f"/contests/{challenge}",
            "/challenges",
            f"/leagues/{league['id']}",
            f"/join/{league['invitation']}?by={rude.id}",
        ),
        *(f"/api/v1/games/{game}/replay", f"/api/v1/leagues/{league['id']}", "/api/v1/me/export"),
    ]
    for command, shown in (("ban", False), ("unban", True)):
        site.command("players", command, rude.id)
        assert [rude.name in me.fetch("GET", address).text for address in addresses] == [shown] * len(
            addresses
        )
        assert me.get(f"/leagues/{league['id']}")["owner"] == (rude.id if shown else me.id)
    site.command("players", "ban", rude.id)
    me.post(f"/leagues/{league['id']}/invitation")
    me.call("DELETE", f"/leagues/{league['id']}/members/{third.id}", status=204)
    assert me.get("/leagues")["leagues"][0]["size"] == 1
