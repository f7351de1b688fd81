import pytest


@pytest.fixture
def league(me):
    return me.post("/leagues", {"name": " Tuesday  club "}, 201)


@pytest.fixture
def member(site, league, new_player):
    site.now += 1
    (player := new_player()).post(f"/invitations/{league['invitation']}")
    return player


def test_an_invitation_lets_a_player_in_once(me, league, member, nobody):
    path = f"/invitations/{league['invitation']}"
    assert nobody.get(path) == {"name": "Tuesday club", "sender": me.name, "size": 2, "league": None}
    assert [each["id"] for each in member.post(path)["members"]] == [me.id, member.id]
    assert member.get("/leagues")["leagues"] == [
        {"id": league["id"], "name": "Tuesday club", "owner": me.id, "size": 2}
    ]


def test_a_replaced_invitation_stops_working(me, league, member, new_player):
    assert member.code("POST", f"/leagues/{league['id']}/invitation") == "forbidden"
    fresh = me.post(f"/leagues/{league['id']}/invitation")["invitation"]
    assert new_player().code("POST", f"/invitations/{league['invitation']}") == "not_found"
    assert new_player().post(f"/invitations/{fresh}")["size"] == 3


def test_boards_and_standings_are_among_the_members(site, me, league, member, new_player):
    new_player().win(site.daily())
    member.win(site.daily(), "deal", "undo")
    me.finish(site.daily())
    board = me.get(f"/leagues/{league['id']}/leaderboards/{site.daily()}")
    standings = me.get(f"/leagues/{league['id']}/standings", suits=1)
    for table in (board, standings):
        assert [(each["rank"], each["player"]["id"]) for each in table["entries"]] == [
            (1, member.id),
            (2, me.id),
        ]
        assert table["me"]["rank"] == 2


def test_only_the_owner_removes_others_and_the_removed_can_read_nothing(me, league, member):
    path = f"/leagues/{league['id']}"
    assert member.code("DELETE", f"{path}/members/{me.id}") == "forbidden"
    me.call("DELETE", f"{path}/members/{member.id}", status=204)
    assert member.code("GET", path) == "not_found"
    assert me.code("DELETE", f"{path}/members/{member.id}") == "not_found"


def test_a_league_outlives_its_owner_and_ends_with_its_last_member(me, league, member):
    path = f"/leagues/{league['id']}"
    me.call("DELETE", f"{path}/members/{me.id}", status=204)
    assert member.get(path)["owner"] == member.id
    member.call("DELETE", f"{path}/members/{member.id}", status=204)
    assert me.code("GET", f"/invitations/{league['invitation']}") == "not_found"


def test_a_league_and_a_players_leagues_have_limits(me, league, member, new_player, monkeypatch):
    monkeypatch.setattr("app.competition.leagues.service.MAX_MEMBERS", 2)
    monkeypatch.setattr("app.competition.leagues.service.MAX_LEAGUES_A_PLAYER", 1)
    assert new_player().code("POST", f"/invitations/{league['invitation']}") == "limit_reached"
    assert me.code("POST", "/leagues", {"name": "Another"}) == "limit_reached"


def test_an_invitation_names_the_member_who_sent_it_or_else_the_owner(me, new_player, nobody):
    path, member = f"/invitations/{me.post('/leagues', {'name': 'Ours'}, 201)['invitation']}", new_player()
    assert nobody.get(path)["sender"] == nobody.get(path, by=member.id)["sender"] == me.name
    member.post(path)
    assert nobody.get(path, by=member.id)["sender"] == member.name
