"""tests/app/web/server/test_every_route.py tries each route as an outsider. This is about becoming one."""

from app.core.clock import HOUR, MINUTE
from tests.support.tournaments import a_round, hold_tournament


def test_a_member_who_is_removed_hears_no_more_and_keeps_their_own_game(site, me, new_player):
    league, member = me.post("/leagues", {"name": "Ours"}, 201), new_player()
    member.post(f"/invitations/{league['invitation']}")
    path, (only,) = hold_tournament(me, a_round(site), league=league["id"])
    game = member.win(only)
    with (
        member.watching(only) as of_round,
        member.watching(path.split("/")[-1], "tournaments") as of_tournament,
    ):
        of_round.until("contest")
        of_tournament.until("tournament")
        me.call("DELETE", f"/leagues/{league['id']}/members/{member.id}", status=204)
        site.now += MINUTE
        won = me.win(only)
        for events in (of_round, of_tournament):
            events.until("closed")
            assert me.id not in str([data for name, data in events.seen if name != "tournament"])
    site.now += HOUR
    assert member.get("/tournaments")["tournaments"] == []
    assert member.code("GET", f"/games/{won['id']}/replay") == "not_found"
    assert member.get(f"/games/{game['id']}/replay")["status"] == "won"

    assert site.command("verify", site.url + path).exit_code == 1
    assert site.command("verify", site.url + path, "--token", me.token).exit_code == 0
    me.call("DELETE", f"/leagues/{league['id']}/members/{me.id}", status=204)
    assert me.code("GET", path) == member.code("GET", f"/contests/{only}") == "not_found"


def test_a_leagues_owner_can_change_a_members_tournament(site, me, new_player):
    league, member = me.post("/leagues", {"name": "Ours"}, 201), new_player()
    member.post(f"/invitations/{league['invitation']}")
    path, _ = hold_tournament(member, a_round(site), league=league["id"])
    assert me.call("PATCH", path, {"name": "Polite"})["name"] == "Polite"
